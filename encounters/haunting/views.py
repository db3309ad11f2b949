from django.http import QueryDict

from campaigns import history
from campaigns.pages import LivePage
from campaigns.seats import Seat
from characters.panels import demands
from encounters import panels
from encounters.fight import fight_of
from encounters.haunting.panels import still_felt
from ghosts.models import Ghost
from live.regions import Fragment, Regions

ENTRIES_SHOWN = 6


def _regions(seat: Seat, query: QueryDict) -> Regions:
    loose = [ghost for ghost in seat.table.all(Ghost) if ghost.fate != Ghost.Fate.TRAPPED]
    shown = [
        panels.panel(seat, fight_of(seat.table, ghost.id), ghost) for ghost in loose + still_felt(seat.table)
    ]
    return {
        "ghosts": shown or [Fragment("none-at-large", "ghosts/none_at_large.html", {})],
        "demands": demands(seat),
        "log": history.log_region(seat)[:ENTRIES_SHOWN],
    }


at_large = LivePage(_regions, lambda seat, query: ("ghosts/at_large.html", {}), ghostmaster_only=True)
