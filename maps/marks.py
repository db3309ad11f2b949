"""The labels and pings on a map, as each seat sees them."""

from typing import TypedDict
from uuid import UUID

from campaigns.members.seats import Seat
from maps import svg
from maps.models import Chart, Ping
from rules.hexes import Hex


class Mark(TypedDict):
    at: str
    x: int
    y: int
    words: str
    # Words near an edge run inward, so that they stay on the map.
    side: str


class LabelShown(Mark):
    hidden: bool


class PingShown(Mark):
    id: UUID


def _mark(hex_map: Chart, at: str, words: str) -> Mark:
    (x, y), (width, _) = svg.scaled(Hex.named(at).centre), svg.scaled(hex_map.grid.extent)
    overhang = len(words) * svg.LETTER // 2
    side = "left" if x < overhang else "right" if width - x < overhang else ""
    return {"at": at, "x": x, "y": y, "words": words, "side": side}


def labels(seat: Seat, hex_map: Chart) -> list[LabelShown]:
    """In the order of their hexes, since the order of writing would show where a secret one was changed."""
    shown: list[LabelShown] = []
    fogged = hex_map.fogged
    for label in sorted(hex_map.labels, key=lambda each: each.at):
        at = Hex.named(label.at)
        hidden = label.secret or at in fogged
        if at in hex_map.grid and (seat.is_ghostmaster or not hidden):
            shown.append({**_mark(hex_map, label.at, label.words), "hidden": hidden})
    return shown


def pings(seat: Seat, hex_map: Chart) -> list[PingShown]:
    return [
        {**_mark(hex_map, each.at, each.by), "id": each.id}
        for each in seat.table.all(Ping)
        if each.map == hex_map.id and not each.has_faded
    ]
