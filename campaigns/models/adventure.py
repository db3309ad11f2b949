from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models

from campaigns.models.tracked import Tracked
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.members.seats import Seat


class Adventure(Tracked):
    """A case file. Once it is opened, players may read all of it but the notes, the cast and the cards."""

    class State(models.TextChoices):
        PLANNED = "planned"
        UNDER_WAY = "under way"
        CLOSED = "closed"

    AT_HAND = {"state": (State.PLANNED, State.UNDER_WAY)}

    title = models.CharField(max_length=80)
    state = models.CharField(max_length=12, choices=State, default=State.PLANNED)
    grade = models.CharField(max_length=12, blank=True)
    client = models.CharField(max_length=200, blank=True)
    place = models.CharField(max_length=200, blank=True)
    fee = models.PositiveIntegerField(default=0)
    damages = models.PositiveIntegerField(default=0)
    briefing = models.TextField(max_length=20_000, blank=True)
    notes = models.TextField("Ghostmaster’s notes", max_length=20_000, blank=True)
    cast: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)
    cards: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)
    recap = models.TextField(blank=True, help_text="The Ghostmaster’s edit, shown in place of the log’s.")
    opened = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    @property
    def takings(self) -> int:
        return self.fee - self.damages

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or self.state != self.State.PLANNED
