from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Self

from django.db import models

from campaigns.log.wording import fold
from campaigns.models.campaign import Campaign
from campaigns.models.tracked import Claim, Tracked

if TYPE_CHECKING:
    from campaigns.engine.table import State


class Content(Tracked):
    """A row of a catalogue or table: everyone's if it has no campaign. Sheets take copies of it."""

    # The file in the app's content/ folder that holds the shipped rows.
    SHIPPED: ClassVar[str]
    # Whether a campaign may have its own row of the same name as a shared one, to use instead.
    REPLACEABLE: ClassVar[bool] = False

    campaign = models.ForeignKey(  # type: ignore[assignment]
        Campaign, models.CASCADE, null=True, blank=True, related_name="+", editable=False, db_index=False
    )

    class Meta(Tracked.Meta):
        abstract = True

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim(
            (self._meta.label, fold(str(self))), f"two {self._meta.verbose_name_plural} called “{self}”"
        )

    @classmethod
    def offered_in(cls, campaign: Campaign | None) -> models.QuerySet[Self]:
        return cls.objects.filter(models.Q(campaign=campaign) | models.Q(campaign=None))


class Shipment(models.Model):
    """What a shipped row held when it was loaded, so an upgrade can tell whether anyone has edited it."""

    id = models.UUIDField(primary_key=True)
    values = models.JSONField()

    def __str__(self) -> str:
        return str(self.id)
