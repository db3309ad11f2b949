import re
import uuid
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign

if TYPE_CHECKING:
    from campaigns.seats import Seat

Row = TypeVar("Row", bound=models.Model)


class PresentManager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(gone=False)


class Tracked(models.Model):
    """Game state. Only commands change it, and the boundary records each change so it can be undone."""

    # Rows matching this are loaded together and kept in memory; the others are fetched one by one.
    AT_HAND: ClassVar[Mapping[str, Collection[object]]] = {}

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    # Nothing is deleted, so that removing a row is one more change that undo can put back.
    gone = models.BooleanField(default=False, editable=False)

    objects: ClassVar[PresentManager[Self]] = PresentManager()

    class Meta:
        abstract = True
        ordering = ["created"]
        indexes = [
            models.Index(fields=["campaign"], condition=models.Q(gone=False), name="%(class)s_present")
        ]

    @property
    def at_hand(self) -> bool:
        return not self.gone and all(getattr(self, name) in kept for name, kept in self.AT_HAND.items())

    def concerns(self) -> Iterable[uuid.UUID]:
        """Other rows that count as changed whenever this one is."""
        return ()

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster


class Reveal(Tracked):
    """A secret that the players now know."""

    key = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.key

    def concerns(self) -> Iterable[uuid.UUID]:
        return map(uuid.UUID, re.findall("[0-9a-f]{32}$", self.key))
