"""The director's next step, as buttons."""

from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlencode
from uuid import UUID

import msgspec

from campaigns.members.seats import Seat
from campaigns.web.routes import address_of
from director.next_step import next_step
from director.next_step.steps import Move
from encounters.fight import Fight
from live.regions import Fragment


@dataclass(frozen=True)
class MoveButton:
    label: str
    # A "dialog" has a page of its own as well. With "wait" there is nothing to press.
    how: Literal["command", "form", "dialog", "page", "wait"]
    address: str = ""
    # What a command sends, as JSON.
    fields: str = ""


@dataclass(frozen=True)
class BigButton:
    situation: str
    lead: MoveButton
    optional: bool
    others: list[MoveButton]
    overrides: list[MoveButton]


def fragment(seat: Seat, fight: Fight | None, connected: set[UUID] | None) -> Fragment:
    return Fragment("next", "screens/dashboard/next_step.html", {"step": drawn(seat, fight, connected)})


def drawn(seat: Seat, fight: Fight | None, connected: set[UUID] | None = None) -> BigButton:
    step = next_step(seat, fight, connected)
    buttons = [button_for(seat, each) for each in step.moves]
    if step.wants_players:
        buttons.insert(0, MoveButton("Invite the players", "dialog", seat.address("invitation")))
    elif step.waiting:
        buttons.insert(0, MoveButton(step.waiting, "wait"))
    overrides = [button_for(seat, each) for each in step.overrides]
    return BigButton(step.situation, buttons[0], step.optional, buttons[1:], overrides)


def button_for(seat: Seat, move: Move) -> MoveButton:
    if move.shows == "encounter":
        address = f"{seat.address('play')}?encounter={move.arguments['encounter'].id}"
        return MoveButton(move.label, "page", address)
    address, rest = address_of(seat, move.command, **move.arguments)
    if move.shows == "form":
        query = urlencode({name: each for name, each in rest.items() if isinstance(each, str | int)})
        return MoveButton(move.label, "form", f"{address}?{query}" if query else address)
    fields = msgspec.json.encode(rest, enc_hook=_id_of).decode() if rest else ""
    return MoveButton(move.label, "command", address, fields)


def _id_of(row: Any) -> str:
    return str(row.id)
