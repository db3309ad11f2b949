"""Whether a player's phone chimes and vibrates. Their seat remembers, since Safari forgets within a week."""

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from campaigns.members.seats import Seat, member_view
from campaigns.models import Campaign, Member

ALERTS = ("chime", "vibration")


class AlertSwitchForm(forms.Form):
    alert = forms.ChoiceField(choices=[(each, each) for each in ALERTS])
    on = forms.BooleanField(required=False)


def switched_on(member: Member) -> str:
    return " ".join(each for each in ALERTS if getattr(member, each))


@member_view
@require_POST
def switch(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It is no part of the game, so it is not logged."""
    if seat.member is None:
        raise Http404
    form = AlertSwitchForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    with transaction.atomic():
        Campaign.objects.filter(id=seat.campaign.id).revise()
        Member.objects.filter(id=seat.member.id).update(
            **{form.cleaned_data["alert"]: form.cleaned_data["on"]}
        )
    return HttpResponse(status=204)
