"""The table screen: a read-only page for a television or a stream, reached by a link of its own."""

from itertools import islice
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from accounts.models import new_token
from campaigns import history
from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.pages import LivePage
from campaigns.seats import Seat, ghostmaster_view, onlooker_at
from campaigns.table import Table
from campaigns.wording import GHOSTMASTER_ONLY
from encounters.fight import Fight
from live.regions import Fragment, Regions
from play import player
from rules.refusal import Refusal

MOST_THROWS = 3


@command("issue_screen_link", undoable=False)
def issue_screen_link(game: Game) -> None:
    news = "replaced" if game.campaign.screen_token else "issued"
    game.campaign.screen_token = new_token()
    game.say(Kind.TABLE, f"The table screen’s link is {news}.", needs=GHOSTMASTER_ONLY)


@command("revoke_screen_link", undoable=False, while_archived=True)
def revoke_screen_link(game: Game) -> None:
    if not game.campaign.screen_token:
        raise Refusal("The table screen has no link.")
    game.campaign.screen_token = ""
    game.say(Kind.TABLE, "The table screen’s link is revoked.", needs=GHOSTMASTER_ONLY)


def address(table: Table) -> str:
    return Seat(table).address("screen") if table.campaign.screen_token else ""


@ghostmaster_view
def link(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "play/screen_link.html", {"address": address(seat.table)})


def _by_token(request: HttpRequest, campaign: UUID) -> Seat:
    """A member's own seat will not do: the Ghostmaster's would put secrets on the television."""
    if "screen" not in request.GET:
        raise Http404
    return onlooker_at(request, campaign)


def _regions(seat: Seat, query: QueryDict) -> Regions:
    dice = seat.table.once("big dice", lambda: _latest_dice(seat))
    return {**player.common_regions(seat, Fight.running(seat.table)), "dice": dice}


def _latest_dice(seat: Seat) -> list[Fragment]:
    for entry in islice(history.seen(seat, history.newest(seat.table)), history.SHOWN_LIVE):
        if not entry.undone and (throws := [line for line in entry.lines if line.throw]):
            return [Fragment(f"dice-{entry.id.hex}", "play/big_dice.html", {"lines": throws[-MOST_THROWS:]})]
    return []


page = LivePage(_regions, lambda seat, query: ("play/screen.html", {}), find_seat=_by_token)
