"""Fog that lifts itself. It lifts within the command that gave the view, so undo brings it back."""

from collections.abc import Iterable

from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from maps.models import Chart
from rules import sight, words
from rules.grids import Space


def look(game: Game, chart: Chart, viewpoints: Iterable[Space]) -> None:
    if not (chart.fog_lifts and chart.fog and chart.is_on_the_table(game)):
        return
    if not chart.has_walls:
        # The Stars would see all of it at once, which is never what the fog was put there for.
        chart.fog_lifts = False
        advice = "Draw them, then tick “Fog lifts itself” in the map’s settings."
        game.say(
            Kind.MAP, f"The map has no walls, so its fog is yours to lift. {advice}", needs=GHOSTMASTER_ONLY
        )
        return
    floor, fogged = chart.floor, chart.fogged
    views = (sight.seen_from(floor, each) for each in viewpoints if each in floor.grid)
    if not (lifted := frozenset().union(*map(fogged.intersection, views))):
        return
    chart.fog = floor.grid.written(fogged - lifted)
    before = game.originals.get(chart.id)
    if isinstance(before, Chart) and (just_covered := lifted - before.fogged):
        clear = words.count(len(just_covered), "space")
        game.say(Kind.MAP, f"Fog lifts itself from {clear} that the Stars can see.", needs=GHOSTMASTER_ONLY)


def look_on_the_way(game: Game, chart: Chart, start: Space, end: Space) -> None:
    """A Star sees into each room that they pass."""
    if chart.fog_lifts and chart.fog:
        look(game, chart, chart.floor.route(start, end, () if game.member.is_ghostmaster else chart.fogged))


def in_the_way(chart: Chart, at: Space) -> str:
    advice = "Go where you can see it first." if chart.fog_lifts else "Ask the Ghostmaster what is there."
    return f"{at} is in the fog. {advice}"
