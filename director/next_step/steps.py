"""What a situation is given, and what it answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from uuid import UUID

from campaigns.engine.table import Table
from campaigns.members import presence
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from characters.models import Character
from characters.models.effect import is_commandeered
from encounters.fight import Fight

# A "dialog" has a page of its own as well. With "wait" there is nothing to press.
How = Literal["command", "form", "dialog", "page", "wait"]
Field = tuple[str, str]


@dataclass(frozen=True)
class Move:
    label: str
    address: str
    how: How = "command"
    field: Field | None = None


@dataclass(frozen=True)
class Step:
    situation: str
    label: str
    address: str
    how: How = "command"
    # True when there is something better to do than press it.
    optional: bool = False
    field: Field | None = None
    others: tuple[Move, ...] = ()
    # The moves of the next situation that applies are offered too.
    can_wait: bool = False
    # Moves that take a choice from a player who is here. They are kept a click further off.
    overrides: tuple[Move, ...] = ()

    @classmethod
    def offering(
        cls, situation: str, first: Move, *others: Move, optional: bool = False, can_wait: bool = False
    ) -> "Step":
        return cls(situation, first.label, first.address, first.how, optional, first.field, others, can_wait)

    @classmethod
    def waiting(cls, situation: str, label: str, overrides: Iterable[Move], can_wait: bool = False) -> "Step":
        return cls(situation, label, "", "wait", optional=True, can_wait=can_wait, overrides=tuple(overrides))

    @property
    def moves(self) -> tuple[Move, ...]:
        own = () if self.how == "wait" else (Move(self.label, self.address, self.how, self.field),)
        return (*own, *self.others)


@dataclass(frozen=True)
class Night:
    seat: Seat
    # The encounter on the dashboard, whatever its state.
    shown: Fight | None
    # Who has a page open, if the caller has asked already.
    here: set[UUID] | None = None

    @property
    def table(self) -> Table:
        return self.seat.table

    @property
    def fight(self) -> Fight | None:
        return self.shown if self.shown and self.shown.encounter.running else None

    @property
    def job(self) -> Adventure | None:
        job = self.seat.campaign.adventure_id
        return self.table.get(Adventure, job) if job else None

    @cached_property
    def connected(self) -> set[UUID]:
        return presence.connected(self.seat.campaign) if self.here is None else self.here

    def player_of(self, character: Character) -> UUID | None:
        return None if is_commandeered(self.table, character) else getattr(character, "player_id", None)

    def has_player_here(self, character: Character) -> bool:
        return self.player_of(character) in self.connected

    def command(self, label: str, route: str, *arguments: object, field: Field | None = None) -> Move:
        return Move(label, self.seat.address(route, *arguments), field=field)

    def form(self, label: str, route: str, *arguments: object) -> Move:
        return Move(label, self.seat.address(route, *arguments), "form")


Situation = Callable[[Night], Step | None]
