"""Exact odds, by counting the ways that dice can fall."""

from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from rules.dice import GHOST, LARGEST_POOL, Outcome, pool_size


@lru_cache(maxsize=16)
def ways(plain_dice: int) -> tuple[int, ...]:
    """How many of the 6**n falls give each total; the index is the total."""
    counts = [1]
    for _ in range(plain_dice):
        running = list(accumulate([0, *counts, 0, 0, 0, 0, 0]))
        counts = list(map(sub, running, [0] * 6 + running))
    return tuple(counts)


def odds(dice: int, difficulty: int) -> dict[Outcome, float]:
    plain_dice = pool_size(dice) - 1
    falls = 6**plain_dice
    tally = dict.fromkeys(Outcome, 0)
    for face in range(1, 7):
        ghost = face == GHOST
        needed = difficulty if ghost else difficulty - face
        enough = sum(ways(plain_dice)[max(needed, 0) :])
        tally[Outcome.of(True, ghost)] += enough
        tally[Outcome.of(False, ghost)] += falls - enough
    return {outcome: number / (6 * falls) for outcome, number in tally.items()}


def chance_to_reach(dice: int, difficulty: int) -> float:
    return sum(chance for outcome, chance in odds(dice, difficulty).items() if outcome.succeeded)


class Stake(NamedTuple):
    """What a roll is worth to whoever makes it."""

    good_enough: float
    most_points: int


def points_to_reach(dice: int, difficulty: int, stake: Stake, hopeless: float = 0) -> int:
    """The fewest that are good enough, or else all that there are, unless even those leave it hopeless."""
    most = min(stake.most_points, LARGEST_POOL - dice)
    enough = (each for each in range(most) if chance_to_reach(dice + each, difficulty) >= stake.good_enough)
    return next(enough, most if chance_to_reach(dice + most, difficulty) > hopeless else 0)
