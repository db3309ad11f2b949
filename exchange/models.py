import uuid

from django.db import models
from django.utils import timezone
from msgspec import Struct, structs

from campaigns.models import Campaign
from exchange.reading import GhostRecord, PersonRecord, Record
from toolkit.fields import value_field


class Slip(Struct, frozen=True, omit_defaults=True):
    """One record in a tray, as corrected so far."""

    ghost: GhostRecord | None = None
    person: PersonRecord | None = None
    left_out: bool = False
    filled_in: tuple[str, ...] = ()

    @property
    def record(self) -> Record:
        record = self.ghost or self.person
        assert record
        return record

    def holding(self, record: Record) -> "Slip":
        return structs.replace(self, **{"ghost" if isinstance(record, GhostRecord) else "person": record})


class TrayManager(models.Manager["Tray"]):
    def get_queryset(self) -> models.QuerySet["Tray"]:
        return super().get_queryset().defer("original")


class Tray(models.Model):
    """An import being previewed. Nothing in it is part of the game yet, so no command guards it."""

    IN_ARCHIVES = False

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    source = models.CharField(max_length=255)
    slips: tuple[Slip, ...] = value_field(tuple[Slip, ...], default=tuple)
    # A file that is not Unicode is kept, so that it can be read in another encoding.
    encoding = models.CharField(max_length=20, blank=True, default="")
    original = models.BinaryField(default=b"")

    objects = TrayManager()

    def __str__(self) -> str:
        return self.source
