from typing import TYPE_CHECKING

from django.db import models

from campaigns.models.tracked import Tracked

if TYPE_CHECKING:
    from campaigns.seats import Seat


class Adventure(Tracked):
    class State(models.TextChoices):
        PLANNED = "planned"
        UNDER_WAY = "under way"
        CLOSED = "closed"

    AT_HAND = {"state": (State.PLANNED, State.UNDER_WAY)}

    title = models.CharField(max_length=80)
    state = models.CharField(max_length=12, choices=State, default=State.PLANNED)
    grade = models.CharField(max_length=12, blank=True)
    notes = models.TextField("Ghostmaster’s notes", max_length=20_000, blank=True)

    def __str__(self) -> str:
        return self.title

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or self.state != self.State.PLANNED
