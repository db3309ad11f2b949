"""Painting a map's walls and fog."""

from collections.abc import Collection
from enum import StrEnum

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from maps.models import Chart
from rules import grids, walls, words
from rules.grids import Shape, Space
from rules.refusal import Refusal
from rules.walls import Door, Edge


class Brush(StrEnum):
    WALL = "wall"
    FLOOR = "floor"
    FOG = "fog"
    REVEAL = "reveal"


# The field that each brush changes, whether it adds to it, and what the log says.
STROKES = {
    Brush.WALL: ("walls", True, "Walls go up on"),
    Brush.FLOOR: ("walls", False, "Walls come down on"),
    Brush.FOG: ("fog", True, "Fog covers"),
    Brush.REVEAL: ("fog", False, "Fog lifts from"),
}


@command("paint")
def paint(
    game: Game, chart: Chart, brush: Brush, area: Collection[Space] = (), edges: Collection[Edge] = ()
) -> None:
    """Walls between squares go by `edges`. With neither those nor an area, paints the whole map."""
    field, adds, news = STROKES[brush]
    grid, before = chart.grid, grids.marked(getattr(chart, field))
    if not (area or edges):
        area, edges = set(grid), () if adds else chart.floor.shut.union(*(door.edges for door in chart.doors))
    stroke = {each for each in area if each in grid}
    after = before | stroke if adds else before - stroke
    setattr(chart, field, grid.written(after))
    sides = put_between(chart, edges, walls.WALL if adds else "") if field == "walls" and edges else 0
    changed = [words.count(*each) for each in ((len(after ^ before), "space"), (sides, "side")) if each[0]]
    if not changed:
        raise Refusal("That changes nothing on the map.")
    game.say(Kind.MAP, f"{news} {words.listed(changed)}.", needs=GHOSTMASTER_ONLY)


def put_between(chart: Chart, edges: Collection[Edge], mark: str) -> int:
    """A wall, a window or nothing takes the place of whatever is there. Gives how many edges that changes."""
    if chart.shape != Shape.SQUARE:
        raise Refusal("Only squares have walls and doors between them.")
    before, stroke = walls.marked(chart.edges), {each for each in edges if each.is_on(chart.grid)}
    in_doors = {edge for door in chart.doors for edge in door.edges}
    narrowed = ((door, set(door.edges) - stroke) for door in chart.doors)
    chart.doors = tuple(Door.across(left, door.state) for door, left in narrowed if left)
    chart.edges = walls.written({**before, **dict.fromkeys(stroke, mark or grids.CLEAR)}, chart.grid)
    return sum(each in in_doors or before.get(each, "") != mark for each in stroke)
