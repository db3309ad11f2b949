import uuid
from typing import Any

from django.db import models
from django.utils import timezone
from msgspec import Struct

from campaigns.log.wording import Line
from campaigns.models.campaign import Campaign, Member
from campaigns.models.tracked import Row
from toolkit.fields import value_field


class AppendOnly(models.Model):
    """History. Triggers refuse every update, and every delete while the campaign exists."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Change(Struct, frozen=True):
    """The fields of one row that a command changed. A new row was `gone` before."""

    model: str
    id: uuid.UUID
    before: dict[str, Any]
    after: dict[str, Any]


class Entry(AppendOnly):
    """One command: what was said, what it read, and what it changed."""

    # Lines of format 1 have no events.
    FORMAT = 2

    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=40)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    actor = models.ForeignKey(Member, models.DO_NOTHING, related_name="+", db_index=False)
    actor_name = models.CharField(max_length=80)
    key = models.CharField("idempotency key", max_length=64, blank=True)
    adventure = models.ForeignKey(
        "Adventure", models.DO_NOTHING, null=True, blank=True, related_name="+", db_index=False
    )
    subject = models.UUIDField(null=True, blank=True, help_text="The row that the command made, if any.")

    lines: tuple[Line, ...] = value_field(tuple[Line, ...], default=tuple)
    words = models.TextField(blank=True, help_text="Every reading of the lines, folded, to narrow a search.")

    undoable = models.BooleanField(default=False)
    undoes = models.OneToOneField("self", models.DO_NOTHING, null=True, blank=True, related_name="reversal")
    changes: tuple[Change, ...] = value_field(tuple[Change, ...], default=tuple)
    things_read = models.TextField(blank=True)
    things_changed = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        verbose_name = "log entry"
        verbose_name_plural = "log entries"
        indexes = [models.Index(fields=["adventure", "number"], name="entries_by_adventure")]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entries_are_numbered"),
            models.UniqueConstraint(
                fields=["actor", "key"], condition=~models.Q(key=""), name="one_entry_a_key"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.kind}"

    def made(self, model: type[Row]) -> Row:
        """The row that this command made."""
        return model._base_manager.get(pk=self.subject)
