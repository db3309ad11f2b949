from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

from django.db import models
from django.utils import timezone
from msgspec import Meta, Struct

from campaigns.models import Claim, Picture, Tracked
from encounters.models import Encounter, Participant
from rules import hexes
from rules.hexes import Facing, Hex, HexGrid
from rules.refusal import Refusal
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat


class Label(Struct, frozen=True):
    at: Annotated[str, Meta(pattern=r"^[A-Z]{1,2}[1-9][0-9]?\Z")]
    words: str
    secret: bool = False


class Chart(Tracked):
    """Hexes with their walls, fog, labels and floor plan, whatever they are the ground of."""

    columns = models.PositiveSmallIntegerField()
    rows = models.PositiveSmallIntegerField()
    metres = models.FloatField("metres a hex", default=hexes.METRES_A_HEX)
    picture = models.ForeignKey(Picture, models.DO_NOTHING, null=True, blank=True, related_name="+")
    walls: tuple[str, ...] = value_field(tuple[str, ...], default=tuple)
    fog: tuple[str, ...] = value_field(tuple[str, ...], default=tuple)
    labels: tuple[Label, ...] = value_field(tuple[Label, ...], default=tuple)

    class Meta(Tracked.Meta):
        abstract = True

    def __str__(self) -> str:
        return "The map"

    @property
    def grid(self) -> HexGrid:
        return HexGrid(self.columns, self.rows)

    @property
    def walled(self) -> frozenset[Hex]:
        return hexes.from_chart(self.walls)

    @property
    def fogged(self) -> frozenset[Hex]:
        return hexes.from_chart(self.fog)

    def check_holds(self, at: Hex) -> None:
        if at not in self.grid:
            raise Refusal(f"{at} is off the map.")


class HexMap(Chart):
    """The ground of one encounter. It is put away when the encounter ends."""

    encounter = models.ForeignKey(Encounter, models.DO_NOTHING, related_name="+")

    def concerns(self) -> Iterable[UUID]:
        return [self.encounter_id] if self.gone else []

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim(("map", self.encounter_id), "two maps of one encounter")

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or seat.table.get(Encounter, self.encounter_id).running


class Token(Tracked):
    """Where a participant stands. Commands name the participant, so a token's own id is never sent."""

    map = models.ForeignKey(HexMap, models.DO_NOTHING, related_name="+")
    participant = models.ForeignKey(Participant, models.DO_NOTHING, related_name="+")
    at = models.CharField("hex", max_length=4, blank=True, help_text="Empty while it is off the map.")
    facing = models.CharField(max_length=10, default=Facing.WEST.value)
    round = models.PositiveIntegerField(default=0, help_text="The last round in which their step came.")
    moved = models.PositiveSmallIntegerField(default=0, help_text="Hexes covered in that round.")

    def __str__(self) -> str:
        return "A token"

    @property
    def hex(self) -> Hex | None:
        return Hex.named(self.at) if self.at else None


class Ping(Tracked):
    """Someone pointing at a hex."""

    # Long enough to reach a slow phone. A page opened later shows nothing.
    LASTS = timedelta(seconds=10)

    map = models.UUIDField(help_text="A chart of any kind.")
    at = models.CharField("hex", max_length=4)
    by = models.CharField(max_length=80)

    def __str__(self) -> str:
        return "A ping"

    @property
    def has_faded(self) -> bool:
        return timezone.now() - self.created > self.LASTS
