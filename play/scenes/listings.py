"""Scenes and clues, for the search box."""

from collections.abc import Iterator

from campaigns.seats import Seat
from play import markdown
from play.directory import Listing
from play.scenes.models import Clue, Scene


def scenes(seat: Seat) -> Iterator[Listing]:
    """For the Ghostmaster alone."""
    for scene in Scene.objects.filter(campaign=seat.campaign).exclude(adventure__gone=True):
        yield Listing(scene.id, "Scene", scene.title, seat.address("scene", scene.id), scene.body)


def clues(seat: Seat) -> Iterator[Listing]:
    for clue in Clue.objects.filter(campaign=seat.campaign):
        if clue.visible_to(seat):
            filed = clue.adventure_id and clue.shelved
            address = seat.address("adventure", clue.adventure_id) if filed else seat.address("case-board")
            kind = "Note" if clue.author_id else "Clue"
            yield Listing(clue.id, kind, clue.where or "The case board", address, markdown.literal(clue.text))
