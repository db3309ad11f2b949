from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from campaigns.members.seats import Seat, member_view
from characters.models import Person
from screens.gear import hand


@member_view
def show_hand(request: HttpRequest, seat: Seat, star: UUID) -> HttpResponse:
    """For the Ghostmaster, who plays the cards of a Star whose player is away."""
    person = seat.find(Person, star)
    if not (person.is_star and person.controlled_by(seat)):
        raise Http404
    template = "screens/gear/hand_dialog.html" if HtmxDetails(request) else "screens/gear/hand_page.html"
    return render(request, template, hand.hand(seat, person, named=True))
