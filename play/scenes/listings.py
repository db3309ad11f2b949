"""Scenes and clues, for the search box."""

from collections.abc import Collection

from campaigns.models import Adventure
from campaigns.seats import Seat
from campaigns.wording import fold
from play import markdown
from play.directory import Listing, spelling
from play.log.concordance import vocabulary
from play.scenes.models import Clue, Scene


def _name(row: Scene | Clue) -> str:
    return row.title if isinstance(row, Scene) else row.where or "The case board"


def _spelled(row: Scene | Clue) -> str:
    return spelling(_name(row))


def _words(row: Scene | Clue) -> str:
    text = row.body if isinstance(row, Scene) else markdown.literal(row.text)
    return vocabulary(_spelled(row), fold(text))


def holding(seat: Seat, needles: Collection[str]) -> list[tuple[str, Scene | Clue]]:
    """As `Directory.holding`. Scenes are for the Ghostmaster alone."""
    clues = seat.table.every(Clue)
    names = clues.column(_spelled)
    found = [
        (names[row.id], row) for row in clues.among(clues.holding(_words, needles)) if row.visible_to(seat)
    ]
    if not seat.is_ghostmaster:
        return [*found]
    scenes, jobs = seat.table.every(Scene), seat.table.every(Adventure).rows
    titles, written = scenes.column(_spelled), scenes.among(scenes.holding(_words, needles))
    return [
        *found,
        *((titles[row.id], row) for row in written if not row.adventure_id or row.adventure_id in jobs),
    ]


def listing(seat: Seat, row: Scene | Clue) -> Listing:
    if isinstance(row, Scene):
        return Listing(row.id, "Scene", row.title, seat.address("scene", row.id), row.body)
    filed = row.adventure_id and row.shelved
    address = seat.address("adventure", row.adventure_id) if filed else seat.address("case-board")
    return Listing(
        row.id, "Note" if row.author_id else "Clue", _name(row), address, markdown.literal(row.text)
    )
