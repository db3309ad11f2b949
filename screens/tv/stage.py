"""The screen's regions. Every screen of a campaign is sent the same."""

from datetime import datetime
from typing import TypedDict

from django.http import QueryDict

from adventures.nights.panels import previously
from adventures.scenes import map_panels, running_order, whereabouts
from campaigns.log.events import Kind
from campaigns.log.history import SeenEntry
from campaigns.members.seats import Seat
from campaigns.web.pages import LivePage
from director.chair import panels as chair
from encounters.fight import Fight
from live.regions import Fragment, Regions
from maps import layers
from rules import time
from screens.tv import bust, exhibits, moments, scenery, tracks
from screens.tv.links import by_token
from screens.tv.room import Room

_MOST_THROWS = 2
_ENTRIES_IN_THE_TICKER = 4
# “Previously…” has the screen to itself.
_COVERED = ("fight", "order", "dice", *layers.SLOTS)


def _regions(seat: Seat, query: QueryDict) -> Regions:
    fights = whereabouts.fights_in(seat.table, running_order.current(seat.table))
    # A ping fades without any command, so the maps are not kept with the rest.
    maps = {**layers.regions(seat, fights), **({} if fights else map_panels.regions(seat))}
    rest = seat.table.once("table screen", lambda: _stage(Room(seat), fights, on_a_map=bool(maps["map"])))
    regions = {**rest, **{slot: maps[slot] for slot in layers.SLOTS}}
    opening = previously(seat.table, "screens/tv/exhibits/previously.html")
    if opening and not seat.campaign.join_code_on_screen:
        return regions | {name: [] for name in _COVERED} | {"exhibit": opening}
    return regions


def _stage(room: Room, fights: list[Fight], *, on_a_map: bool) -> Regions:
    seat = room.seat
    return {
        "scenery": scenery.region(room, fights),
        "exhibit": exhibits.exhibit(room, in_a_fight=bool(fights), on_a_map=on_a_map),
        "fight": bust.ghosts(room, fights),
        "order": [bust.order(room, fight) for fight in fights] or chair.on_the_screen(seat),
        "dice": _latest_dice(room),
        "log": [_ticker(entry) for entry in room.entries[:_ENTRIES_IN_THE_TICKER]],
        "moments": moments.region(room),
        "clock": [
            *tracks.deadlines(room),
            Fragment("clock", "screens/tv/clock.html", {"now": time.moment(seat.campaign.clock)}),
        ],
    }


def _latest_dice(room: Room) -> list[Fragment]:
    """They are cleared away with the round, the scene or the job."""
    for entry in room.standing:
        if throws := [line.throw for line in entry.lines if line.throw][-_MOST_THROWS:]:
            rolls = [(room.actor(each.roller), each) for each in throws if each.roller in room.characters]
            return [Fragment(f"dice-{entry.id.hex}", "screens/tv/dice.html", {"rolls": rolls})]
        if any(line.kind in (Kind.ROUND, Kind.ENCOUNTER, Kind.SCENE, Kind.ADVENTURE) for line in entry.lines):
            break
    return []


class TickerLine(TypedDict):
    at: datetime
    is_reversal: bool
    words: str


def _ticker(entry: SeenEntry) -> Fragment:
    words = " ".join(line.text for line in entry.lines)
    context: TickerLine = {"at": entry.created, "is_reversal": entry.is_reversal, "words": words}
    return Fragment(f"entry-{entry.id.hex}", "screens/tv/ticker.html", context)


page = LivePage(_regions, lambda seat, query: ("screens/tv/page.html", {}), find_seat=by_token)
