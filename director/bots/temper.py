"""What sort of ghost it is, as its Goal and Mannerisms tell."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from campaigns.content import shipped_rows
from campaigns.engine.table import State
from characters import roster
from characters.models import Person
from encounters.commands import attacks
from ghosts.models import Ghost
from jobs.models import Mood, Reason
from rules.abilities import Does
from rules.pools import Trait


@dataclass(frozen=True)
class Temper:
    mood: Mood
    # How the words that give it away begin.
    telltales: str
    favourites: tuple[Does, ...]
    # It picks on whoever scores highest.
    grudge: Callable[[State, Person], int]
    # How readily it puts someone out of the fight, and how readily it runs when badly hurt.
    spite: float
    cowardice: float
    # In spaces.
    keeps_off: int


def _cool(state: State, star: Person) -> int:
    return roster.current_scores(state, star)[Trait.COOL]


TEMPERS = (
    Temper(
        Mood.FUSSY,
        "tid clean order proper correct rule sort straight finish spell balanc wipe silenc quiet neat",
        (Does.TOAST, Does.VANISH, Does.PARALYZE, Does.ANIMATE),
        lambda state, star: -roster.current_scores(state, star)[Trait.BRAINS],
        spite=1,
        cowardice=0.6,
        keeps_off=4,
    ),
    Temper(
        Mood.AGGRIEVED,
        "reveng aveng punish owed unpaid apolog wrong stop ruin destroy manager complain prove blame drive",
        (Does.THROW, Does.SLIME, Does.ZAP, Does.CONDITION, Does.TRANSFORM),
        lambda state, star: attacks.usual_pool(state, star).dice,
        spite=1.5,
        cowardice=0.4,
        keeps_off=3,
    ),
    Temper(
        Mood.LONELY,
        "friend love marr invit company home lonel warm tuck someone somebody remember miss wait danc",
        (Does.POSSESS, Does.PARALYZE, Does.TOUCH),
        _cool,
        spite=0.6,
        cowardice=0.8,
        keeps_off=2,
    ),
    Temper(
        Mood.SHOWY,
        "sing perform applau audience fam televis worship notic publish frighten win solo star encore show",
        (Does.PHENOMENON, Does.ILLUSION, Does.ANIMATE, Does.MATERIALIZE, Does.TRANSFORM),
        lambda state, star: -_cool(state, star),
        spite=0.8,
        cowardice=0.5,
        keeps_off=3,
    ),
    Temper(
        Mood.GREEDY,
        "eat feed hoard gather collect steal keep money rent gold every devour own sell empire soul",
        (Does.VANISH, Does.SUCK_SOUL, Does.TOUCH, Does.POSSESS),
        lambda state, star: sum(not each.toasted for each in star.kit),
        spite=1,
        cowardice=0.7,
        keeps_off=2,
    ),
)


@cache
def _moods_by_goal() -> dict[str, str]:
    return {row["goal"]: row.get("mood", "") for _, row in shipped_rows(Reason)}


def of(ghost: Ghost) -> Temper:
    """A rolled job's Goal has its mood. Where the words give nothing away, its looks decide."""

    def fit(temper: Temper) -> tuple[bool, int, int]:
        telltale = re.compile(rf"\b(?:{temper.telltales.replace(' ', '|')})", re.IGNORECASE)
        is_its_own = _moods_by_goal().get(ghost.goal) == temper.mood
        return is_its_own, len(telltale.findall(ghost.goal)), len(telltale.findall(ghost.mannerisms))

    return max(Random(ghost.looks_like).sample(TEMPERS, len(TEMPERS)), key=fit)
