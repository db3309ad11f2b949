"""Serving floor plans. A player's copy is cut out on the server, so what is under fog is never sent."""

import io
from functools import lru_cache
from hashlib import blake2b
from threading import Lock
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.members.seats import Seat
from campaigns.models import Picture
from campaigns.web import pictures
from maps.models import Chart
from rules import hexes
from rules.hexes import HexGrid

# When the fog lifts, every phone asks for the same cut at once. One makes it, and the rest find it made.
_cutting = Lock()


def edition(hex_map: Chart, *, whole: bool) -> str:
    """Names one cut of the picture, so that a browser can keep it until the fog changes."""
    cut = (hex_map.grid, hex_map.fog) if hex_map.fog and not whole else None
    return blake2b(repr((hex_map.picture_id, cut)).encode(), digest_size=8).hexdigest()


def address(seat: Seat, hex_map: Chart) -> str:
    if not hex_map.picture_id:
        return ""
    return seat.address("floor-plan", hex_map.id, edition(hex_map, whole=seat.is_ghostmaster))


def floor_plan(request: HttpRequest, seat: Seat, hex_map: UUID, wanted: str) -> HttpResponse:
    found = seat.find(Chart, hex_map)  # type: ignore[type-abstract]
    if not found.picture_id:
        raise Http404
    if wanted == edition(found, whole=True) and (seat.is_ghostmaster or not found.fog):
        return pictures.serve(seat, found.picture_id)
    if wanted != edition(found, whole=False):
        raise Http404
    with _cutting:
        data = _cut_out(found.picture_id, found.grid, found.fog)
    return HttpResponse(data, content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"})


@lru_cache(maxsize=8)
def _cut_out(picture: UUID, grid: HexGrid, fog: tuple[str, ...]) -> bytes:
    from PIL import Image, ImageDraw

    plan = Image.open(io.BytesIO(Picture.objects.get(id=picture).data)).convert("RGBA")
    width, height = grid.extent
    clear = Image.new("1", plan.size)
    pen = ImageDraw.Draw(clear)
    for each in set(grid) - hexes.from_chart(fog):
        pen.polygon([(x * plan.width / width, y * plan.height / height) for x, y in each.corners()], fill=1)
    cut = Image.new("RGBA", plan.size, "black")
    cut.paste(plan, mask=clear)
    encoded = io.BytesIO()
    cut.save(encoded, "WEBP", quality=82, method=1)
    return encoded.getvalue()
