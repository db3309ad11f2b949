import re
from collections.abc import Iterable
from copy import copy
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models
from django.utils import timezone
from msgspec import Struct, structs

from campaigns.models import Adventure, Claim, Member, Tracked
from journal import markdown
from toolkit import private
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


def plates_for_players(plates: Iterable[Plate], text: str) -> tuple[Plate, ...]:
    """Without those that the text places only in its private parts."""

    def is_placed(plate: Plate, where: str) -> bool:
        return bool(re.search(rf"\]\(\s*<?{re.escape(plate.name)}[>)\s]", where))

    public = private.for_players(text)
    kept = (each for each in plates if is_placed(each, public) or not is_placed(each, text))
    return tuple(structs.replace(each, caption=private.for_players(each.caption)) for each in kept)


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

    def for_players(self) -> "Page":
        """A copy without its private parts, which only its author and the Ghostmaster read."""
        page = copy(self)
        page.body, page.plates = private.for_players(self.body), plates_for_players(self.plates, self.body)
        return page

    def as_read_by(self, seat: "Seat") -> "Page":
        return self if self.owned_by(seat) else self.for_players()

    def as_edited_by(self, seat: "Seat") -> "Page":
        """An editor reads the text as typed, and so would read behind its labels."""
        page = self.as_read_by(seat)
        if page is not self:
            page.body = markdown.with_names_withheld(page.body)
        return page

    def visible_to(self, seat: "Seat") -> bool:
        return self.owned_by(seat) or seat.member_id in self.readers or seat.knows(self.presence_key)

    def controlled_by(self, seat: "Seat") -> bool:
        # Showing a page to the table gives it more readers, but no more editors.
        invited = seat.member_id in self.readers if self.readers else self.visible_to(seat)
        return self.owned_by(seat) or (self.readers_may_edit and invited)


def filed_under(page: Page) -> list[UUID | None]:
    """For finding a case file's pages in the row index."""
    return [page.adventure_id]


class FormerName(Tracked):
    """A name that something had. Links that use it still lead there, so renaming rewrites nobody's text."""

    thing = models.UUIDField()
    name = models.CharField(max_length=200)
    # To anyone else, that it ever had this name is a secret.
    public = models.BooleanField(default=False, help_text="Every player knew it by this name.")
    known_to: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)

    def __str__(self) -> str:
        return self.name

    def was_known_to(self, member: UUID | None) -> bool:
        return self.public or member in self.known_to
