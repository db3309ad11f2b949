"""The geometry of a map, on hexes or on squares. Whatever measures or draws a map asks its `MapGrid`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import chain, compress, pairwise
from math import atan2, degrees, sqrt
from string import ascii_uppercase
from typing import ClassVar, NamedTuple

from rules.refusal import Refusal

SHORTEST_SIDE, LONGEST_SIDE = 3, 60
METRES_A_SPACE = 3
ZIP = 3
MARKED, CLEAR = "#", "."

# A space is 2 across, and each kind of grid counts down so that every centre and corner is whole.
Point = tuple[int, int]
# A set of spaces written as rows of text, such as `..##`.
Rows = tuple[str, ...]


class Shape(StrEnum):
    SQUARE = "square"
    HEX = "hex"


class Facing(StrEnum):
    EAST = "east"
    SOUTH_EAST = "south-east"
    SOUTH = "south"
    SOUTH_WEST = "south-west"
    WEST = "west"
    NORTH_WEST = "north-west"
    NORTH = "north"
    NORTH_EAST = "north-east"


class Space(NamedTuple):
    column: int
    row: int

    @classmethod
    def named(cls, name: str) -> "Space":
        if not (match := re.fullmatch(r"([A-Z]?)([A-Z])([1-9][0-9]?)", name.upper())):
            raise Refusal("A space is named by its column and row, such as C7.")
        lap = ascii_uppercase.index(match[1]) + 1 if match[1] else 0
        return cls(26 * lap + ascii_uppercase.index(match[2]), int(match[3]) - 1)

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


def column_name(column: int) -> str:
    lap, letter = divmod(column, 26)
    return (ascii_uppercase[lap - 1] if lap else "") + ascii_uppercase[letter]


@cache
def spaces_in(row: int) -> tuple[Space, ...]:
    """Made once, since a move on a large map goes through thousands."""
    return tuple(Space(column, row) for column in range(LONGEST_SIDE))


@dataclass(frozen=True)
class MapGrid(ABC):
    columns: int
    rows: int

    SHAPE: ClassVar[Shape]
    # From a space's centre: its corners, clockwise, and the centre one step away in each direction.
    CORNERS: ClassVar[tuple[Point, ...]]
    STEPS: ClassVar[Mapping[Facing, Point]]
    # How far apart the rows are, and the square of how much longer a unit across is than one down.
    PITCH: ClassVar[int]
    WEIGHT: ClassVar[int]

    @staticmethod
    def of(shape: str, columns: int, rows: int) -> "MapGrid":
        return (SquareGrid if shape == Shape.SQUARE else HexGrid)(columns, rows)

    def __contains__(self, space: Space) -> bool:
        return 0 <= space.column < self.columns and 0 <= space.row < self.rows

    def __iter__(self) -> Iterator[Space]:
        return chain.from_iterable(spaces_in(row)[: self.columns] for row in range(self.rows))

    @property
    @abstractmethod
    def extent(self) -> Point: ...

    @abstractmethod
    def centre(self, space: Space) -> Point: ...

    @abstractmethod
    def distance(self, here: Space, there: Space) -> int: ...

    def centred_on(self, x: int, y: int) -> Space:
        return Space((x - 1) // 2, y // self.PITCH)

    def corners(self, space: Space) -> list[Point]:
        x, y = self.centre(space)
        return [(x + across, y + down) for across, down in self.CORNERS]

    def neighbours(self, space: Space) -> list[Space]:
        """One step away, whether or not they are on the map."""
        x, y = self.centre(space)
        return [self.centred_on(x + across, y + down) for across, down in self.STEPS.values()]

    def _between(self, here: Space, there: Space) -> Point:
        (x, y), (far_x, far_y) = self.centre(here), self.centre(there)
        return far_x - x, far_y - y

    def _dot(self, one: Point, other: Point) -> int:
        return self.WEIGHT * one[0] * other[0] + one[1] * other[1]

    def bearing(self, here: Space, there: Space) -> Facing:
        def nearness(facing: Facing) -> float:
            step = self.STEPS[facing]
            return self._dot(step, self._between(here, there)) / sqrt(self._dot(step, step))

        return max(self.STEPS, key=nearness)

    def degrees(self, facing: Facing) -> int:
        """Clockwise from east."""
        across, down = self.STEPS[facing]
        return round(degrees(atan2(down, across * sqrt(self.WEIGHT)))) % 360

    def is_in_front(self, here: Space, facing: Facing, there: Space) -> bool:
        """Within 60 degrees either side of the facing."""
        towards, step = self._between(here, there), self.STEPS[facing]
        ahead = self._dot(step, towards)
        return ahead >= 0 and 4 * ahead**2 >= self._dot(towards, towards) * self._dot(step, step)

    def drift(self, space: Space, here: Space, there: Space) -> int:
        """A measure of how far a space lies from the straight line between two others."""
        point, line = self._between(here, space), self._between(here, there)
        return abs(point[0] * line[1] - point[1] * line[0])

    def border(self, area: Iterable[Space]) -> Iterator[tuple[Point, Point]]:
        """Each side between the area and the rest, from corner to corner with the area on its right."""
        # As single numbers, the centres can all be shifted at once, to find those with no neighbour that way.
        wide = 4 * LONGEST_SIDE
        centres = {y * wide + x for x, y in map(self.centre, area)}
        for (x, y), (next_x, next_y) in pairwise([*self.CORNERS, self.CORNERS[0]]):
            beyond = (y + next_y) * wide + x + next_x
            for centre in sorted(centres.difference([each - beyond for each in centres])):
                down, across = divmod(centre, wide)
                yield (across + x, down + y), (across + next_x, down + next_y)

    def outlines(self, area: Iterable[Space]) -> list[list[Point]]:
        """The corners of each loop that bounds these spaces, holes included."""
        onward: dict[Point, list[Point]] = {}
        for start, end in self.border(area):
            onward.setdefault(start, []).append(end)
        loops = []
        for corner in onward:
            loop = []
            while onward[corner]:
                loop.append(corner)
                corner = onward[corner].pop()
            if loop:
                loops.append(loop)
        return loops

    def written(self, area: Collection[Space]) -> Rows:
        def line(row: int) -> str:
            marks = [MARKED if each in area else CLEAR for each in spaces_in(row)[: self.columns]]
            return "".join(marks).rstrip(CLEAR)

        return trimmed(map(line, range(self.rows)))


class HexGrid(MapGrid):
    """Hexes stand on a point, and every second row is set half a hex to the right."""

    SHAPE = Shape.HEX
    CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
    STEPS = {
        Facing.EAST: (2, 0),
        Facing.SOUTH_EAST: (1, 3),
        Facing.SOUTH_WEST: (-1, 3),
        Facing.WEST: (-2, 0),
        Facing.NORTH_WEST: (-1, -3),
        Facing.NORTH_EAST: (1, -3),
    }
    PITCH, WEIGHT = 3, 3

    @property
    def extent(self) -> Point:
        return 2 * self.columns + 1, 3 * self.rows + 1

    def centre(self, space: Space) -> Point:
        column, row = space
        return 2 * column + row % 2 + 1, 3 * row + 2

    def distance(self, here: Space, there: Space) -> int:
        rows, across = abs(here.row - there.row), abs(self._between(here, there)[0])
        return rows + max(across - rows, 0) // 2


class SquareGrid(MapGrid):
    """A diagonal step costs one."""

    SHAPE = Shape.SQUARE
    CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    STEPS = dict(
        zip(Facing, ((2, 0), (2, 2), (0, 2), (-2, 2), (-2, 0), (-2, -2), (0, -2), (2, -2)), strict=True)
    )
    PITCH, WEIGHT = 2, 1

    @property
    def extent(self) -> Point:
        return 2 * self.columns, 2 * self.rows

    def centre(self, space: Space) -> Point:
        column, row = space
        return 2 * column + 1, 2 * row + 1

    def distance(self, here: Space, there: Space) -> int:
        return max(abs(here.column - there.column), abs(here.row - there.row))


def trimmed(lines: Iterable[str]) -> Rows:
    rows = list(lines)
    while rows and not rows[-1]:
        rows.pop()
    return tuple(rows)


@lru_cache(maxsize=32)
def marked(rows: Rows) -> frozenset[Space]:
    found = (compress(spaces_in(row), map(MARKED.__eq__, line)) for row, line in enumerate(rows))
    return frozenset(chain.from_iterable(found))
