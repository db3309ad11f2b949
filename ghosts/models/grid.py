from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import models

from campaigns.models import Claim, Tracked

if TYPE_CHECKING:
    from campaigns.engine.table import State


class Grid(Tracked):
    """The campaign's Containment Grid. It has no row until something first goes wrong with it."""

    class Status(models.TextChoices):
        RUNNING = "running", "Running"
        POWER_FAILURE = "power failure", "Power failure"
        SHUT_DOWN = "shut down", "Shut down"
        DESTROYED = "destroyed", "Destroyed"

    status = models.CharField(max_length=15, choices=Status, default=Status.RUNNING)

    class Meta(Tracked.Meta):
        verbose_name = "Containment Grid"

    def __str__(self) -> str:
        return "The Containment Grid"

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim("grid", "two Containment Grids")

    @classmethod
    def of(cls, state: "State") -> "Grid":
        return next(iter(state.all(cls)), None) or cls()

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING
