from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import models

from campaigns.models import Adventure, AppendOnly, Claim, Entry, Tracked
from characters.models.character import Person
from characters.models.effect import Effect

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat


class LedgerRow(AppendOnly):
    class Reason(models.TextChoices):
        OPENING = "opening", "Opening balance"
        DICE = "dice", "Extra dice"
        RETURNED = "returned", "Dice returned"
        FAILURE = "failure", "Lessened a failure"
        INJURY = "injury", "Lessened an injury"
        TRAIT = "trait", "Raised a Trait"
        TALENT = "talent", "Bought a Talent"
        SACRIFICE = "sacrifice", "Sacrifice"
        ADVENTURE = "adventure", "Adventure award"
        GHOSTMASTER = "ghostmaster", "From the Ghostmaster"
        UNDO = "undo", "Undone"

    # What an adventure's award gives back.
    SPENDING = (Reason.DICE, Reason.RETURNED, Reason.FAILURE, Reason.INJURY)

    star = models.ForeignKey(Person, models.DO_NOTHING, related_name="ledger", db_index=False)
    entry = models.ForeignKey(Entry, models.DO_NOTHING, related_name="ledger")
    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")
    entry_number = models.PositiveBigIntegerField()
    position = models.PositiveIntegerField(help_text="Its place among the rows of one entry.")
    reason = models.CharField(max_length=12, choices=Reason)
    explanation = models.CharField(max_length=500, blank=True)
    amount = models.IntegerField()
    balance = models.PositiveIntegerField()

    class Meta:
        ordering = ["entry_number", "position"]
        indexes = [models.Index(fields=["campaign"], name="ledger_by_campaign")]
        constraints = [
            models.UniqueConstraint(fields=["star", "entry_number", "position"], name="ledger_order")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} ({self.get_reason_display()})"


class Offer(Tracked):
    """Points offered to lessen a failure or an injury. None move until both sides agree."""

    star = models.ForeignKey(Person, models.DO_NOTHING, related_name="+")
    injury = models.ForeignKey(Effect, models.DO_NOTHING, null=True, blank=True, related_name="+")
    less = models.PositiveSmallIntegerField(default=0, help_text="Levels or days to take off the injury.")
    what = models.CharField(max_length=200)
    explanation = models.CharField(max_length=500)
    points = models.PositiveIntegerField()
    countered = models.BooleanField(default=False, help_text="The price is now the Ghostmaster’s.")
    failure = models.UUIDField(null=True, blank=True, help_text="The entry in which the roll failed.")
    paid = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.points} to lessen {self.what}"

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim((self.star_id, self.injury_id or self.failure or self.id), "two offers on one thing")

    def visible_to(self, seat: "Seat") -> bool:
        return True

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.table.get(Person, self.star_id).controlled_by(seat)
