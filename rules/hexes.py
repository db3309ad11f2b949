"""The geometry of a map. Hexes stand on a point, and every second row is set half a hex to the right."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from rules.refusal import Refusal

LONGEST_SIDE = 60
METRES_A_HEX = 3
ZIP = 3
MARKED, CLEAR = "#", "."

# In half-widths across and quarter-heights down, every centre and corner is a pair of whole numbers.
Point = tuple[int, int]
CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


class Facing(StrEnum):
    EAST = "east"
    SOUTH_EAST = "south-east"
    SOUTH_WEST = "south-west"
    WEST = "west"
    NORTH_WEST = "north-west"
    NORTH_EAST = "north-east"

    @property
    def step(self) -> Point:
        return STEPS[self]

    @property
    def degrees(self) -> int:
        return 60 * list(Facing).index(self)


STEPS = dict(zip(Facing, ((2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3), (1, -3)), strict=True))


class Hex(NamedTuple):
    column: int
    row: int

    @classmethod
    def named(cls, name: str) -> "Hex":
        if not (match := re.fullmatch(r"([A-Z]?)([A-Z])([1-9][0-9]?)", name.upper())):
            raise Refusal("A hex is named by its column and row, such as C7.")
        lap = ascii_uppercase.index(match[1]) + 1 if match[1] else 0
        return cls(26 * lap + ascii_uppercase.index(match[2]), int(match[3]) - 1)

    @classmethod
    def centred_on(cls, x: int, y: int) -> "Hex":
        return cls((x - 1) // 2, (y - 2) // 3)

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @property
    def centre(self) -> Point:
        return 2 * self.column + self.row % 2 + 1, 3 * self.row + 2

    def corners(self) -> list[Point]:
        x, y = self.centre
        return [(x + across, y + down) for across, down in CORNERS]

    def neighbours(self) -> list["Hex"]:
        x, y = self.centre
        return [Hex.centred_on(x + across, y + down) for across, down in STEPS.values()]


def column_name(column: int) -> str:
    lap, letter = divmod(column, 26)
    return (ascii_uppercase[lap - 1] if lap else "") + ascii_uppercase[letter]


def _between(here: Hex, there: Hex) -> Point:
    (x, y), (far_x, far_y) = here.centre, there.centre
    return far_x - x, far_y - y


def _dot(one: Point, other: Point) -> int:
    """Weighted, since a step across is longer than a step down by the root of 3."""
    return 3 * one[0] * other[0] + one[1] * other[1]


def distance(here: Hex, there: Hex) -> int:
    rows, across = abs(here.row - there.row), abs(_between(here, there)[0])
    return rows + max(across - rows, 0) // 2


def bearing(here: Hex, there: Hex) -> Facing:
    return max(Facing, key=lambda facing: _dot(facing.step, _between(here, there)))


def is_in_front(here: Hex, facing: Facing, there: Hex) -> bool:
    """Within 60 degrees either side of the facing."""
    towards = _between(here, there)
    ahead = _dot(facing.step, towards)
    return ahead >= 0 and 4 * ahead**2 >= _dot(towards, towards) * _dot(facing.step, facing.step)


def is_walled_off(here: Hex, there: Hex, walls: Collection[Hex]) -> bool:
    """Whether the straight line between two hexes runs through a wall. Grazing one does not count."""
    towards, steps = _between(here, there), distance(here, there)
    front = {here}
    for left in range(steps - 1, 0, -1):
        onward = {step for each in front for step in each.neighbours() if distance(step, there) == left}
        drift = {step: _drift(_between(here, step), towards) for step in onward}
        front = {step for step in onward if drift[step] == min(drift.values())}
        if all(step in walls for step in front):
            return True
    return False


def _drift(point: Point, line: Point) -> int:
    return abs(point[0] * line[1] - point[1] * line[0])


@dataclass(frozen=True)
class HexGrid:
    columns: int
    rows: int

    def __contains__(self, hex_: Hex) -> bool:
        return 0 <= hex_.column < self.columns and 0 <= hex_.row < self.rows

    def __iter__(self) -> Iterator[Hex]:
        return (Hex(column, row) for row in range(self.rows) for column in range(self.columns))

    @property
    def extent(self) -> Point:
        return 2 * self.columns + 1, 3 * self.rows + 1

    def reach(self, start: Hex, steps: int, barred: Collection[Hex] = ()) -> dict[Hex, int]:
        """Every hex within so many steps, going round the barred ones, with the steps it takes."""
        found, edge = {start: 0}, [start]
        for taken in range(1, steps + 1):
            beyond = {step for each in edge for step in each.neighbours()} - found.keys()
            edge = [step for step in beyond if step in self and step not in barred]
            found |= dict.fromkeys(edge, taken)
        return found


def outlines(hexes: Iterable[Hex]) -> list[list[Point]]:
    """The corners of each loop that bounds these hexes, holes included."""
    sides = {side for corners in map(Hex.corners, hexes) for side in pairwise([*corners, corners[0]])}
    onward = {start: end for start, end in sorted(sides) if (end, start) not in sides}
    loops = []
    while onward:
        corner, loop = next(iter(onward)), []
        while corner in onward:
            loop.append(corner)
            corner = onward.pop(corner)
        loops.append(loop)
    return loops


@lru_cache(maxsize=64)
def from_chart(chart: tuple[str, ...]) -> frozenset[Hex]:
    """A chart is a set of hexes written as rows of text, such as `..##`."""
    return frozenset(
        Hex(column, row)
        for row, line in enumerate(chart)
        for column, mark in enumerate(line)
        if mark == MARKED
    )


def to_chart(hexes: Collection[Hex], grid: HexGrid) -> tuple[str, ...]:
    def line(row: int) -> str:
        marks = (MARKED if Hex(at, row) in hexes else CLEAR for at in range(grid.columns))
        return "".join(marks).rstrip(CLEAR)

    lines = [line(row) for row in range(grid.rows)]
    while lines and not lines[-1]:
        lines.pop()
    return tuple(lines)
