"""Reads a Universal VTT file. It runs apart from the server, so knows no Django."""

import binascii
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from maps.tracing import Drawn, Spot, Stroke, Traced, trace
from rules.grids import LONGEST_SIDE, SHORTEST_SIDE, MapGrid, SquareGrid
from rules.refusal import Refusal
from rules.walls import MOST_DOORS

ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
MOST_SEGMENTS = 50_000
# Exports are often a few pixels out.
SLIVER = 0.02

_TEXT_TO_A_BRACE = re.compile(rb"[^\0{]{0,100}\{")
_Squares = Annotated[float, Meta(ge=-100_000, le=100_000)]


class _Vertex(Struct):
    x: _Squares
    y: _Squares


class _Resolution(Struct):
    map_size: _Vertex
    map_origin: _Vertex | None = None
    pixels_per_grid: Annotated[float, Meta(ge=1, le=100_000)] | None = None


class _Portal(Struct):
    bounds: tuple[_Vertex, _Vertex]
    closed: bool = True


class _Export(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Vertex]] | None = None
    objects_line_of_sight: list[list[_Vertex]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


@dataclass(frozen=True)
class Battlemap:
    grid: MapGrid
    traced: Traced
    picture: bytes
    # In squares: where the picture's top left corner is on the grid, and the size that the file gives it.
    corner: Spot
    size: Spot
    pixels_a_square: float | None

    def across(self, width: int, height: int) -> float:
        """How many squares wide a picture of so many pixels is. Some are shrunk after they are exported."""
        across, down = self.size
        if abs(across * height / width - down) < 0.5:
            return across
        if (
            self.pixels_a_square
            and max(abs(width / self.pixels_a_square - across), abs(height / self.pixels_a_square - down))
            <= 1
        ):
            return width / self.pixels_a_square
        raise Refusal(
            f"That map is {across:g} by {down:g} squares, but its picture, {width} by {height} pixels, "
            "is another shape. Export it again."
        )


def is_one(name: str, data: bytes) -> bool:
    """Other programs save them as `.json`."""
    return name.lower().endswith(ENDINGS) or bool(_TEXT_TO_A_BRACE.match(data) and b'"map_size"' in data)


def read(data: bytes) -> Battlemap:
    export = _parsed(data)
    origin, size = export.resolution.map_origin or _Vertex(0, 0), export.resolution.map_size
    left, top = floor(origin.x + SLIVER), floor(origin.y + SLIVER)
    corner = (origin.x - left, origin.y - top)
    sides = ceil(corner[0] + size.x - SLIVER), ceil(corner[1] + size.y - SLIVER)
    if min(size.x, size.y) < 1:
        raise Refusal(f"That map gives its size as {size.x:g} by {size.y:g} squares. Export it again.")
    if max(sides) > LONGEST_SIDE:
        most = f"the most is {LONGEST_SIDE} a side. Export it in parts"
        raise Refusal(f"That map is {sides[0]:,} by {sides[1]:,} squares, and {most}.")
    grid = SquareGrid(*(max(side, SHORTEST_SIDE) for side in sides))
    strokes = [
        Stroke((start.x - left, start.y - top), (end.x - left, end.y - top), kind)
        for start, end, kind in _segments(export)
        if start != end
    ]
    if len(strokes) > MOST_SEGMENTS:
        raise Refusal(f"That map has {len(strokes):,} pieces of wall, and the most is {MOST_SEGMENTS:,}.")
    traced = trace(grid, strokes)
    if len(traced.doors) > MOST_DOORS:
        raise Refusal(f"That map has {len(traced.doors):,} doors, and the most is {MOST_DOORS}.")
    picture = _picture(export.image or "")
    return Battlemap(grid, traced, picture, corner, (size.x, size.y), export.resolution.pixels_per_grid)


def _parsed(data: bytes) -> _Export:
    try:
        return msgspec.convert(json.loads(data), _Export, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`").replace(" - at ", ", at ").replace("`", "")
        raise Refusal(f"That Universal VTT file’s geometry cannot be used. {problem[:200]}.") from None
    except (ValueError, RecursionError):
        raise Refusal("That Universal VTT file is damaged or cut short. Export it again.") from None


def _segments(export: _Export) -> Iterator[tuple[_Vertex, _Vertex, Drawn]]:
    for lines, kind in ((export.line_of_sight, Drawn.WALL), (export.objects_line_of_sight, Drawn.OBJECT)):
        yield from ((start, end, kind) for line in lines or () for start, end in pairwise(line))
    for portal in export.portals or ():
        yield *portal.bounds, Drawn.DOOR if portal.closed else Drawn.WINDOW


def _picture(text: str) -> bytes:
    try:
        return binascii.a2b_base64(text.partition(",")[2] if text.startswith("data:") else text)
    except ValueError:
        raise Refusal("The picture in that Universal VTT file is damaged. Export it again.") from None
