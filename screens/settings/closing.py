"""Archiving a campaign, reopening it, and deleting it for good."""

from typing import Any
from uuid import UUID

from django import forms
from django.apps import apps
from django.contrib import messages
from django.db import models, transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import fold
from campaigns.members.seats import Seat, ghostmaster_view
from campaigns.models import AppendOnly, Campaign
from campaigns.web.actions import REFUSED
from campaigns.web.forms import text
from live import wakeups
from rules.refusal import Refusal


@command("archive_campaign", undoable=False)
def archive_campaign(game: Game) -> None:
    game.campaign.archived = True
    game.say(Kind.TABLE, f"{game.campaign.name} closes its doors: the campaign is archived.")


@command("reopen_campaign", undoable=False, while_archived=True)
def reopen_campaign(game: Game) -> None:
    if not game.campaign.archived:
        raise Refusal("This campaign is already open.")
    game.campaign.archived = False
    game.say(Kind.TABLE, f"{game.campaign.name} is back in business.")


@transaction.atomic
def delete_campaign(campaign: UUID) -> None:
    """One statement a table, where Django's cascade would load every row and delete the campaign last."""
    list(Campaign.objects.select_for_update().filter(id=campaign))  # Waits for any command under way.
    # The triggers let history go only once its campaign has gone.
    _delete(Campaign, id=campaign)
    ways = {model: way for model in apps.get_models(include_auto_created=True) if (way := _way_home(model))}
    # Rows found through another table go before it. History goes early so nothing has to search it.
    for model in sorted(
        ways, key=lambda model: (-ways[model].count("__"), not issubclass(model, AppendOnly))
    ):
        _delete(model, **{ways[model]: campaign})
    wakeups.announce(str(campaign))


def _way_home(model: type[models.Model]) -> str:
    """The look-up from this table's own columns to the campaign that its rows belong to, if any."""
    links = {field.name: field.related_model for field in model._meta.local_fields if field.is_relation}
    if links.get("campaign") is Campaign:
        return "campaign"
    return next((f"{name}__campaign" for name, other in links.items() if hasattr(other, "campaign")), "")


def _delete(model: type[models.Model], **lookup: UUID) -> None:
    rows: Any = model._base_manager.filter(**lookup)
    rows._raw_delete(rows.db)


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


@ghostmaster_view
def settings_page(request: HttpRequest, seat: Seat, /) -> HttpResponseBase:
    form = DeleteForm(request.POST if request.method == "POST" else None, seat=seat)
    if form.is_valid():
        delete_campaign(seat.campaign.id)
        messages.info(request, f"{seat.campaign.name} has been deleted.")
        return redirect("campaigns")
    context = {
        "form": form,
        "archived": seat.campaign.archived,
        "founder": seat.member and seat.member.is_founder,
    }
    return render(request, "screens/settings/closing.html", context, status=REFUSED if form.errors else 200)
