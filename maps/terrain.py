"""A map's walls, doors and fog as each seat sees them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypedDict

from campaigns.members.seats import Seat
from characters import roster
from characters.models import Character
from maps import svg
from maps.models import Chart
from rules import grids, walls
from rules.grids import MapGrid, Rows, Shape, Space
from rules.walls import Door, DoorState, Edge


class WallsShown(TypedDict):
    solid: str
    walls: str
    windows: str


class DoorShown(NamedTuple):
    at: str
    state: str
    path: str


class DoorAtHand(TypedDict):
    at: str
    side: str
    is_open: bool


def _known(grid: MapGrid, fog: Rows) -> Callable[[Edge], bool]:
    fogged = grids.marked(fog)
    return lambda edge: edge.is_in_view(grid, fogged)


def walls_shown(seat: Seat, chart: Chart) -> WallsShown:
    """To a player a hidden door is one more piece of wall, in the same line as the rest."""
    if seat.is_ghostmaster:
        return _walls(chart.grid, chart.walls, chart.edges, (), ())
    hidden = tuple(door for door in chart.doors if door.state == DoorState.HIDDEN)
    return _walls(chart.grid, chart.walls, chart.edges, hidden, chart.fog)


@lru_cache(maxsize=32)
def _walls(grid: MapGrid, solid: Rows, edges: Rows, hidden: tuple[Door, ...], fog: Rows) -> WallsShown:
    marks = {**walls.marked(edges), **{edge: walls.WALL for door in hidden for edge in door.edges}}
    known = list(filter(_known(grid, fog), marks))
    return {
        "solid": svg.path(grid, grids.marked(solid) - grids.marked(fog)),
        "walls": svg.lines(edge for edge in known if marks[edge] == walls.WALL),
        "windows": svg.lines(edge for edge in known if marks[edge] == walls.WINDOW),
    }


def _doors(seat: Seat, chart: Chart) -> dict[Edge, DoorState]:
    """Edge by edge and in order, so as to tell players neither how wide one is nor when it was fitted."""
    states = {edge: door.state for door in chart.doors if chart.shape == Shape.SQUARE for edge in door.edges}
    if seat.is_ghostmaster:
        return states
    return {
        edge: DoorState.OPEN if states[edge] == DoorState.OPEN else DoorState.CLOSED
        for edge in sorted(filter(_known(chart.grid, chart.fog), states))
        if states[edge] != DoorState.HIDDEN
    }


def doors_shown(seat: Seat, chart: Chart) -> list[DoorShown]:
    return [
        DoorShown(str(edge), state.value, svg.door(edge, state))
        for edge, state in _doors(seat, chart).items()
    ]


def doors_at_hand(seat: Seat, chart: Chart, star: Character, at: Space | None) -> list[DoorAtHand]:
    """Those that a player's Star there can try."""
    if (
        at is None
        or seat.is_ghostmaster
        or not chart.doors
        or not star.is_star
        or roster.is_disabled(seat.table, star)
    ):
        return []
    doors = seat.table.once(("doors", chart.id), lambda: _doors(seat, chart))
    return [
        {"at": str(edge), "side": side.value, "is_open": doors[edge] == DoorState.OPEN}
        for side in walls.SIDES
        if (edge := Edge.of(at, side)) in doors
    ]
