"""What a situation is given, and what it answers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any, Literal
from uuid import UUID

from campaigns.engine.boundary import Arguments, Command
from campaigns.engine.table import Table
from campaigns.members import presence
from campaigns.members.seats import Seat
from campaigns.models import Adventure, Entry, Member
from characters.models import Character
from characters.models.effect import is_commandeered
from encounters.fight import Fight


@dataclass(frozen=True)
class Move:
    """A command with its arguments. A person presses it, and a program calls `play`."""

    label: str
    command: Command[...]
    arguments: Mapping[str, Any]
    # What a person is shown before it is played: its form, or the encounter that it is about.
    shows: Literal["form", "encounter"] | None = None
    # The arguments that are left to whoever plays it.
    questions: tuple[str, ...] = ()

    def play(self, member: Member, **answers: Any) -> Entry:
        return self.command(member, **{**self.arguments, **answers})


def move(
    label: str, command: Command[Arguments], /, *args: Arguments.args, **named: Arguments.kwargs
) -> Move:
    _, *names = signature(command.play).parameters
    return Move(label, command, dict(zip(names, args, strict=False)) | named)


def form(label: str, command: Command[...], /, *questions: str, **arguments: Any) -> Move:
    """For a person to fill in. Its questions are these, and whatever else the command cannot do without."""
    _, *parameters = signature(command.play).parameters.values()
    needed = [each.name for each in parameters if each.default is each.empty and each.name not in arguments]
    return Move(label, command, arguments, "form", (*needed, *questions))


@dataclass(frozen=True)
class Step:
    situation: str
    # The first is the big button's, unless it is `waiting`.
    moves: tuple[Move, ...]
    # True when there is something better to do than press it.
    optional: bool = False
    # The moves of the next situation that applies are offered too.
    can_wait: bool = False
    # Moves that take a choice from a player who is here. They are kept a click further off.
    overrides: tuple[Move, ...] = ()
    # Moves that a person makes from the scene or from a Star's card, and so are not drawn with the button.
    elsewhere: tuple[Move, ...] = ()
    # What the button says while no command of the Ghostmaster's can move the game on.
    waiting: str = ""
    wants_players: bool = False

    @classmethod
    def offering(cls, situation: str, *moves: Move, optional: bool = False, can_wait: bool = False) -> "Step":
        return cls(situation, moves, optional, can_wait)

    @classmethod
    def waits(cls, situation: str, label: str, overrides: Iterable[Move], can_wait: bool = False) -> "Step":
        return cls(situation, (), True, can_wait, tuple(overrides), waiting=label)


@dataclass(frozen=True)
class StateOfPlay:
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


Situation = Callable[[StateOfPlay], Step | None]
