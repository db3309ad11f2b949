from typing import ClassVar, Self

from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.tracked import Tracked


class Content(Tracked):
    """A row of a catalogue or table: everyone's if it has no campaign. Sheets take copies of it."""

    # The file in the app's content/ folder that holds the shipped rows.
    SHIPPED: ClassVar[str]

    campaign = models.ForeignKey(  # type: ignore[assignment]
        Campaign, models.CASCADE, null=True, blank=True, related_name="+", editable=False, db_index=False
    )

    class Meta(Tracked.Meta):
        abstract = True

    @classmethod
    def offered_in(cls, campaign: Campaign | None) -> models.QuerySet[Self]:
        return cls.objects.filter(models.Q(campaign=campaign) | models.Q(campaign=None))


class Shipment(models.Model):
    """What a shipped row held when it was loaded, so an upgrade can tell whether anyone has edited it."""

    id = models.UUIDField(primary_key=True)
    values = models.JSONField()

    def __str__(self) -> str:
        return str(self.id)
