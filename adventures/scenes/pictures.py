"""A scene's pictures, and which of them the players may fetch."""

from functools import lru_cache
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from adventures.models import Scene, Spotlight
from adventures.scenes import running_order, whereabouts
from campaigns.members.seats import Seat, onlooker_view
from campaigns.models import Picture
from campaigns.web import pictures
from journal import markdown
from journal.handouts import Images
from journal.models import Plate, plates_for_players

placed = lru_cache(maxsize=64)(markdown.images_placed)


def cover(scene: Scene) -> Plate | None:
    """The first that its text places, or else the first that it was given."""
    plates = plates_for_players(scene.plates, scene.body)
    in_text = [each for each in plates if each.name in placed(scene.body)]
    return min(in_text, key=lambda each: scene.body.find(f"]({each.name}"), default=next(iter(plates), None))


def image(seat: Seat, plate: Plate) -> markdown.Image:
    return markdown.Image(seat.address("scene-picture", plate.picture), plate.width, plate.height)


def image_of(seat: Seat, picture: UUID) -> markdown.Image:
    return markdown.Image(seat.address("scene-picture", picture), *_size(picture))


@lru_cache(maxsize=64)
def _size(picture: UUID) -> tuple[int, int]:
    return Picture.objects.values_list("width", "height").get(id=picture)


def images(seat: Seat, scene: Scene) -> Images:
    return tuple((each.name, image(seat, each)) for each in scene.plates)


def _on_show(seat: Seat) -> set[UUID]:
    scenes = filter(None, [running_order.current(seat.table), *whereabouts.elsewhere(seat.table)])
    held_up = {each.picture_id for each in seat.table.all(Spotlight) if each.picture_id}
    return held_up | {picture for scene in scenes for picture in _on_show_in(seat, scene)}


def _on_show_in(seat: Seat, scene: Scene) -> set[UUID]:
    lit = seat.table.all(Spotlight, scene_id=None if scene.current else scene.id)
    passages = [each.text for each in lit if not each.extra_id]
    first = cover(scene)
    return {
        plate.picture
        for plate in scene.plates
        if (first and plate.picture == first.picture) or any(plate.name in placed(each) for each in passages)
    }


@onlooker_view
def picture(request: HttpRequest, seat: Seat, picture: UUID) -> HttpResponse:
    if not (seat.is_ghostmaster or picture in _on_show(seat)):
        raise Http404
    return pictures.serve(seat, picture)
