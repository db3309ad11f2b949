from collections.abc import Iterable
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models
from msgspec import Struct

from campaigns.models import Claim, Tracked
from characters.models.character import Character
from rules.pools import Modifier
from toolkit.fields import frozen_field, value_field
from toolkit.frozen import Frozen

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat


# Kinds of effect that take away a person's will, and their hands.
ENSLAVED, TRANSFORMED = "enslaved", "transformed"
ONE_AT_A_TIME = ("injured", "hospital", "possessed", TRANSFORMED)


class Origin(Struct, frozen=True, omit_defaults=True):
    """The details that any effect may have. Its own kind may add others."""

    ability: str = ""
    secret: bool = False
    # What ends it, for the Ghostmaster's eyes.
    until: str = ""
    # A slave whose player plays them all the same.
    handed_back: bool = False


class Effect(Tracked):
    """Anything that lasts. With neither `rounds` nor `due`, it lasts until something ends it."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    source = models.ForeignKey(Character, models.DO_NOTHING, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=20, default="other")
    name = models.CharField(max_length=120, help_text="What the victim feels. Players read this.")
    disables = models.BooleanField(default=False)
    modifiers: tuple[Modifier, ...] = value_field(tuple[Modifier, ...], default=tuple)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    due = models.PositiveBigIntegerField(null=True, blank=True, help_text="When it ends or recurs.")
    amount = models.PositiveIntegerField(default=0)
    details: Frozen = frozen_field()

    def __str__(self) -> str:
        return self.name

    @property
    def origin(self) -> Origin:
        return self.details.read(Origin)

    def concerns(self) -> Iterable[UUID]:
        # Time passing reads the campaign's id, so that undo cannot revive an effect whose time is up.
        timed = self.due is not None or self.rounds is not None
        return [self.character_id, self.campaign_id] if self.gone and timed else [self.character_id]

    def claims(self, state: "State") -> Iterable[Claim]:
        if self.kind in ONE_AT_A_TIME:
            yield Claim((self.kind, self.character_id), f"“{self.name}” twice on one sheet")

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or seat.table.get(Character, self.character_id).is_star

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.table.get(Character, self.character_id).controlled_by(seat)


def plays(seat: "Seat", character: Character) -> bool:
    """Whether this seat takes their turns and makes their rolls. A slave's are the Ghostmaster's."""
    if seat.is_ghostmaster or not character.controlled_by(seat):
        return seat.is_ghostmaster
    return not is_commandeered(seat.table, character)


def is_commandeered(state: "State", character: Character) -> bool:
    bonds = [
        each for each in state.all(Effect) if each.kind == ENSLAVED and each.character_id == character.id
    ]
    return bool(bonds) and not any(each.origin.handed_back for each in bonds)
