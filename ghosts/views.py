from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.seats import Seat, ghostmaster_view
from ghosts.models import GhostCard


@ghostmaster_view
def bestiary(request: HttpRequest, seat: Seat, card: object = None) -> HttpResponse:
    return render(request, "ghosts/bestiary.html", {"cards": GhostCard.offered_in(seat.campaign)})
