"""From spaces to the coordinates and paths of the drawing. static/js/maps/grids.js uses the same units."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise

from rules import walls
from rules.grids import MapGrid, Point, Shape, Space
from rules.walls import DoorState, Edge

# How wide a space is drawn.
SPACE = 52
# One unit of each grid, across and down. For hexes the ratio is the root of 3, near enough.
UNITS = {Shape.HEX: (26, 15), Shape.SQUARE: (26, 26)}
# Room on the left and at the top for the names of rows and columns.
MARGIN = 32
# About how wide a letter of a label is.
LETTER = 12


def scaled(grid: MapGrid, point: Point) -> Point:
    across, down = UNITS[grid.SHAPE]
    return point[0] * across, point[1] * down


def centre(grid: MapGrid, space: Space) -> Point:
    return scaled(grid, grid.centre(space))


def size(grid: MapGrid) -> Point:
    return scaled(grid, grid.extent)


def view_box(grid: MapGrid) -> str:
    width, height = size(grid)
    return f"{-MARGIN} {-MARGIN} {width + MARGIN + 4} {height + MARGIN + 4}"


def scale(grid: MapGrid) -> str:
    """The transform for `path` and `lines`, which stay in the grid's units: small numbers keep them short."""
    return "scale({} {})".format(*UNITS[grid.SHAPE])


def path(grid: MapGrid, area: Iterable[Space]) -> str:
    return _path(grid, frozenset(area))


@lru_cache(maxsize=64)
def _path(grid: MapGrid, area: frozenset[Space]) -> str:
    def loop(corners: list[Point]) -> str:
        sides = ((x - from_x, y - from_y) for (from_x, from_y), (x, y) in pairwise(corners))
        straights = ((side, len(list(same))) for side, same in groupby(sides))
        steps = " ".join(f"{x * times} {y * times}" for (x, y), times in straights)
        return f"M{corners[0][0]} {corners[0][1]}l{steps}z".replace(" -", "-")

    return "".join(map(loop, grid.outlines(area)))


@lru_cache(maxsize=32)
def floor(grid: MapGrid) -> str:
    return path(grid, grid)


def door(edge: Edge, state: DoorState) -> str:
    """A slab across the gap, barred if it is locked, or the two posts that are left when it is open."""
    x, y = (each * SPACE // 2 for each in edge.middle)
    along, across = ("v", "h") if edge.upright else ("h", "v")

    def slab(start: int, length: int, thickness: int = 12) -> str:
        corner = (x - thickness // 2, y + start) if edge.upright else (x + start, y - thickness // 2)
        return f"M{corner[0]} {corner[1]}{along}{length}{across}{thickness}{along}-{length}z"

    if state == DoorState.OPEN:
        return slab(-24, 8) + slab(16, 8)
    return slab(-22, 44) + (slab(-5, 10, 26) if state == DoorState.LOCKED else "")


def lines(edges: Iterable[Edge]) -> str:
    def line(first: Edge, last: Edge) -> str:
        (x, y), (_, (far_x, far_y)) = first.ends[0], last.ends
        return f"M{x} {y}v{far_y - y}" if first.upright else f"M{x} {y}h{far_x - x}"

    return "".join(line(*run) for run in walls.runs(edges))
