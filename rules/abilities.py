"""A Ghostly Ability as data: which roll, against what, which effect, and for how long."""

from dataclasses import dataclass
from enum import StrEnum

from rules import time, words

STUNS_THE_GHOST = 2
ROUNDS_BETWEEN_ESCAPES = 3
ZAP_SHAKES_FOR = 12 * time.HOUR
ONE_FORM_UP_TO = 12
MOST_ROUNDS = 30_000


class Contest(StrEnum):
    NONE = "none"
    VICTIM = "victim"
    DIFFICULTY = "difficulty"
    EITHER = "either"
    TOTAL = "total"


class Does(StrEnum):
    """The behaviours that the rulebook's abilities have. A new one need not be listed here."""

    PHENOMENON = "phenomenon"
    CONDITION = "condition"
    THROW = "throw"
    TOAST = "toast"
    VANISH = "vanish"
    ILLUSION = "illusion"
    ANIMATE = "animate"
    POSSESS = "possess"
    SLIME = "slime"
    PARALYZE = "paralyze"
    ZAP = "zap"
    TRANSFORM = "transform"
    MATERIALIZE = "materialize"
    SUCK_SOUL = "suck_soul"
    ZIP = "zip"
    TOUCH = "touch"


class Lasts(StrEnum):
    INSTANT = "instant"
    ROUND = "round"
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"
    OPEN = "open"


NEEDS_AN_OPPOSED_ROLL = {Does.PARALYZE, Does.ZAP, Does.SUCK_SOUL, Does.TOUCH}
ON_PEOPLE = NEEDS_AN_OPPOSED_ROLL | {Does.CONDITION, Does.THROW, Does.POSSESS, Does.SLIME, Does.TRANSFORM}


@dataclass(frozen=True)
class Terms:
    """With only a name, it is an action that the Ghostmaster describes."""

    name: str
    description: str = ""
    table_list: int | None = None
    table_row: int | None = None
    needs_slime: bool = False

    contest: Contest = Contest.NONE
    rolls: str = "power"
    against: str = ""
    many: bool = False
    reach: int | None = None
    resisting: str = ""

    does: str = Does.PHENOMENON
    asks: str = ""
    sign: str = ""
    feels: str = ""
    feels_on_ghost: str = ""
    disables: bool = False
    hinders: str = ""
    dice_lost: int = 0
    controls_mind: bool = False

    lasts: Lasts = Lasts.INSTANT
    duration: int = 1
    per_power: bool = False
    sustained: bool = False
    retry_minutes: int | None = None

    @property
    def takes_victims(self) -> bool:
        """Of the rulebook's abilities. In play, the behaviour is asked."""
        return self.does in ON_PEOPLE

    @property
    def takes_difficulty(self) -> bool:
        return self.contest in (Contest.DIFFICULTY, Contest.EITHER)

    def length(self, power: int) -> tuple[int | None, int | None]:
        """In rounds or in minutes; in neither if it lasts until something ends it."""
        amount = self.duration * (max(power, 1) if self.per_power else 1)
        unit = time.UNITS.get(self.lasts)
        return min(
            amount, MOST_ROUNDS
        ) if self.lasts == Lasts.ROUND else None, amount * unit if unit else None

    @property
    def roll_summary(self) -> str:
        roll, trait = self.rolls.title(), self.against.title()
        if self.does == Does.SUCK_SOUL:
            return "Its score against the higher of Brains and Cool"
        return {
            Contest.NONE: "No roll",
            Contest.VICTIM: f"{roll} against {trait}",
            Contest.DIFFICULTY: f"{roll} against a difficulty",
            Contest.EITHER: f"{roll} against {trait} or a difficulty",
            Contest.TOTAL: f"A {roll} roll",
        }[self.contest]

    @property
    def length_summary(self) -> str:
        if self.lasts in (Lasts.INSTANT, Lasts.OPEN):
            return "until it is ended" if self.lasts == Lasts.OPEN else ""
        return words.count(self.duration, self.lasts) + " per point of Power" * self.per_power


TOUCH = Terms(
    "Touch", contest=Contest.VICTIM, against="moves", resisting="to get out of the way", does=Does.TOUCH
)


def stun_backfires(face: int) -> bool:
    return face <= STUNS_THE_GHOST


def to_escape_paralysis(power: int) -> int:
    return power + 1


def hospital_days(zap: int, muscles: int) -> int:
    return max(zap - muscles, 0)


def objects_animated(total: int, ghost: bool) -> int:
    return total * 2 if ghost else total


def ways_to_share(power: int) -> list[tuple[int, int]]:
    """Each split of a materialized entity's Power, as Moves and Muscles."""
    return [(power - muscles, muscles) for muscles in range(1, power)] or [(1, 1)]


def shares_at(power: int, moves: int, muscles: int) -> tuple[int, int]:
    """What the shares have become at this Power: losses come off the larger, and gains go to the smaller."""
    while moves + muscles > max(power, 2):
        moves, muscles = (moves - 1, muscles) if moves > muscles else (moves, muscles - 1)
    while moves + muscles < power:
        moves, muscles = (moves + 1, muscles) if moves <= muscles else (moves, muscles + 1)
    return moves, muscles
