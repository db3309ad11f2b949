from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated, Any
from uuid import UUID

from django.db import models
from django.utils import timezone
from msgspec import Meta, Struct

from campaigns.models import Claim, Picture, Tracked
from encounters.models import Encounter, Participant
from rules import grids
from rules.floors import Floor, floor_of
from rules.grids import Facing, MapGrid, Rows, Shape, Space
from rules.refusal import Refusal
from rules.walls import Door
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat


MOST_LAIRS = 50
SpaceName = Annotated[str, Meta(pattern=r"^[A-Z]{1,2}[1-9][0-9]?\Z")]
_Offset = Annotated[float, Meta(ge=-1000, le=1000)]
_Length = Annotated[float, Meta(ge=0.0001, le=10**6)]


class Label(Struct, frozen=True):
    at: SpaceName
    words: str
    secret: bool = False


class Lair(Struct, frozen=True):
    """Where a ghost will enter. It goes by name, since the ghost may still be only a card."""

    at: SpaceName
    ghost: str
    # Tells namesakes apart.
    number: int = 1


class Placement(Struct, frozen=True):
    """Where a floor plan lies, in widths of a space from the grid's top left corner."""

    left: _Offset
    top: _Offset
    width: _Length
    height: _Length


class Original(Struct, frozen=True):
    """The map that another was copied from, and a digest of it as it then was."""

    id: UUID
    digest: str
    # Outside the digest, since an archive gives it a new id.
    picture: UUID | None = None


class Chart(Tracked):
    """A grid with its walls, doors, fog, labels and floor plan, whatever it is the ground of."""

    shape = models.CharField(max_length=6, choices=[(each.value,) * 2 for each in Shape], default="hex")
    columns = models.PositiveSmallIntegerField()
    rows = models.PositiveSmallIntegerField()
    metres = models.FloatField("metres a space", default=grids.METRES_A_SPACE)
    ruled = models.BooleanField(default=True, help_text="The grid’s lines are drawn.")
    picture = models.ForeignKey(Picture, models.DO_NOTHING, null=True, blank=True, related_name="+")
    placement: Placement | None = value_field(
        Placement | None, null=True, default=None, help_text="Without one, a plan is stretched to the grid."
    )
    walls: Rows = value_field(Rows, default=tuple)
    edges: Rows = value_field(Rows, default=tuple, help_text="Walls and windows between squares.")
    doors: tuple[Door, ...] = value_field(tuple[Door, ...], default=tuple)
    fog: Rows = value_field(Rows, default=tuple)
    fog_lifts = models.BooleanField(default=False, help_text="From whatever the Stars can see.")
    labels: tuple[Label, ...] = value_field(tuple[Label, ...], default=tuple)
    way_in = models.CharField(max_length=4, blank=True, default="", help_text="Where the team enters.")
    lairs: tuple[Lair, ...] = value_field(tuple[Lair, ...], default=tuple)

    class Meta(Tracked.Meta):
        abstract = True

    def __str__(self) -> str:
        return "The map"

    @property
    def grid(self) -> MapGrid:
        return MapGrid.of(self.shape, self.columns, self.rows)

    @property
    def floor(self) -> Floor:
        return floor_of(self.grid, self.walls, self.edges, self.doors)

    @property
    def walled(self) -> frozenset[Space]:
        return grids.marked(self.walls)

    @property
    def fogged(self) -> frozenset[Space]:
        return grids.marked(self.fog)

    @property
    def has_walls(self) -> bool:
        return bool(self.walls or self.edges or self.doors)

    def contents(self) -> dict[str, Any]:
        """All that a copy needs."""
        inherited = {field.attname for field in Tracked._meta.fields}
        names = (field.attname for field in Chart._meta.fields if field.attname not in inherited)
        return {name: getattr(self, name) for name in names}

    def is_on_the_table(self, state: "State") -> bool:
        """Whether the players are looking at it."""
        raise NotImplementedError

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or self.is_on_the_table(seat.table)

    def check_holds(self, at: Space) -> None:
        if at not in self.grid:
            raise Refusal(f"{at} is off the map.")


class HexMap(Chart):
    """The ground of one encounter, on either kind of grid: the log stores this name."""

    encounter = models.ForeignKey(Encounter, models.DO_NOTHING, related_name="+")
    original: Original | None = value_field(Original | None, null=True, default=None)

    def concerns(self) -> Iterable[UUID]:
        return [self.encounter_id] if self.gone else []

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim(("map", self.encounter_id), "two maps of one encounter")

    def is_on_the_table(self, state: "State") -> bool:
        return state.get(Encounter, self.encounter_id).running


class Token(Tracked):
    """Where a participant stands. Commands name the participant, so a token's own id is never sent."""

    map = models.ForeignKey(HexMap, models.DO_NOTHING, related_name="+")
    participant = models.ForeignKey(Participant, models.DO_NOTHING, related_name="+")
    at = models.CharField("space", max_length=4, blank=True, help_text="Empty while it is off the map.")
    facing = models.CharField(
        max_length=10, blank=True, default=Facing.WEST.value, help_text="Empty while it faces the team."
    )
    round = models.PositiveIntegerField(default=0, help_text="The last round in which their step came.")
    moved = models.PositiveSmallIntegerField(default=0, help_text="Spaces covered in that round.")

    def __str__(self) -> str:
        return "A token"

    @property
    def space(self) -> Space | None:
        return Space.named(self.at) if self.at else None


class Ping(Tracked):
    """Someone pointing at a space."""

    # Long enough to reach a slow phone. A page opened later shows nothing.
    LASTS = timedelta(seconds=10)

    map = models.UUIDField(help_text="A chart of any kind.")
    at = models.CharField("space", max_length=4)
    by = models.CharField(max_length=80)

    def __str__(self) -> str:
        return "A ping"

    @property
    def has_faded(self) -> bool:
        return timezone.now() - self.created > self.LASTS
