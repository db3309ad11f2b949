import re
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models

from campaigns.models import Adventure, Member, Picture, Tracked
from characters.models import Character, Person
from journal import markdown
from journal.models import Plate
from maps.models import Chart
from toolkit import private
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat

MOST_SCENES = 200
LONGEST_TITLE = 80
LONGEST_BODY = 20_000
NUMBERING = re.compile(r"^(?:(?:scene|part|act)\s+)?\d{1,3}[a-z]?(?:[.):]|\s+[-–—:])\s+", re.IGNORECASE)
_BRACKET = re.compile(r"([(\[{（【]|[)\]}）】])")
_SAID_TO_BE_SECRET = re.compile(
    r"(?:\s[-–—]+|[–—:,])\s*(?:secret|hidden|spoilers?|(?:gm|ghostmaster) only)\W*$", re.IGNORECASE
)
UNNAMED = "Meanwhile…"


def billed(title: str) -> str:
    """A title as players get it: without its number, anything in brackets, or any other private part."""
    depth, kept = 0, ""
    for piece in _BRACKET.split(NUMBERING.sub("", markdown.unlinked(title))):
        if _BRACKET.fullmatch(piece):
            depth = depth + 1 if piece in "([{（【" else max(depth - 1, 0)
            kept = kept.rstrip() if depth else kept
        elif not depth and (re.search(r"\w", piece) or not kept):
            kept += piece
    kept = _SAID_TO_BE_SECRET.sub("", private.for_players(kept))
    return NUMBERING.sub("", kept.strip()).strip(" -–—:,") or UNNAMED


class Scene(Tracked):
    """Players never get the row: only its name and first picture once it begins, and what is shown."""

    AT_HAND = {"shelved": (False,)}

    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")
    title = models.CharField(max_length=LONGEST_TITLE)
    body = models.TextField(max_length=LONGEST_BODY, blank=True)
    plates: tuple[Plate, ...] = value_field(tuple[Plate, ...], default=tuple)
    position = models.PositiveIntegerField(default=0)
    aside = models.BooleanField(default=False, help_text="It is for reference, and never the next scene.")
    current = models.BooleanField(default=False)
    played = models.BooleanField(default=False)
    shelved = models.BooleanField(default=False, help_text="Its adventure is closed.")
    cut_from = models.CharField(max_length=16, blank=True, help_text="The part of the notes that it was.")

    def __str__(self) -> str:
        return self.title

    @property
    def name(self) -> str:
        return billed(self.title)


class Beat(Tracked):
    """Something written in a scene that the Ghostmaster has used: a passage, a roll, a breakage."""

    scene = models.ForeignKey(Scene, models.DO_NOTHING, related_name="+")
    cue = models.CharField(max_length=40)
    prompts: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)
    encounter = models.UUIDField(null=True, blank=True, help_text="The encounter that it started.")

    def __str__(self) -> str:
        return "A beat of a scene"


class Spotlight(Tracked):
    """What the whole table is looking at: a passage, a picture, or an Extra and what they say."""

    text = models.TextField(blank=True, help_text="Markdown, or with an Extra their plain words.")
    picture = models.ForeignKey(Picture, models.DO_NOTHING, null=True, blank=True, related_name="+")
    extra = models.ForeignKey(Person, models.DO_NOTHING, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return "What is on show"


class Clue(Tracked):
    """A card on the case board: a clue that was given, or a player's own addition."""

    AT_HAND = {"shelved": (False,)}

    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")
    text = models.TextField(max_length=LONGEST_BODY)
    cue = models.CharField(max_length=40, blank=True)
    where = models.CharField(max_length=LONGEST_TITLE, blank=True, help_text="The scene it was found in.")
    readers: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple, help_text="Empty for everyone.")
    author = models.ForeignKey(Member, models.DO_NOTHING, null=True, blank=True, related_name="+")
    shelved = models.BooleanField(default=False, help_text="Its adventure is closed.")

    def __str__(self) -> str:
        return self.text

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or not self.readers or seat.member_id in self.readers

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or (self.author_id is not None and self.author_id == seat.member_id)


class SceneMap(Chart):
    """Ground to explore, with no order of play."""

    AT_HAND = {"shelved": (False,)}

    scene = models.ForeignKey(Scene, models.DO_NOTHING, related_name="+")
    shown = models.BooleanField(default=False)
    shelved = models.BooleanField(default=False, help_text="Its adventure is closed.")

    def is_on_the_table(self, state: "State") -> bool:
        return self.shown and state.get(Scene, self.scene_id).current


class Marker(Tracked):
    """Where someone stands on a scene's map. A Star without one is still at the way in."""

    map = models.ForeignKey(SceneMap, models.DO_NOTHING, related_name="+")
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    at = models.CharField("space", max_length=4, blank=True, help_text="Empty while they are off the map.")

    def __str__(self) -> str:
        return "A token"
