import re
from collections.abc import Iterable
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models

from adventures.track_terms import LONGEST_NAME, Approach, Stakes
from campaigns.log.wording import fold
from campaigns.models import Adventure, Claim, Member, Music, Picture, Tracked
from characters.models import Character, Person
from journal import markdown
from journal.models import Plate
from maps.models import Chart
from rules.tracks import TrackKind
from toolkit import private
from toolkit.fields import value_field

if TYPE_CHECKING:
    from campaigns.engine import table
    from campaigns.engine.table import State
    from campaigns.members.seats import Seat

MOST_SCENES = 200
LONGEST_TITLE = 80
LONGEST_BODY = 20_000
NUMBERING = re.compile(r"^(?:(?:scene|part|act)\s+)?\d{1,3}[a-z]?(?:[.):]|\s+[-–—:])\s+", re.IGNORECASE)
_BRACKET = re.compile(r"([(\[{（【［]|[)\]}）】］])")
_SAID_TO_BE_SECRET = re.compile(
    r"(?:\s[-–—|#]+|[–—:,])\s*(?:secret|hidden|spoilers?|(?:gm|ghostmaster) only)(?:\W*$|:.*)"
    r"|^secret:|\s//\s.*|\s?~~.*?~~|\s[*_]+$",
    re.IGNORECASE,
)
UNNAMED = "Meanwhile…"


def billed(title: str) -> str:
    """A title as players get it: without its number, anything in brackets, or any other private part."""
    depth, kept = 0, ""
    for piece in _BRACKET.split(NUMBERING.sub("", markdown.unlinked(title))):
        if _BRACKET.fullmatch(piece):
            depth = depth + 1 if piece in "([{（【［" else max(depth - 1, 0)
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
    waiting: tuple[UUID, ...] = value_field(
        tuple[UUID, ...], default=tuple, help_text="The Stars who are in it while another scene is current."
    )
    played = models.BooleanField(default=False)
    shelved = models.BooleanField(default=False, help_text="Its adventure is closed.")
    cut_from = models.CharField(max_length=16, blank=True, help_text="The part of the notes that it was.")
    backdrop = models.CharField(max_length=20, blank=True, default="", help_text="Empty to suit its name.")
    light = models.CharField(max_length=10, blank=True, default="", help_text="Empty to follow the clock.")
    music = models.ForeignKey(Music, models.DO_NOTHING, null=True, blank=True, related_name="+")
    music_name = models.CharField(max_length=LONGEST_TITLE, blank=True, default="")

    def __str__(self) -> str:
        return self.title

    @property
    def name(self) -> str:
        return billed(self.title)

    def claims(self, state: "State") -> Iterable[Claim]:
        return (Claim(("waiting", star), "a Star in two scenes at once") for star in self.waiting)


class Beat(Tracked):
    """Something written in a scene that the Ghostmaster has used: a passage, a roll, a breakage."""

    scene = models.ForeignKey(Scene, models.DO_NOTHING, related_name="+")
    cue = models.CharField(max_length=40)
    prompts: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)
    encounter = models.UUIDField(null=True, blank=True, help_text="The encounter that it started.")
    track = models.UUIDField(null=True, blank=True, help_text="The track that it started.")

    def __str__(self) -> str:
        return "A beat of a scene"


