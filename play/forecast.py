"""The Ghostmaster's chart of how long a bust is likely to take."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.forms import number, text
from campaigns.house_rules import describe
from campaigns.seats import Seat, ghostmaster_view
from characters import roster
from characters.models import Character, Gear
from characters.panels import name_of
from encounters.fight import Fight
from encounters.models import Encounter
from play.reference.look_ups import look_up
from rules import forecast, pools
from rules.combat import Range
from rules.dice import HARDEST
from rules.house import HouseRules
from rules.pools import Use
from rules.refusal import Refusal

SWITCHES = ("capture_tie", "trap_count")
# What stands in until the encounter has a team or a ghost of its own.
SAMPLE_TEAM, SAMPLE_POWER = "5, 4, 3", 6
# The plot's box, in the chart's own units.
LEFT, TOP, WIDTH, HEIGHT = 38, 8, 356, 140


class ForecastForm(forms.Form):
    team = text(200, "Attack dice", help_text=f"One number for each Star, up to {forecast.MOST_STARS} Stars.")
    power = number(1, forecast.MOST_POWER)
    difficulty = number(0, HARDEST)
    rounds = number(1, forecast.MOST_ROUNDS, "Rounds to show")
    length = number(3, forecast.MOST_ROUNDS, "Rounds wanted")

    def clean_team(self) -> tuple[int, ...]:
        try:
            return forecast.read_team(self.cleaned_data["team"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


@dataclass(frozen=True)
class Bar:
    round: int
    chance: float
    of: int

    @property
    def width(self) -> float:
        return round(0.8 * WIDTH / self.of, 1)

    @property
    def height(self) -> float:
        return round(HEIGHT * self.chance, 1)

    @property
    def middle(self) -> float:
        return round(LEFT + (self.round - 0.5) * WIDTH / self.of, 1)

    @property
    def x(self) -> float:
        return round(self.middle - self.width / 2, 1)

    @property
    def y(self) -> float:
        return round(TOP + HEIGHT - self.height, 1)

    @property
    def labelled(self) -> bool:
        return self.round % (1 if self.of <= 20 else 5 if self.of <= 60 else 10) == 0


@ghostmaster_view
def chart(request: HttpRequest, seat: Seat, /, encounter: UUID) -> HttpResponse:
    fight = Fight(seat.table, seat.find(Encounter, encounter))
    start = _starting_point(seat, fight, request.GET.get("ghost", ""))
    form = ForecastForm(start.pop("figures") | request.GET.dict(), auto_id="forecast-%s")
    rules = seat.campaign.house_rules
    work = _sizing if request.headers.get("HX-Target") == "forecast-sizing" else _outlook
    context = {
        "form": form,
        "assumptions": forecast.ASSUMPTIONS,
        "switches": [describe(name, getattr(rules, name)) for name in SWITCHES],
        "problems": [f"{field.label}: {error}" for field in form for error in field.errors],
    }
    try:
        context |= work(form.cleaned_data, rules) if form.is_valid() else {}
    except Refusal as refusal:
        context["problems"] = [str(refusal)]
    title, parts = f"Forecast: {fight.encounter.name}", ("forecast-outlook", "forecast-sizing")
    return look_up(request, "forecast", title, start | context, parts)


def _starting_point(seat: Seat, fight: Fight, wanted: str) -> dict[str, Any]:
    ghosts = [(place, ghost) for place, ghost in fight.ghosts() if ghost.at_large]
    place, ghost = min(ghosts, key=lambda pair: str(pair[1].id) != wanted, default=(None, None))
    present = _armed([fight.character(each) for each in fight.everyone()])
    shooters = present or _armed([*roster.stars(fight.state)])
    team = [
        (each.name, pools.best(roster.pools_of(fight.state, each), use=Use.SHOOTING)) for each in shooters
    ]
    ruled = place.difficulty if place else None
    figures = {
        "team": ", ".join(str(pool.dice) for _, pool in team) or SAMPLE_TEAM,
        "power": ghost.full_power if ghost else SAMPLE_POWER,
        "difficulty": Range.NORMAL.difficulty(moving_ghost=True) if ruled is None else ruled,
        "rounds": 20,
        "length": 5,
    }
    others = [{"id": each.id, "name": name_of(seat, each)} for _, each in ghosts]
    return {"figures": figures, "team": team, "borrowed": not present, "ghost": ghost, "ghosts": others}


def _armed(characters: list[Character]) -> list[Character]:
    return [each for each in characters if each.working(Gear.Kind.STREAM)]


def _outlook(asked: dict[str, Any], rules: HouseRules) -> dict[str, Any]:
    rounds = asked["rounds"]
    found = forecast.forecast(asked["team"], asked["power"], asked["difficulty"], rounds, rules)
    return {
        "forecast": found,
        "nearly_always": found.round_reaching(0.9),
        "bars": [Bar(place, chance, rounds) for place, chance in enumerate(found.trapped_by_round, 1)],
        "gridlines": [(f"{share:.0%}", TOP + HEIGHT * (1 - share)) for share in (0, 0.25, 0.5, 0.75, 1)],
    }


def _sizing(asked: dict[str, Any], rules: HouseRules) -> dict[str, Any]:
    """Takes several forecasts, so the chart does not wait for it."""
    team, difficulty, length = asked["team"], asked["difficulty"], asked["length"]
    power = forecast.power_for_length(team, difficulty, length, rules)
    found = forecast.forecast(team, power or 1, difficulty, length, rules)
    return {
        "length": length,
        "power": power,
        "at_the_limit": power == forecast.MOST_POWER,
        "chance": found.trapped_by_round[-1],
    }
