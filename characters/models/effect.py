from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import models

from campaigns.fields import value_field
from campaigns.models import Tracked
from characters.models.character import Character
from rules.pools import Modifier

if TYPE_CHECKING:
    from campaigns.seats import Seat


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
    # Replace it, never change it in place: the boundary compares it with the original.
    details: dict[str, Any] = value_field(dict[str, Any], default=dict)

    def __str__(self) -> str:
        return self.name

    def concerns(self) -> Iterable[UUID]:
        # Time passing reads the campaign's id, so that undo cannot revive an effect whose time is up.
        timed = self.due is not None or self.rounds is not None
        return [self.character_id, self.campaign_id] if self.gone and timed else [self.character_id]

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or seat.table.get(Character, self.character_id).is_star

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.table.get(Character, self.character_id).controlled_by(seat)
