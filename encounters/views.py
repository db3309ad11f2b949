from typing import TypedDict
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.middleware import HtmxDetails

from campaigns.log import history
from campaigns.members.seats import Seat, member_view
from campaigns.web.pages import LivePage
from characters.panels import decisions, demands
from encounters import panels
from encounters.fight import Fight, fight_of
from encounters.haunting.panels import still_felt
from encounters.models import Participant
from ghosts.guide import GHOSTS_A_PAGE
from ghosts.models import Ghost
from live.regions import Fragment, Regions
from toolkit.paging import paged

ENTRIES_SHOWN = 6


class FriendlyFireDialog(TypedDict):
    id: UUID
    targets: list[panels.Target]


@member_view
def friendly_fire(request: HttpRequest, seat: Seat, participant: UUID) -> HttpResponse:
    """Attacks on teammates, kept out of the way of the turn's useful choices."""
    place = seat.find(Participant, participant)
    if not place.controlled_by(seat):
        raise Http404
    if not HtmxDetails(request):
        return redirect(seat.address("play"))
    context: FriendlyFireDialog = {
        "id": place.id,
        "targets": panels.teammates(seat, Fight.around(seat.table, place), place),
    }
    return render(request, "encounters/friendly_fire.html", context)


def _ghosts_at_large(seat: Seat, query: QueryDict) -> Regions:
    table = seat.table
    away = [ghost for ghost in reversed(table.all(Ghost)) if ghost.fate in Ghost.AWAY]
    ghosts = [*table.all(Ghost, fate=Ghost.Fate.AT_LARGE), *still_felt(table), *away]
    listed, pages = paged(ghosts, query, GHOSTS_A_PAGE)
    shown = [panels.panel(seat, fight_of(table, ghost.id), ghost) for ghost in listed]
    return {
        "ghosts": shown or [Fragment("none-at-large", "ghosts/none_at_large.html", {})],
        "pages": [Fragment("ghost-pages", "pages.html", {"pages": pages, "of": "ghosts"})],
        "demands": [*demands(seat), *decisions(seat, query)],
        "log": history.log_region(seat)[:ENTRIES_SHOWN],
    }


at_large = LivePage(_ghosts_at_large, lambda seat, query: ("ghosts/at_large.html", {}), ghostmaster_only=True)
