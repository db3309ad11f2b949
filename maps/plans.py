"""Serving floor plans. A player's copy is cut out on the server, so what is under fog is never sent.

It goes in tiles, so that a step which lifts a little fog costs a little cutting and a small download.
"""

import io
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import product
from math import ceil, floor
from threading import Lock
from typing import TYPE_CHECKING, TypedDict
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from msgspec.structs import astuple

from campaigns.members.seats import Seat
from campaigns.models import Picture
from campaigns.web import pictures
from maps import fitting, svg
from maps.models import Chart, Placement
from rules.grids import CLEAR, MapGrid, Rows, Space

if TYPE_CHECKING:
    from PIL.Image import Image

TILE_PIXELS = 512
# Or a browser would show a hairline between tiles.
OVERLAP = 4
# When the fog lifts, every phone asks for the same cut at once. One makes it, and the rest find it made.
_cutting = Lock()


class PlanShown(TypedDict):
    address: str
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class _Tile:
    """All that one cut depends on."""

    picture: UUID
    grid: MapGrid
    placement: Placement
    # Left, top, right and bottom, in the picture's pixels.
    box: tuple[int, int, int, int]
    # The fog over the block of spaces that covers it, and where that block starts.
    first: Space
    fog: Rows

    @property
    def edition(self) -> str:
        """Names it, so that a browser can keep it until its fog changes."""
        return _named(self)


def _named(thing: object) -> str:
    return blake2b(repr(thing).encode(), digest_size=16).hexdigest()


def lying(chart: Chart) -> Placement:
    return chart.placement or Placement(0, 0, *fitting.breadth(chart.grid))


def has_shifted(before: Placement, after: Placement) -> bool:
    return any(abs(one - other) > 0.05 for one, other in zip(astuple(before), astuple(after), strict=True))


@lru_cache(maxsize=256)
def pixels(picture: UUID) -> tuple[int, int]:
    return Picture.objects.values_list("width", "height").get(id=picture)


def _is_whole_for(seat: Seat, chart: Chart) -> bool:
    """What the grid leaves out is as unseen as what the fog covers."""
    plan, (width, height) = lying(chart), fitting.breadth(chart.grid)
    overhang = max(-plan.left, -plan.top, plan.left + plan.width - width, plan.top + plan.height - height)
    return seat.is_ghostmaster or not (chart.fog or overhang > 0.05)


def shown(seat: Seat, chart: Chart) -> list[PlanShown]:
    if not chart.picture_id:
        return []
    plan, size = lying(chart), pixels(chart.picture_id)
    if _is_whole_for(seat, chart):
        parts = [(_named(chart.picture_id), (0, 0, *size))]
    else:
        parts = [(tile.edition, tile.box) for tile in _tiles(chart, chart.picture_id)]
    found: list[PlanShown] = []
    for edition, box in parts:
        left, top, right, bottom = _drawn_at(plan, size, box)
        x, y, width, height = (f"{round(each, 2):g}" for each in (left, top, right - left, bottom - top))
        address = seat.address("floor-plan", chart.id, edition)
        found.append({"address": address, "x": x, "y": y, "width": width, "height": height})
    return found


def _drawn_at(plan: Placement, size: tuple[int, int], box: tuple[int, ...]) -> list[float]:
    starts, spans = (plan.left, plan.top), (plan.width / size[0], plan.height / size[1])
    return [svg.SPACE * (starts[at % 2] + pixel * spans[at % 2]) for at, pixel in enumerate(box)]


def _tiles(chart: Chart, picture: UUID) -> list[_Tile]:
    """Those that are not all fog."""
    grid, plan, (width, height), found = chart.grid, lying(chart), pixels(picture), []
    fog = [line.ljust(grid.columns, CLEAR) for line in (*chart.fog, *[""] * grid.rows)[: grid.rows]]
    row_height = svg.scaled(grid, (0, grid.PITCH))[1]
    for y, x in product(range(0, height, TILE_PIXELS), range(0, width, TILE_PIXELS)):
        box = (x, y, min(x + TILE_PIXELS + OVERLAP, width), min(y + TILE_PIXELS + OVERLAP, height))
        left, top, right, bottom = _drawn_at(plan, (width, height), box)
        # Half a space early, since a hex juts into the next row and column.
        first = Space(max(floor(left / svg.SPACE - 0.5), 0), max(floor(top / row_height - 0.5), 0))
        rows = fog[first.row : max(ceil(bottom / row_height), 0)]
        block = tuple(
            line[first.column : max(min(ceil(right / svg.SPACE), grid.columns), 0)] for line in rows
        )
        if any(CLEAR in line for line in block):
            found.append(_Tile(picture, grid, plan, box, first, block))
    return found


def floor_plan(request: HttpRequest, seat: Seat, chart: UUID, wanted: str) -> HttpResponse:
    found = seat.find(Chart, chart)  # type: ignore[type-abstract]
    if not found.picture_id:
        raise Http404
    if wanted == _named(found.picture_id) and _is_whole_for(seat, found):
        return pictures.serve(seat, found.picture_id)
    tile = next((each for each in _tiles(found, found.picture_id) if each.edition == wanted), None)
    if tile is None:
        raise Http404
    with _cutting:
        data = _cut_out(tile)
    return HttpResponse(data, content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"})


@lru_cache(maxsize=1)
def _decoded(picture: UUID) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(Picture.objects.get(id=picture).data)).convert("RGBA")


@lru_cache(maxsize=48)
def _cut_out(tile: _Tile) -> bytes:
    from PIL import Image, ImageDraw

    whole = _decoded(tile.picture)
    part, (left, top, right, bottom) = whole.crop(tile.box), _drawn_at(tile.placement, whole.size, tile.box)
    across, down = part.width / (right - left), part.height / (bottom - top)
    clear = Image.new("1", part.size)
    pen = ImageDraw.Draw(clear)
    for row, line in enumerate(tile.fog, tile.first.row):
        for column in (at for at, mark in enumerate(line, tile.first.column) if mark == CLEAR):
            corners = (svg.scaled(tile.grid, each) for each in tile.grid.corners(Space(column, row)))
            pen.polygon([((x - left) * across, (y - top) * down) for x, y in corners], fill=1)
    cut = Image.new("RGBA", part.size, "black")
    cut.paste(part, mask=clear)
    encoded = io.BytesIO()
    cut.save(encoded, "WEBP", quality=82, method=1)
    return encoded.getvalue()
