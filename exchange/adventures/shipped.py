"""The adventures that come with Firehouse. Each is an adventure file like any other."""

import io
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.models import Adventure, Campaign, Picture
from exchange.adventures import reading
from exchange.adventures.commands import import_adventure
from exchange.adventures.reading import Manuscript
from exchange.adventures.stat_blocks import Catalogues
from exchange.adventures.writing import TEXT
from exchange.sources import Document
from rules.refusal import Refusal

FOLDER = Path(__file__).parent / "content"


@dataclass(frozen=True)
class ReadyMade:
    slug: str
    title: str
    pitch: str
    suits: str
    teaches: bool = False

    def read(self, catalogues: Catalogues) -> Manuscript:
        folder = FOLDER / self.slug
        pictures = {each.name: each.read_bytes() for each in folder.iterdir()}
        return reading.read(Document(pictures.pop(TEXT).decode(), pictures), catalogues, _as_it_is)


FIRST_JOB = ReadyMade(
    "first-job",
    "The Odd Sock",
    "Something in the launderette is taking one of each. It teaches the game and the app as you play.",
    "Under an hour, for a table that has never played",
    teaches=True,
)
STARLITE = ReadyMade(
    "starlite",
    "Last Dance at the Starlite",
    "A haunted roller rink reopens at nine tonight, and three hundred tickets are sold.",
    "One game night, for three to five new Stars",
)
DEMON = ReadyMade(
    "efficiency-drive",
    "The Efficiency Drive",
    "The biscuit works has hired a consultant. Output is up, and nobody has blinked since Tuesday.",
    "One game night with a demon, for four or five seasoned Stars",
)
READY_MADE = {each.slug: each for each in (FIRST_JOB, STARLITE, DEMON)}


def ready_made(taken: Collection[str] = ()) -> list[ReadyMade]:
    """In the order to play them, less those whose titles are taken."""
    return [each for each in READY_MADE.values() if each.title not in taken]


def on_offer(campaign: Campaign) -> list[ReadyMade]:
    return ready_made(set(Adventure.objects.filter(campaign=campaign).values_list("title", flat=True)))


@command("add_shipped_adventure")
def add_shipped_adventure(game: Game, slug: str = STARLITE.slug) -> object:
    if slug not in READY_MADE:
        raise Gone
    if READY_MADE[slug] not in ready_made({each.title for each in game.all(Adventure)}):
        raise Refusal(f"{READY_MADE[slug].title} is already in the case files.")
    return import_adventure.play(game, READY_MADE[slug].read(Catalogues.of(game.campaign)))


def _as_it_is(name: str, data: bytes, longest_side: int) -> Picture:
    """The shipped pictures are small WebP already."""
    from PIL import Image

    with Image.open(io.BytesIO(data)) as picture:
        return Picture(data=data, width=picture.width, height=picture.height)
