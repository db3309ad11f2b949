"""The page that a game night is played on: a player's, or the Ghostmaster's dashboard."""

from typing import Any

from django.http import QueryDict

from campaigns.pages import LivePage
from campaigns.seats import Seat
from live.regions import Regions
from play import dashboard, player


def _regions(seat: Seat, query: QueryDict) -> Regions:
    return dashboard.regions(seat, query) if seat.is_ghostmaster else player.regions(seat)


def _frame(seat: Seat, query: QueryDict) -> tuple[str, dict[str, Any]]:
    return "play/dashboard.html" if seat.is_ghostmaster else "play/player.html", {}


page = LivePage(_regions, _frame)
