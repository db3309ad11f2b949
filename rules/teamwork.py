"""Firehouse's own additions: PKE readings, and what Stars can do while others hold the ghost."""

from rules.house import HouseRules

DIFFICULTY = 10
HELP_DICE, DISTRACTION_DICE = 1, -1
# This round and the next.
HELP_ROUNDS = 2


def is_played(rules: HouseRules) -> bool:
    return rules.teamwork == "on"


def pieces_read(total: int) -> int:
    """How many pieces of a ghost a PKE reading offers."""
    margin = total - DIFFICULTY
    return 0 if margin < 0 else 1 + margin // 5
