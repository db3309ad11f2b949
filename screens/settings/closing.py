"""Archiving a campaign, reopening it, and deleting it."""

from typing import Any, TypedDict

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from campaigns.deleting import delete_campaign
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import fold
from campaigns.members.seats import Seat, host_view
from campaigns.models import Campaign
from campaigns.web.actions import REFUSED
from campaigns.web.forms import text
from rules.refusal import Refusal


@command("archive_campaign", host=True, undoable=False)
def archive_campaign(game: Game) -> None:
    game.campaign.archived = True
    game.say(Kind.TABLE, f"{game.campaign.name} closes its doors: the campaign is archived.")


@command("reopen_campaign", host=True, undoable=False, while_archived=True)
def reopen_campaign(game: Game) -> None:
    if not game.campaign.archived:
        raise Refusal("This campaign is already open.")
    game.campaign.archived = False
    game.say(Kind.TABLE, f"{game.campaign.name} is back in business.")


class DeleteForm(forms.Form):
    name = text(200, "Type the campaign’s name to delete it")

    def __init__(self, *args: Any, seat: Seat) -> None:
        super().__init__(*args)
        self.seat = seat
        self.fields["name"].widget.attrs["autocomplete"] = "off"

    def clean_name(self) -> None:
        if not (self.seat.member and self.seat.member.is_founder):
            raise forms.ValidationError("Only the Ghostmaster who founded a campaign can delete it.")
        if fold(self.cleaned_data["name"]).split() != fold(self.seat.campaign.name).split():
            raise forms.ValidationError(f"Nothing was deleted. The name is “{self.seat.campaign.name}”.")


class ClosingPage(TypedDict):
    form: DeleteForm
    days: int
    archived: bool
    founder: bool


@host_view
def settings_page(request: HttpRequest, seat: Seat, /) -> HttpResponseBase:
    form = DeleteForm(request.POST if request.method == "POST" else None, seat=seat)
    if form.is_valid():
        delete_campaign(seat.campaign.id)
        messages.info(request, f"{seat.campaign.name} has been deleted.")
        return redirect("campaigns")
    context: ClosingPage = {
        "form": form,
        "days": Campaign.RESTORABLE_FOR.days,
        "archived": seat.campaign.archived,
        "founder": bool(seat.member and seat.member.is_founder),
    }
    return render(request, "screens/settings/closing.html", context, status=REFUSED if form.errors else 200)
