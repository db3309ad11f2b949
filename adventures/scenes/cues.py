"""What a scene's text asks for. Each cue becomes a control, and its key says which was pressed."""

from dataclasses import dataclass
from typing import TypeVar

from django.utils.safestring import SafeString

from adventures.scenes.written_rolls import RollTerms


@dataclass(frozen=True)
class Cue:
    # Follows from the words, so a button drawn before an edit never does something else after it.
    key: str


@dataclass(frozen=True)
class Passage(Cue):
    """To read aloud."""

    markdown: str


@dataclass(frozen=True)
class WrittenClue(Cue):
    """A clue as written. Giving it makes a Clue."""

    text: str


@dataclass(frozen=True)
class Breakage(Cue):
    what: str
    cost: int


@dataclass(frozen=True)
class Showdown(Cue):
    """A prepared encounter, or the ghosts for a new one."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class WrittenRoll(Cue):
    words: str
    terms: RollTerms


@dataclass(frozen=True)
class Answers(Cue):
    """The place for the answers to the roll with this key."""


@dataclass(frozen=True)
class Link(Cue):
    name: str
    words: str


Wanted = TypeVar("Wanted", bound=Cue)


@dataclass(frozen=True)
class Marked:
    """A text as safe HTML, with cues where its controls go."""

    pieces: tuple[SafeString | Cue, ...]

    def all(self, kind: type[Wanted]) -> list[Wanted]:
        return [piece for piece in self.pieces if isinstance(piece, kind)]
