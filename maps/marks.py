"""The labels and pings on a map, as each seat sees them."""

from typing import TypedDict
from uuid import UUID

from campaigns.members.seats import Seat
from maps import svg
from maps.models import Chart, Ping
from rules.grids import Space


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


def _mark(chart: Chart, at: str, words: str) -> Mark:
    (x, y), (width, _) = svg.centre(chart.grid, Space.named(at)), svg.size(chart.grid)
    overhang = len(words) * svg.LETTER // 2
    side = "left" if x < overhang else "right" if width - x < overhang else ""
    return {"at": at, "x": x, "y": y, "words": words, "side": side}


def labels(seat: Seat, chart: Chart) -> list[LabelShown]:
    """In the order of their spaces, since the order of writing would show where a secret one was changed."""
    shown: list[LabelShown] = []
    fogged = chart.fogged
    for label in sorted(chart.labels, key=lambda each: each.at):
        at = Space.named(label.at)
        hidden = label.secret or at in fogged
        if at in chart.grid and (seat.is_ghostmaster or not hidden):
            shown.append({**_mark(chart, label.at, label.words), "hidden": hidden})
    if seat.is_ghostmaster and chart.way_in and Space.named(chart.way_in) in chart.grid:
        shown.append({**_mark(chart, chart.way_in, "Way in"), "hidden": True})
    return shown


def pings(seat: Seat, chart: Chart) -> list[PingShown]:
    return [
        {**_mark(chart, each.at, each.by), "id": each.id}
        for each in seat.table.all(Ping)
        if each.map == chart.id and not each.has_faded
    ]