class Spotlight(Tracked):
    """What those in a scene are looking at: a passage, a picture, or an Extra and what they say."""

    # Only while that scene waits. The current scene's has none.
    scene = models.ForeignKey(Scene, models.DO_NOTHING, null=True, blank=True, related_name="+")
    text = models.TextField(blank=True, help_text="Markdown, or with an Extra their plain words.")
    picture = models.ForeignKey(Picture, models.DO_NOTHING, null=True, blank=True, related_name="+")
    extra = models.ForeignKey(Person, models.DO_NOTHING, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return "What is on show"


class Clue(Tracked):
    """A card on the case board: a clue that was given, or a player's own addition."""

    class Tells(models.TextChoices):
        GOAL = "goal", "Its Goal"
        WEAKNESS = "weakness", "Its weakness"
        OMEN = "omen", "An omen"

    AT_HAND = {"shelved": (False,)}

    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")
    text = models.TextField(max_length=LONGEST_BODY)
    cue = models.CharField(max_length=40, blank=True)
    where = models.CharField(max_length=LONGEST_TITLE, blank=True, help_text="The scene it was found in.")
    readers: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple, help_text="Empty for everyone.")
    found_apart = models.BooleanField(default=False, help_text="Everyone gets it when the party regroups.")
    author = models.ForeignKey(Member, models.DO_NOTHING, null=True, blank=True, related_name="+")
    shelved = models.BooleanField(default=False, help_text="Its adventure is closed.")
    tells = models.CharField(max_length=10, choices=Tells, blank=True, default="")
    about = models.UUIDField(null=True, blank=True, help_text="The ghost’s card. With none, any ghost.")
    played_in = models.UUIDField(null=True, blank=True, help_text="The job, or between jobs the campaign.")

    def __str__(self) -> str:
        return self.text

    def is_spent(self, state: "State") -> bool:
        return self.played_in == (state.campaign.adventure_id or state.campaign.id)

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or not self.readers or seat.member_id in self.readers

    def controlled_by(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or (self.author_id is not None and self.author_id == seat.member_id)


class Track(Tracked):
    """So many marks before so much trouble. A deadline has trouble only."""

    class State(models.TextChoices):
        RUNNING = "running"
        WON = "won"
        LOST = "lost"
        CALLED_OFF = "called off", "Called off"

    AT_HAND = {"shelved": (False,)}

    kind = models.CharField(max_length=10, choices=[(each.value, each.value) for each in TrackKind])
    name = models.CharField(max_length=LONGEST_NAME)
    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="+")
    lasting = models.BooleanField(default=False, help_text="It runs on from job to job.")
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    shelved = models.BooleanField(default=False, help_text="Its job, or its ghost’s encounter, is over.")

    difficulty = models.PositiveSmallIntegerField(default=0)
    marks = models.PositiveSmallIntegerField(default=0)
    marks_needed = models.PositiveSmallIntegerField(default=0)
    trouble = models.PositiveSmallIntegerField(default=0)
    trouble_limit = models.PositiveSmallIntegerField(default=1)
    approaches: tuple[Approach, ...] = value_field(tuple[Approach, ...], default=tuple)
    stakes: Stakes = value_field(Stakes, default=Stakes)

    lap = models.PositiveIntegerField(default=1, help_text="In each, every Star has a go or passes.")
    been: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)
    sitting_out: tuple[UUID, ...] = value_field(tuple[UUID, ...], default=tuple)

    # For a deadline that the clock marks, in minutes.
    every = models.PositiveIntegerField(default=0)
    due = models.PositiveBigIntegerField(null=True, blank=True)

    # For laying a ghost to rest. Hits give it trouble even before anyone has begun.
    ghost = models.UUIDField(null=True, blank=True)
    encounter = models.UUIDField(null=True, blank=True)
    hit_in_round = models.PositiveIntegerField(default=0)
    begun = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name

    @property
    def running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def lost(self) -> bool:
        return self.state == self.State.LOST

    @property
    def is_rolled(self) -> bool:
        return self.kind != TrackKind.DEADLINE

    def claims(self, state: "table.State") -> Iterable[Claim]:
        if self.running:
            yield Claim(("track", self.ghost or fold(self.name)), "the same track under way twice")

    def visible_to(self, seat: "Seat") -> bool:
        return self.ghost is None or seat.table.get(Character, self.ghost).visible_to(seat)


class SceneMap(Chart):
    """Ground to explore, with no order of play."""

    AT_HAND = {"shelved": (False,)}

    scene = models.ForeignKey(Scene, models.DO_NOTHING, related_name="+")
    shown = models.BooleanField(default=False)
    shelved = models.BooleanField(default=False, help_text="Its adventure is closed.")

    def is_on_the_table(self, state: "State") -> bool:
        scene = state.get(Scene, self.scene_id)
        return self.shown and (scene.current or bool(scene.waiting))


class Marker(Tracked):
    """Where someone stands on a scene's map. A Star without one is still at the way in."""

    map = models.ForeignKey(SceneMap, models.DO_NOTHING, related_name="+")
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    at = models.CharField("space", max_length=4, blank=True, help_text="Empty while they are off the map.")

    def __str__(self) -> str:
        return "A token"
