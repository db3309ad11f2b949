"""The list of case files, and the ready-made adventures still on offer."""

from typing import TypedDict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from adventures.case_files.views import Cover, case_files, cover
from campaigns.members.seats import Seat, member_view
from campaigns.models import Adventure
from exchange.adventures import shipped
from toolkit.paging import Pages, paged

State = Adventure.State
CLOSED_A_PAGE = 12


class CabinetPage(TypedDict):
    drawers: list[tuple[str, list[Cover]]]
    pages: Pages
    ready_made: list[shipped.ReadyMade]


@member_view
def adventures(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = case_files(seat)
    filed = {state: [each for each in found if each.state == state] for state in State}
    filed[State.CLOSED], pages = paged(filed[State.CLOSED], request.GET, CLOSED_A_PAGE)
    order = (State.UNDER_WAY, State.PLANNED, State.CLOSED) if pages.number == 1 else (State.CLOSED,)
    drawers = [(str(state.label), [cover(each) for each in filed[state]]) for state in order]
    on_offer = shipped.ready_made({each.title for each in found}) if seat.is_ghostmaster else []
    context: CabinetPage = {"drawers": drawers if found else [], "pages": pages, "ready_made": on_offer}
    return render(request, "screens/office/cabinet.html", context)
