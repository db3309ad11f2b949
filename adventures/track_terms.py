"""What a track is played for and how, as the Ghostmaster or a scene gives it."""

from msgspec import Struct

from rules.pools import Trait

LONGEST_NAME = 80
LONGEST_HOW = 120


class Approach(Struct, frozen=True, omit_defaults=True):
    """A way to have a go. Whoever has the Talent rolls that."""

    words: str
    trait: Trait
    talent: str = ""


class Stakes(Struct, frozen=True, omit_defaults=True):
    """The Ghostmaster's secret, until the ending that each belongs to."""

    winning: str = ""
    losing: str = ""
    # A clue for winning.
    prize: str = ""
    # What losing costs: something on the bill, and time.
    broken: str = ""
    dollars: int = 0
    minutes: int = 0


NO_STAKES = Stakes()
