from collections.abc import Iterable
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models
from django.utils import timezone
from msgspec import Struct

from campaigns.models import Adventure, Claim, Member, Tracked
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat


class Plate(Struct, frozen=True):
    """A picture on a page. The text places it by name."""

    name: str
    picture: UUID
    width: int
    height: int
    caption: str = ""


class Page(Tracked):
    """A page of the journal. Everyone may read it once its key is revealed."""

    AT_HAND = {"showing": (True,)}

    title = models.CharField(max_length=80)
    body = models.TextField(blank=True)
    plates: tuple[Plate, ...] = value_field(tuple[Plate, ...], default=tuple)
    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")
    author = models.ForeignKey(Member, models.DO_NOTHING, related_name="+")
    readers: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)
    readers_may_edit = models.BooleanField(default=False)
    is_handout = models.BooleanField(default=False)
    showing = models.BooleanField(default=False, help_text="It is on the table now.")
    edited = models.DateTimeField(default=timezone.now)
    edited_by = models.CharField(max_length=80, blank=True)

    def __str__(self) -> str:
        return self.title

    @property
    def presence_key(self) -> str:
        return f"page:{self.id.hex}"

    def claims(self, state: "State") -> Iterable[Claim]:
        yield Claim("handout", "two handouts on show")

    def owned_by(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or self.author_id == seat.member_id

    def visible_to(self, seat: "Seat") -> bool:
        return self.owned_by(seat) or seat.member_id in self.readers or seat.knows(self.presence_key)

    def controlled_by(self, seat: "Seat") -> bool:
        # Showing a page to the table gives it more readers, but no more editors.
        invited = seat.member_id in self.readers if self.readers else self.visible_to(seat)
        return self.owned_by(seat) or (self.readers_may_edit and invited)


def filed_under(page: Page) -> list[UUID | None]:
    """For finding a case file's pages in the row index."""
    return [page.adventure_id]
