from collections.abc import Iterable
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models
from msgspec import Struct

from campaigns.models import Adventure, Claim, Member, Tracked
from characters.models import Character
from encounters.models import Encounter, Participant
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat


class Intentions(Struct, frozen=True, omit_defaults=True):
    """What the player has decided. Whatever it leaves open waits for them."""

    # The participant to fire at.
    target: UUID | None = None
    waits_for_volley: bool = False
    fires_once_caught: bool = False
    passes: bool = False
    holds: bool = False
    # What is left to spend on holding, over all the rolls.
    points: int = 0
    explanation: str = ""
    dodges: bool = False
    resists: bool = False


class Situation(Struct, frozen=True):
    """What the player had in view. It holds no secret, so a change in it gives none away."""

    player: UUID | None
    ghosts: tuple[UUID, ...]
    ailments: tuple[UUID, ...]
    armed: bool


class Orders(Tracked):
    """One Star's standing orders, for one encounter."""

    participant = models.ForeignKey(Participant, models.DO_NOTHING, related_name="+")
    star = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    plan: Intentions = value_field(Intentions)
    situation: Situation = value_field(Situation)
    lapsed = models.CharField(max_length=300, blank=True, help_text="Why they no longer stand.")

    class Meta:
        verbose_name_plural = "standing orders"

    def __str__(self) -> str:
        return "Standing orders"

    def concerns(self) -> Iterable[UUID]:
        return [self.participant_id, self.star_id]

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim(("orders", self.participant_id), "two sets of standing orders for one Star")

    def visible_to(self, seat: "Seat") -> bool:
        return seat.table.get(Participant, self.participant_id).visible_to(seat)

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.table.get(Character, self.star_id).controlled_by(seat)


class SelfEndingRounds(Tracked):
    """While this is here, the encounter's rounds do not wait for the Ghostmaster to end them."""

    encounter = models.ForeignKey(Encounter, models.DO_NOTHING, related_name="+")

    class Meta:
        verbose_name_plural = "self-ending rounds"

    def __str__(self) -> str:
        return "Rounds that end by themselves"

    def concerns(self) -> Iterable[UUID]:
        return [self.encounter_id]


class Casting(Tracked):
    """The Ghostmaster's word on who plays a ghost. With no ghost, the app plays absent Stars on one job."""

    ghost = models.ForeignKey(Character, models.DO_NOTHING, null=True, blank=True, related_name="+")
    job = models.UUIDField(null=True, blank=True)
    by_the_app = models.BooleanField(default=True)

    def __str__(self) -> str:
        return "A part for the app"

    def concerns(self) -> Iterable[UUID]:
        return [self.ghost_id] if self.ghost_id else []

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim(("casting", self.ghost_id), "two answers to who plays a part")


class Outing(Tracked):
    """A job that the app is running."""

    class Plan(models.TextChoices):
        TRAP = "trap"
        PEACE = "peace"

    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, related_name="+")
    plan = models.CharField(max_length=5, choices=Plan, default=Plan.TRAP, help_text="For the next bust.")

    def __str__(self) -> str:
        return "A job that the app is running"


class Vote(Tracked):
    """What one player wants the team to do next."""

    member = models.ForeignKey(Member, models.DO_NOTHING, related_name="+")
    option = models.CharField(max_length=80)

    def __str__(self) -> str:
        return "A vote"

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim(("vote", self.member_id), "two votes from one player")


class Absence(Tracked):
    """The table has gone on without this player, until their next move."""

    member = models.ForeignKey(Member, models.DO_NOTHING, related_name="+")

    def __str__(self) -> str:
        return "An absence"
