from collections.abc import Iterable
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models
from msgspec import Struct

from campaigns.models import Adventure, Claim, Tracked
from characters.models import Character
from characters.models.effect import plays
from rules.capture import Shot
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat


class Encounter(Tracked):
    class State(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        PAUSED = "paused"
        OVER = "over"

    class Phase(models.TextChoices):
        ACTING = "acting"
        CLOSING = "closing"
        HEALING = "healing"

    AT_HAND = {"state": (State.PREPARED, State.RUNNING, State.PAUSED)}

    name = models.CharField(max_length=80)
    notes = models.TextField(max_length=10_000, blank=True)
    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    round = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.ACTING)
    sized_for = models.PositiveSmallIntegerField(
        default=0,
        editable=False,
        help_text="The Power that suited the team, if its ghost was rolled for them.",
    )

    def __str__(self) -> str:
        return self.name

    @property
    def running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def presence_key(self) -> str:
        return f"seen:{self.id.hex}"

    def visible_to(self, seat: "Seat") -> bool:
        return seat.knows(self.presence_key)


class Fired(Struct, frozen=True):
    shooter: UUID
    shot: Shot


class Hold(Struct, frozen=True):
    """A ghost in the streams."""

    holders: tuple[UUID, ...]
    power_when_caught: int
    # The round of the catch, and then of the latest struggle: there is one a round.
    last_round: int
    turns: int = 0
    # The piece of kit that a teammate has thrown under it.
    thrown_trap: UUID | None = None


class Aimed(Struct, frozen=True):
    """The details of any prompt that is about one participant."""

    target: UUID | None = None


class Participant(Tracked):
    """A character's place in one encounter."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        UP = "up"
        HOLDING_FIRE = "holding fire"
        ACTED = "acted"

    encounter = models.ForeignKey(Encounter, models.DO_NOTHING, related_name="+")
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    count = models.PositiveSmallIntegerField("initiative", default=0)
    ruled_count = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Replaces the counted one."
    )
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    out_of_turn = models.BooleanField(default=False)
    aim = models.UUIDField(null=True, blank=True, help_text="The participant they are holding fire for.")
    dodged = models.BooleanField(default=False)
    shared = models.BooleanField("has shared out its Power this round", default=False)

    difficulty = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="To hit them, at any range."
    )
    volley: tuple[Fired, ...] = value_field(tuple[Fired, ...], default=tuple)
    hold: Hold | None = value_field(Hold, null=True)
    armed_by_ruling = models.BooleanField(default=False, help_text="They may hold without a working pack.")
    # What the players will learn of a ghost once the encounter is running.
    known: tuple[str, ...] = value_field(tuple[str, ...], default=tuple)

    def __str__(self) -> str:
        return "A place in the order"

    @property
    def may_act(self) -> bool:
        return self.status in (self.Status.UP, self.Status.HOLDING_FIRE)

    def claims(self, state: "State") -> Iterable[Claim]:
        running = state.get(Encounter, self.encounter_id).running
        yield Claim((self.character_id, running or self.encounter_id), "someone in two places at once")

    def concerns(self) -> Iterable[UUID]:
        return [self.character_id] if self.gone else []

    def visible_to(self, seat: "Seat") -> bool:
        rows = seat.table.get(Encounter, self.encounter_id), seat.table.get(Character, self.character_id)
        return all(row.visible_to(seat) for row in rows)

    def controlled_by(self, seat: "Seat") -> bool:
        return plays(seat, seat.table.get(Character, self.character_id))
