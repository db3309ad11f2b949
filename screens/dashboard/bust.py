"""The middle of the dashboard during an encounter: its heading, its order of play and its ghosts."""

from dataclasses import dataclass, replace
from typing import TypedDict
from uuid import UUID

from adventures.scenes import whereabouts
from adventures.tracks import panels as track_panels
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from characters import roster
from characters.panels import name_of, portrait_of
from director.bots import casting
from encounters import panels as fight_panels
from encounters import rounds as order_of_play
from encounters.fight import Fight
from encounters.haunting.panels import still_felt
from encounters.models import Encounter, Participant
from ghosts.models import Ghost
from live.regions import Fragment, Regions
from maps.board import Board
from rules import rounds, tracks
from screens.dashboard.big_button import MoveButton, button_for

State = Encounter.State
MOST_TABS = 3


@dataclass(frozen=True)
class Tab:
    id: UUID
    name: str
    state: str
    shown: bool
    awaited: int


@dataclass(frozen=True)
class OrderRow:
    name: str
    portrait: str
    kind: str
    count: int
    status: str
    hidden: bool


def _by_urgency(seat: Seat, fight: Fight | None) -> list[Encounter]:
    """One that a closed job never got to stays in its case file, and out of the way."""
    order = [State.RUNNING.value, State.PAUSED.value, State.PREPARED.value]
    jobs = {None, *(each.id for each in seat.table.all(Adventure))}
    wanted = [
        each
        for each in seat.table.all(Encounter)
        if each.adventure_id in jobs or each.state != State.PREPARED or (fight and fight.encounter == each)
        if not whereabouts.is_out_of_shot(seat.table, each)
    ]
    return sorted(wanted, key=lambda each: order.index(each.state))


def regions(seat: Seat, fight: Fight | None) -> Regions:
    return {
        "encounter": _heading(seat, fight),
        "order": [_order(seat, fight)] if fight else [],
        "ghosts": _ghosts(seat, fight),
    }


class EncounterBar(TypedDict):
    has_stars: bool
    # A query that ticks only the Stars in this scene, while the party is split.
    those_here: str
    shown: Tab | None
    round: int
    map: UUID | None
    others: list[Tab]
    has_tracks: bool
    tracks: list[track_panels.TrackShown]
    castings: list[MoveButton]


def _heading(seat: Seat, fight: Fight | None) -> list[Fragment]:
    """Encounters in progress get a tab each, as does the one shown. The rest wait in the menu."""
    encounters = [
        Tab(
            each.id,
            each.name,
            each.state,
            shown=fight is not None and each.id == fight.encounter.id,
            awaited=len(Fight(seat.table, each).waiting_for()) if each.running else 0,
        )
        for each in _by_urgency(seat, fight)
    ]
    tabs = [
        each
        for place, each in enumerate(encounters)
        if each.shown or (place < MOST_TABS and each.state != State.PREPARED)
    ]
    board = Board.of(fight) if fight else None
    here = ",".join(str(star.id) for star in whereabouts.present(seat.table))
    bar: EncounterBar = {
        "those_here": f"?star={here}" if whereabouts.is_split(seat.table) else "",
        "has_stars": bool(roster.stars(seat.table)),
        "shown": next((each for each in tabs if each.shown), None),
        "round": fight.encounter.round if fight else 0,
        "map": board.map.id if board else None,
        "others": [each for each in encounters if each not in tabs],
        "has_tracks": tracks.are_played(seat.campaign.house_rules),
        "tracks": [track_panels.shown(seat, each) for each in track_panels.pressing(seat)],
        "castings": [button_for(seat, each) for each in casting.on_offer(seat.table, fight)],
    }
    return [
        Fragment("encounter-tabs", "screens/dashboard/encounter_tabs.html", {"tabs": tabs}),
        Fragment("encounter-bar", "screens/dashboard/encounter_bar.html", bar),
    ]


class DashboardOrder(TypedDict):
    round: int
    line: list[OrderRow]


def _order(seat: Seat, fight: Fight) -> Fragment:
    awaited = {prompt.character_id for prompt in fight.waiting_for()}

    def in_line(place: Participant) -> OrderRow:
        character = fight.character(place)
        return OrderRow(
            name_of(seat, character),
            portrait_of(seat, character),
            character.kind,
            place.count,
            "rolling" if character.id in awaited else place.status,
            hidden=character.is_ghost and not fight.is_seen(place),
        )

    acting = [each for each in fight.in_play() if each.may_act or not order_of_play.is_bystander(fight, each)]
    steps = rounds.steps({each: each.count for each in acting})
    context: DashboardOrder = {
        "round": fight.encounter.round,
        "line": [in_line(each) for step in steps for each in step],
    }
    return Fragment(f"order-{fight.encounter.id.hex}", "screens/dashboard/order.html", context)


def _ghosts(seat: Seat, fight: Fight | None) -> list[Fragment]:
    """The encounter's ghosts. Between encounters, those still at large or waiting in a trap."""
    if fight:
        running = {"running": fight.encounter.running}
        return [
            replace(each, context={**each.context, **running}) for each in fight_panels.ghosts(seat, fight)
        ]
    staged = {each.character_id for each in seat.table.all(Participant)}
    about = [each for each in seat.table.all(Ghost) if each.id not in staged and each.fate not in Ghost.AWAY]
    return [fight_panels.panel(seat, None, each) for each in about + still_felt(seat.table)]
