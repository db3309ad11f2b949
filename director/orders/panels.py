"""Standing orders on a player's page, and on the Ghostmaster's list."""

from dataclasses import dataclass
from typing import TypedDict
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from campaigns.log.wording import read
from campaigns.members.seats import Seat, ghostmaster_view
from director.orders import commands, wording
from encounters.fight import Fight
from encounters.models import Encounter, Participant
from live.regions import Fragment, Regions


@dataclass(frozen=True)
class Docket:
    place: UUID
    name: str
    orders: list[str]
    lapsed: str
    can_give: bool


class ByPostPage(TypedDict):
    encounter: Encounter
    is_by_post: bool
    self_ending: bool
    dockets: list[Docket]


def dockets(seat: Seat, fight: Fight) -> list[Docket]:
    return [
        _docket(seat, fight, each)
        for each in fight.in_play()
        if fight.character(each).controlled_by(seat)
        and (_can_give(seat, fight, each) or commands.orders_of(seat.table, each))
    ]


def _can_give(seat: Seat, fight: Fight, place: Participant) -> bool:
    return commands.may_have_orders(fight, place) and commands.is_by_post(seat.table)


def _docket(seat: Seat, fight: Fight, place: Participant) -> Docket:
    orders = commands.orders_of(seat.table, place)
    standing = wording.clauses(seat.table, orders.plan) if orders and not orders.lapsed else []
    return Docket(
        place.id,
        fight.character(place).name,
        [read(clause, seat.knows) for clause in standing],
        orders.lapsed if orders else "",
        _can_give(seat, fight, place),
    )


def regions(seat: Seat) -> Regions:
    return {
        "orders": [
            Fragment(f"orders-{docket.place.hex}", "director/orders/docket.html", {"docket": docket})
            for fight in Fight.running(seat.table)
            for docket in dockets(seat, fight)
        ]
    }


@ghostmaster_view
def by_post(request: HttpRequest, seat: Seat, encounter: UUID) -> HttpResponse:
    fight = Fight(seat.table, seat.find(Encounter, encounter))
    context: ByPostPage = {
        "encounter": fight.encounter,
        "is_by_post": commands.is_by_post(seat.table),
        "self_ending": commands.self_ending(seat.table, fight.encounter) is not None,
        "dockets": dockets(seat, fight),
    }
    template = "dialog" if HtmxDetails(request) else "page"
    return render(request, f"director/orders/{template}.html", context)
