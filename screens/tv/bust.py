"""A bust between its moments: the ghosts, and the order."""

from dataclasses import dataclass
from typing import TypedDict
from uuid import UUID

from characters.panels import effects_shown
from encounters import panels
from encounters.fight import Fight
from encounters.models import Participant
from ghosts.models import Ghost
from live.regions import Fragment
from rules import rounds
from screens.tv.room import Actor, Room
from screens.tv.tableau import Tableau, tableau


@dataclass(frozen=True)
class Quarry:
    shown: panels.GhostShown
    picture: Tableau
    fate: str


@dataclass(frozen=True)
class InLine:
    who: Actor
    kind: str
    status: str
    trouble: str


def quarry(room: Room, fight: Fight, place: Participant, ghost: Ghost) -> Quarry:
    shown = panels.ghost_shown(room.seat, fight, place, ghost)
    streams = room.volley(ghost.id) if place.volley else {}
    hold = shown.get("hold")
    if place.hold:
        streams |= dict.fromkeys(place.hold.holders, True)
    fate = "In the trap" if ghost.fate == Ghost.Fate.TRAPPED else ghost.get_fate_display()
    return Quarry(shown, tableau(room, ghost.id, streams, hold["step"] if hold else None), fate)


def held(room: Room, ghost: UUID) -> Quarry | None:
    for fight in Fight.running(room.seat.table):
        for place, each in fight.ghosts():
            if each.id == ghost and place.hold:
                return quarry(room, fight, place, each)
    return None


def ghosts(room: Room, fights: list[Fight]) -> list[Fragment]:
    return [
        Fragment(
            f"ghost-{ghost.id.hex}", "screens/tv/quarry.html", {"quarry": quarry(room, fight, place, ghost)}
        )
        for fight in fights
        for place, ghost in fight.ghosts()
        if ghost.id in room.characters
    ]


class Billing(TypedDict):
    name: str
    round: int
    places: list[InLine]


def order(room: Room, fight: Fight) -> Fragment:
    awaited = {prompt.character_id for prompt in fight.waiting_for()}

    def in_line(place: Participant) -> InLine:
        character = fight.character(place)
        troubles = [] if character.is_ghost else effects_shown(room.seat, character)
        trouble = next((each["name"] for each in troubles if each["disables"]), "")
        status = "rolling" if character.id in awaited else place.status
        return InLine(room.actor(character.id), character.kind, status, trouble)

    seen = {each: each.count for each in fight.in_play() if each.character_id in room.characters}
    context: Billing = {
        "name": fight.encounter.name,
        "round": fight.encounter.round,
        "places": [in_line(place) for step in rounds.steps(seen) for place in step],
    }
    return Fragment(f"order-{fight.encounter.id.hex}", "screens/tv/order.html", context)
