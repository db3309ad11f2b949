"""What runs between two squares: a wall, a window or a door."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules.grids import CLEAR, LONGEST_SIDE, Facing, MapGrid, Point, Rows, Space, trimmed
from rules.refusal import Refusal

WALL, WINDOW = "#", "="
SIDES = (Facing.NORTH, Facing.EAST, Facing.SOUTH, Facing.WEST)
MOST_DOORS = 500
EdgeName = Annotated[str, Meta(pattern=r"^[A-Z]{1,2}[1-9][0-9]?[wn]\Z")]


class DoorState(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    LOCKED = "locked"
    HIDDEN = "hidden"


class Edge(NamedTuple):
    """The west side of a square if it is upright, or else the north: `C7w` or `C7n`."""

    upright: bool
    row: int
    column: int

    @classmethod
    def named(cls, name: str) -> "Edge":
        if not (match := re.fullmatch(r"([A-Z]{1,2}[1-9][0-9]?)([WN])", name.upper())):
            raise Refusal("A side is named by the square to its east or south, such as C7w or C7n.")
        column, row = Space.named(match[1])
        return cls(match[2] == "W", row, column)

    @classmethod
    def of(cls, space: Space, side: Facing) -> "Edge":
        upright = side in (Facing.EAST, Facing.WEST)
        return cls(upright, space.row + (side == Facing.SOUTH), space.column + (side == Facing.EAST))

    @classmethod
    def between(cls, one: Space, other: Space) -> "Edge":
        return cls(one.row == other.row, max(one.row, other.row), max(one.column, other.column))

    def __str__(self) -> str:
        return f"{Space(self.column, self.row)}{'w' if self.upright else 'n'}"

    @property
    def spaces(self) -> tuple[Space, Space]:
        """At the rim of the map, one of them is off it."""
        upright, row, column = self
        return Space(column - upright, row - (not upright)), Space(column, row)

    @property
    def ends(self) -> tuple[Point, Point]:
        upright, row, column = self
        return (2 * column, 2 * row), (2 * (column + (not upright)), 2 * (row + upright))

    @property
    def middle(self) -> Point:
        return 2 * self.column + (not self.upright), 2 * self.row + self.upright

    def is_in_view(self, grid: MapGrid, fogged: Collection[Space]) -> bool:
        """It is, if a space on either side of it is clear of fog."""
        upright, row, column = self
        before = (column - 1, row) if upright else (column, row - 1)
        if (column, row) in fogged and before in fogged:
            return False
        return any(each not in fogged and each in grid for each in self.spaces)

    def is_on(self, grid: MapGrid) -> bool:
        upright, row, column = self
        return 0 <= column < grid.columns + upright and 0 <= row < grid.rows + (not upright)

    def seen_from(self, space: Space) -> Facing:
        if space == self.spaces[0]:
            return Facing.EAST if self.upright else Facing.SOUTH
        return Facing.WEST if self.upright else Facing.NORTH


class Door(Struct, frozen=True, omit_defaults=True):
    """A wide one fills several edges, and opens as one."""

    at: Annotated[tuple[EdgeName, ...], Meta(min_length=1, max_length=4 * LONGEST_SIDE)]
    state: DoorState = DoorState.CLOSED

    @classmethod
    def across(cls, edges: Iterable[Edge], state: DoorState = DoorState.CLOSED) -> "Door":
        return cls(tuple(map(str, sorted(edges))), state)

    @property
    def edges(self) -> tuple[Edge, ...]:
        return _edges_named(self.at)


@lru_cache(maxsize=2 * MOST_DOORS)
def _edges_named(names: tuple[str, ...]) -> tuple[Edge, ...]:
    return tuple(map(Edge.named, names))


def written(edges: Mapping[Edge, str], grid: MapGrid) -> Rows:
    """Rows of text with two marks to a square: its north side, then its west."""
    lines = [[CLEAR] * 2 * (grid.columns + 1) for _ in range(grid.rows + 1)]
    for edge, mark in edges.items():
        if edge.is_on(grid):
            lines[edge.row][2 * edge.column + edge.upright] = mark
    return trimmed("".join(line).rstrip(CLEAR) for line in lines)


@lru_cache(maxsize=16)
def marked(rows: Rows) -> Mapping[Edge, str]:
    return {
        Edge(at % 2 == 1, row, at // 2): mark
        for row, line in enumerate(rows)
        for at, mark in enumerate(line)
        if mark in (WALL, WINDOW)
    }


def runs(edges: Iterable[Edge]) -> Iterator[tuple[Edge, Edge]]:
    """The first and last edge of each straight stretch, in an order that owes nothing to theirs."""
    present = set(edges)
    for first in sorted(present):
        upright, row, column = first
        across = not upright
        if (upright, row - upright, column - across) not in present:
            while (upright, row + upright, column + across) in present:
                row, column = row + upright, column + across
            yield first, Edge(upright, row, column)
