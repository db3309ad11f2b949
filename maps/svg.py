"""From hexes to the coordinates and paths of the drawing. static/js/maps/hexes.js uses the same units."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from rules import hexes
from rules.hexes import Hex, HexGrid, Point

# Half a hex's width and a quarter of its height. Their ratio is the root of 3, near enough.
ACROSS, DOWN = 26, 15
# Room on the left and at the top for the names of rows and columns.
MARGIN = 32
# About how wide a letter of a label is.
LETTER = 12


def scaled(point: Point) -> Point:
    return point[0] * ACROSS, point[1] * DOWN


def view_box(grid: HexGrid) -> str:
    width, height = scaled(grid.extent)
    return f"{-MARGIN} {-MARGIN} {width + MARGIN + 4} {height + MARGIN + 4}"


def rows_for(columns: int, height_by_width: float) -> int:
    width, _ = scaled(HexGrid(columns, 1).extent)
    return round((width * height_by_width / DOWN - 1) / 3)


def path(area: Iterable[Hex]) -> str:
    """The outline of an area, to be drawn at `scale(26 15)`: whole small numbers keep it short."""
    return _path(frozenset(area))


@lru_cache(maxsize=128)
def _path(area: frozenset[Hex]) -> str:
    def loop(corners: list[Point]) -> str:
        steps = " ".join(f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(corners))
        return f"M{corners[0][0]} {corners[0][1]}l{steps}z".replace(" -", "-")

    return "".join(map(loop, hexes.outlines(area)))


@lru_cache(maxsize=32)
def floor(grid: HexGrid) -> str:
    return path(grid)
