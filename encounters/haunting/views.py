from django.http import QueryDict

from campaigns.log import history
from campaigns.members.seats import Seat
from campaigns.web.pages import LivePage
from characters.panels import demands
from encounters import panels
from encounters.fight import fight_of
from encounters.haunting.panels import still_felt
from ghosts.guide import GHOSTS_A_PAGE
from ghosts.models import Ghost
from live.regions import Fragment, Regions
from toolkit.paging import paged

ENTRIES_SHOWN = 6


def _regions(seat: Seat, query: QueryDict) -> Regions:
    table = seat.table
    away = [ghost for ghost in reversed(table.all(Ghost)) if ghost.fate in Ghost.AWAY]
    ghosts = [*table.all(Ghost, fate=Ghost.Fate.AT_LARGE), *still_felt(table), *away]
    listed, pages = paged(ghosts, query, GHOSTS_A_PAGE)
    shown = [panels.panel(seat, fight_of(table, ghost.id), ghost) for ghost in listed]
    return {
        "ghosts": shown or [Fragment("none-at-large", "ghosts/none_at_large.html", {})],
        "pages": [Fragment("ghost-pages", "pages.html", {"pages": pages, "of": "ghosts"})],
        "demands": demands(seat),
        "log": history.log_region(seat)[:ENTRIES_SHOWN],
    }


at_large = LivePage(_regions, lambda seat, query: ("ghosts/at_large.html", {}), ghostmaster_only=True)
