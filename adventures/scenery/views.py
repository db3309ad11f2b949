import re
from uuid import UUID

from django.db.models import BinaryField
from django.db.models.functions import Length, Substr
from django.http import Http404, HttpRequest, HttpResponse

from adventures.scenery import backdrops, painting
from adventures.scenery.backdrops import Light
from adventures.scenes import running_order
from campaigns.members.seats import Seat, onlooker_view
from campaigns.models import Music
from toolkit import sound_files

_KEPT = {"Cache-Control": "private, max-age=86400"}
_RANGE = re.compile(r"bytes=(\d{0,15})-(\d{0,15})")


@onlooker_view
def backdrop(request: HttpRequest, seat: Seat, name: str, light: str) -> HttpResponse:
    if name not in backdrops.every() or light not in list(Light):
        raise Http404
    return HttpResponse(painting.svg(name, Light(light)), content_type="image/svg+xml", headers=_KEPT)


def _asked_for(header: str, size: int) -> range | None:
    """None for the whole file, which is also the answer to a header that makes no sense."""
    asked = _RANGE.fullmatch(header)
    if asked is None or not any(asked.groups()):
        return None
    first, last = asked.groups()
    return (
        range(int(first), min(int(last or size) + 1, size))
        if first
        else range(max(size - int(last), 0), size)
    )


@onlooker_view
def music(request: HttpRequest, seat: Seat, music: UUID) -> HttpResponse:
    """Players get only the current scene’s. Safari plays nothing that it cannot fetch in parts."""
    scene = running_order.current(seat.table)
    if not (seat.is_ghostmaster or (scene and scene.music_id == music)):
        raise Http404
    row = Music.objects.filter(campaign=seat.campaign, id=music)
    found = row.values_list(_bytes(range(sound_files.SIGNATURE_BYTES)), Length("data")).first()
    start, size = found or (b"", 0)
    if not size:
        raise Http404
    part = _asked_for(request.headers.get("Range", ""), size)
    if part is not None and not part:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    # Naming an encoding keeps gzip off, under which the range would be wrong.
    headers = {**_KEPT, "Accept-Ranges": "bytes", "Content-Encoding": "identity"}
    if part:
        headers["Content-Range"] = f"bytes {part[0]}-{part[-1]}/{size}"
    data = row.values_list(_bytes(part or range(size)), flat=True).get()
    return HttpResponse(data, sound_files.media_type(start), status=206 if part else 200, headers=headers)


def _bytes(part: range) -> Substr:
    return Substr("data", part.start + 1, len(part), output_field=BinaryField())
