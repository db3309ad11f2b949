"""The state of the business. The whole table may know all of it."""

from collections.abc import Iterable
from typing import Literal
from uuid import UUID

from django.db import models
from msgspec import Struct

from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.wording import fold
from campaigns.members.seats import Seat
from campaigns.models import Adventure, AppendOnly, Claim, Entry, Tracked
from characters.models import Item, Person
from franchise.models.content import Dollars, Perk, Undertaking
from toolkit.fields import value_field


class CashRow(AppendOnly):
    class Reason(models.TextChoices):
        JOB = "job", "Job"
        PURCHASE = "purchase", "Purchase"
        BILL = "bill", "Bill"
        DOWNTIME = "downtime", "Between jobs"
        OTHER = "other", "Sundries"
        GHOSTMASTER = "ghostmaster", "From the Ghostmaster"
        UNDO = "undo", "Undone"

    # Jobs that closed before there was a cash book have no entry, and the number 0.
    entry = models.ForeignKey(Entry, models.DO_NOTHING, null=True, blank=True, related_name="cash_rows")
    entry_number = models.PositiveBigIntegerField()
    position = models.PositiveIntegerField(help_text="Its place among the rows of one entry.")
    adventure = models.ForeignKey(
        Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+", help_text="Whose takings."
    )
    clock = models.PositiveBigIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=12, choices=Reason)
    explanation = models.CharField(max_length=500)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField()

    class Meta:
        ordering = ["entry_number", "position"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "entry_number", "position"], name="cash_book_order")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} ({self.get_reason_display()})"


class Notice(Struct, frozen=True):
    """The creditors' latest word."""

    brings: int
    sender: str
    text: str


class Franchise(Tracked):
    """It has no row until something happens to it. The money is in the cash book alone."""

    reputation = models.SmallIntegerField(default=0)
    weeks_in_debt = models.PositiveIntegerField(default=0)
    notice: Notice | None = value_field(Notice, null=True)
    power_unpaid = models.BooleanField(default=False)
    week_owed = models.BooleanField(
        default=False, help_text="A job has closed, and no week has passed since."
    )
    week_passing = models.BooleanField(default=False, help_text="The clock waits for the week’s rolls.")
    last_job = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return "The franchise"

    def claims(self, state: State) -> Iterable[Claim]:
        yield Claim("franchise", "two franchises")

    @classmethod
    def of(cls, state: State) -> "Franchise":
        return next(iter(state.all(cls)), None) or cls()

    @classmethod
    def to_change(cls, game: Game) -> "Franchise":
        franchise = cls.of(game)
        return franchise if franchise.campaign_id else game.add(franchise)


class Installed(Tracked):
    name = models.CharField(max_length=80)
    perk: Perk = value_field(Perk)

    class Meta(Tracked.Meta):
        verbose_name = "installed upgrade"

    def __str__(self) -> str:
        return self.name

    def claims(self, state: State) -> Iterable[Claim]:
        yield Claim(("upgrade", fold(self.name)), f"two of “{self.name}”")


class Ware(Struct, frozen=True, omit_defaults=True):
    """Something that money buys, at the price that was quoted."""

    kind: Literal["gear", "repair", "upgrade"]
    name: str
    dollars: Dollars
    item: Item | None = None
    # Whose item is to be repaired.
    owner: UUID | None = None
    perk: Perk | None = None

    @property
    def key(self) -> str:
        return f"repair:{self.item.id}" if self.kind == "repair" and self.item else f"{self.kind}:{self.name}"


class Proposal(Tracked):
    star = models.ForeignKey(Person, models.DO_NOTHING, related_name="+")
    ware: Ware = value_field(Ware)
    pitch = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.ware.name

    def visible_to(self, seat: Seat) -> bool:
        return True

    def controlled_by(self, seat: Seat) -> bool:
        return seat.table.get(Person, self.star_id).controlled_by(seat)


class Pastime(Tracked):
    """What a Star means to do with the week."""

    star = models.ForeignKey(Person, models.DO_NOTHING, related_name="+")
    undertaking: Undertaking = value_field(Undertaking)

    def __str__(self) -> str:
        return self.undertaking.name

    def claims(self, state: State) -> Iterable[Claim]:
        yield Claim(("pastime", self.star_id), "two plans for one Star’s week")


# The source of a story that was not written from a Headline, and so is kept in a reprint.
STOP_PRESS = "stop press"


class Story(Struct, frozen=True):
    headline: str
    text: str
    # The name of the Headline that it was written from.
    source: str = ""


class FrontPage(Tracked):
    """Printed as its job closes, from what every player knew then."""

    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, related_name="+")
    clock = models.PositiveBigIntegerField()
    # The lead comes first.
    stories: tuple[Story, ...] = value_field(tuple[Story, ...], default=tuple)
    adverts: tuple[Story, ...] = value_field(tuple[Story, ...], default=tuple)
    facts: tuple[str, ...] = value_field(tuple[str, ...], default=tuple)
    face = models.SlugField(max_length=200, blank=True, db_index=False, help_text="The ghost in the picture.")
    caption = models.CharField(max_length=200, blank=True)
    reputation = models.SmallIntegerField(default=0)
    moved = models.SmallIntegerField(default=0, help_text="What the job did to the reputation.")

    def __str__(self) -> str:
        return self.stories[0].headline if self.stories else "A quiet day"
