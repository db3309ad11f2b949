"""How strong a ghost this team should meet."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from campaigns.engine.table import State
from characters import roster
from characters.models import Gear, Person
from encounters.commands import attacks
from rules import forecast
from rules.combat import MOVING_GHOST
from rules.house import HouseRules

USUAL_TEAM = (5, 4, 3)
ROUNDS = 5
# The forecast leaves out abilities, and above this nobody resists them.
MOST_POWER = 12
# The forecast slows with every pool and die, and more of either would seldom change the answer.
MOST_SHOOTERS, MOST_DICE = 6, 10


def team_of(state: State, stars: Iterable[Person] | None = None) -> tuple[int, ...]:
    """The attack dice of each Star with a working stream, injuries, upgrades and all."""
    stars = roster.stars(state) if stars is None else stars
    armed = [star for star in stars if star.working(Gear.Kind.STREAM)]
    return tuple(attacks.usual_pool(state, star).dice for star in armed)


@dataclass(frozen=True)
class Sizing:
    team: tuple[int, ...]
    rules: HouseRules

    @classmethod
    def of(cls, team: tuple[int, ...], rules: HouseRules) -> Self:
        best = sorted(team or USUAL_TEAM, reverse=True)[:MOST_SHOOTERS]
        return cls(tuple(min(dice, MOST_DICE) for dice in best), rules)

    @property
    def power(self) -> int:
        return min(forecast.power_for_length(self.team, MOVING_GHOST, ROUNDS, self.rules) or 1, MOST_POWER)

    def verdict(self, power: int) -> str:
        power = min(power, forecast.MOST_POWER)
        return forecast.forecast(self.team, power, MOVING_GHOST, 2 * ROUNDS, self.rules).verdict
