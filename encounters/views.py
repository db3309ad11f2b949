from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.middleware import HtmxDetails

from campaigns.members.seats import Seat, member_view
from encounters import panels
from encounters.fight import Fight
from encounters.models import Participant


@member_view
def friendly_fire(request: HttpRequest, seat: Seat, participant: UUID) -> HttpResponse:
    """Attacks on teammates, kept out of the way of the turn's useful choices."""
    place = seat.find(Participant, participant)
    if not place.controlled_by(seat):
        raise Http404
    if not HtmxDetails(request):
        return redirect(seat.address("play"))
    context = {"id": place.id, "targets": panels.teammates(seat, Fight.around(seat.table, place), place)}
    return render(request, "encounters/friendly_fire.html", context)
