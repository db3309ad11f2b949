"""The screen's own link, and the join code that it may be asked to show. Both are credentials."""

from typing import TypedDict
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.models import new_token
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Table
from campaigns.log.events import EncounterBegins, JobOpened, Kind, SceneBegins
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.members.seats import Seat, host_view, member_view, onlooker_at
from rules.refusal import Refusal


@command("issue_screen_link", host=True, undoable=False)
def issue_screen_link(game: Game) -> None:
    news = "replaced" if game.campaign.screen_token else "issued"
    game.campaign.screen_token, game.campaign.join_code_on_screen = new_token(), False
    game.say(Kind.TABLE, f"The table screen’s link is {news}.", needs=GHOSTMASTER_ONLY)


@command("revoke_screen_link", host=True, undoable=False, while_archived=True)
def revoke_screen_link(game: Game) -> None:
    if not game.campaign.screen_token:
        raise Refusal("The table screen has no link.")
    game.campaign.screen_token, game.campaign.join_code_on_screen = "", False
    game.say(Kind.TABLE, "The table screen’s link is revoked.", needs=GHOSTMASTER_ONLY)


@command("show_join_code", host=True, undoable=False)
def show_join_code(game: Game) -> None:
    if not game.campaign.screen_token:
        raise Refusal("The table screen has no link.")
    game.campaign.join_code_on_screen = True
    game.say(Kind.TABLE, "The join code goes up on the table screen.", needs=GHOSTMASTER_ONLY)


@command("hide_join_code", host=True, undoable=False, while_archived=True)
def hide_join_code(game: Game) -> None:
    game.campaign.join_code_on_screen = False
    game.say(Kind.TABLE, "The join code is off the table screen.", needs=GHOSTMASTER_ONLY)


def hide_join_code_once_play_begins(game: Game) -> None:
    if any(isinstance(line.event, JobOpened | SceneBegins | EncounterBegins) for line in game.lines):
        game.campaign.join_code_on_screen = False


def address(table: Table) -> str:
    return Seat(table).address("screen") if table.campaign.screen_token else ""


def by_token(request: HttpRequest, campaign: UUID) -> Seat:
    """A member's own seat will not do: the Ghostmaster's would put secrets on the television."""
    if "screen" not in request.GET:
        raise Http404
    return onlooker_at(request, campaign)


class ScreenLinkPage(TypedDict):
    address: str
    inviting: bool


@host_view
def link(request: HttpRequest, seat: Seat) -> HttpResponse:
    context: ScreenLinkPage = {"address": address(seat.table), "inviting": seat.campaign.join_code_on_screen}
    return render(request, "screens/tv/link.html", context)


def _join_code(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The screen fetches this for itself, since a stream does not know the address that phones use."""
    if not seat.campaign.join_code_on_screen:
        raise Http404
    join_link = reverse("join", args=[seat.campaign.join_token])
    return render(request, "screens/tv/join_code.html", {"join_link": join_link})


join_code = member_view(_join_code, by_token)
