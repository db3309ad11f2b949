"""Laying a grid over a floor plan, which is scaled and moved but never distorted."""

import re
from math import ceil, floor, hypot

from maps import svg
from maps.models import Placement
from rules.grids import LONGEST_SIDE, SHORTEST_SIDE, MapGrid, SquareGrid
from rules.refusal import Refusal

# A plan's margin thinner than this much of a space gets no row or column of its own.
SLIVER = 1 / 3
# How far out a drag may be: as a share of a square at its corners, and of the size that it gives.
SHAKY_HAND = 0.15
_SQUARES = re.compile(r"(?<![\d.])(\d{1,2}(?:\.\d+)?)[ _]?[x×][ _]?(\d{1,2}(?:\.\d+)?)(?!\d)", re.IGNORECASE)
_PIXELS = re.compile(r"(?<![\d.x×])([1-9]\d{1,2})[ _-]?(?:pp[igs]|dpi|px)(?![a-z])", re.IGNORECASE)


def may_name_a_grid(name: str) -> bool:
    return bool(_SQUARES.search(name) or _PIXELS.search(name))


def across_by_name(name: str, width: int, height: int) -> float | None:
    """From `Office_22x16_70ppi.jpg` and the picture's size as uploaded, if the two agree."""
    for found in _SQUARES.findall(name):
        for across, down in (map(float, found), map(float, reversed(found))):
            if across >= SHORTEST_SIDE and abs(across * height / width - down) < SLIVER:
                return across
    for pixels in map(int, _PIXELS.findall(name)):
        across, down = width / pixels, height / pixels
        if across >= SHORTEST_SIDE and _off_the_lines(across, down) < 0.05:
            return across
    return None


def _off_the_lines(*lengths: float) -> float:
    return max(abs(each - round(each)) for each in lengths)


def breadth(grid: MapGrid) -> tuple[float, float]:
    width, height = svg.size(grid)
    return width / svg.SPACE, height / svg.SPACE


def fitted(shape: str, across: float, rows: int | None, height_by_width: float) -> tuple[MapGrid, Placement]:
    """The plan spans the columns, unless it is then too tall for the rows."""
    columns = _side(across)
    width = breadth(MapGrid.of(shape, columns, 1))[0] + across - columns
    height = width * height_by_width
    none, one = (breadth(MapGrid.of(shape, columns, count))[1] for count in (0, 1))
    grid = MapGrid.of(shape, columns, rows or _side((height - none) / (one - none)))
    room = breadth(grid)[1]
    shrink = room / height if height > room + SLIVER else 1
    return grid, placed(0, 0, width * shrink, height * shrink)


def placed(*figures: float) -> Placement:
    left, top, width, height = (round(each, 4) + 0.0 for each in figures)
    return Placement(left, top, max(width, 0.0001), max(height, 0.0001))


def _side(spaces: float) -> int:
    return min(max(ceil(spaces - SLIVER), SHORTEST_SIDE), LONGEST_SIDE)


def lined_up(
    lying: Placement, height_by_width: float, box: Placement, squares: int
) -> tuple[MapGrid, Placement]:
    """`box` was dragged over a block of the plan's squares, so many a side, as it is now `lying`."""
    # In widths of the plan.
    left, wide = (box.left - lying.left) / lying.width, box.width / lying.width
    top, tall = (each / lying.height * height_by_width for each in (box.top - lying.top, box.height))
    if not 0.5 < wide / tall < 2:
        raise Refusal("That is not a square. Drag from one of its corners to the opposite one.")
    across = 2 * squares / (wide + tall)

    def miss(whole: int) -> float:
        corners = (each * whole for each in (left, top, left + wide, top + tall))
        return hypot(_off_the_lines(*corners), 3 * _off_the_lines(whole * height_by_width))

    # No hand is true to a pixel, and the error grows with each square. But most plans are whole squares.
    slack = across * SHAKY_HAND / squares
    likely = range(max(ceil(across - slack), 1), min(floor(across + slack), LONGEST_SIDE) + 1)
    best = min(likely, key=lambda whole: miss(whole) + abs(whole - across) / across, default=None)
    if best and miss(best) < SHAKY_HAND:
        across, margins = best, [0.0, 0.0]
    else:
        middles = (left + wide / 2, top + tall / 2)
        margins = [(each * across - squares / 2 - SLIVER) % 1 + SLIVER for each in middles]
        margins = [each - 1 for each in margins]
    placement = placed(-margins[0], -margins[1], across, across * height_by_width)
    sides = placement.left + placement.width, placement.top + placement.height
    if max(sides) > LONGEST_SIDE + SLIVER:
        raise Refusal(
            f"That would make the map {max(sides):.0f} squares a side, and the most is {LONGEST_SIDE}."
        )
    return SquareGrid(*map(_side, sides)), placement
