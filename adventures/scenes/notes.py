"""An adventure's notes, cut into scenes at their headings.

The notes themselves are left as they are, so that the log entries which wrote them can still be undone.
Each scene remembers the part that it was cut from, and pages show the notes without those parts.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from typing import Any

from adventures.models import LONGEST_TITLE, MOST_SCENES, NUMBERING
from campaigns.web import prose
from journal import markdown


@dataclass(frozen=True)
class NotesSection:
    """What comes before the first heading has no title."""

    source: str
    title: str = ""
    body: str = ""

    @property
    def digest(self) -> str:
        return blake2b(self.source.encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=64)
def parts(notes: str) -> tuple[NotesSection, ...]:
    try:
        tokens = prose.parse(notes)
    except prose.TooIntricate:
        return (NotesSection(notes),)
    lines = notes.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    headings = [
        (opening.tag, opening.map, words.content)
        for opening, words in pairwise(tokens)
        if opening.type == "heading_open" and opening.level == 0 and opening.map
    ]
    levels = Counter(tag for tag, _, _ in headings)
    if len(levels) > 1 and headings[0][0] == min(levels) and levels[min(levels)] == 1:
        del levels[min(levels)]  # One heading over all the rest is the adventure's own title.
    cuts = [(span, words) for tag, span, words in headings if tag == min(levels)][:MOST_SCENES]
    starts = [*(span[0] for span, _ in cuts), len(lines)]
    found = [NotesSection("\n".join(lines[: starts[0]]).strip("\n"))]
    for ((start, below), words), end in zip(cuts, starts[1:], strict=True):
        source, title = "\n".join(lines[start:end]).strip("\n"), markdown.plain(f"# {words}") or "Untitled"
        # A heading that a title cannot hold whole stays in the text as well.
        whole = len(title) <= LONGEST_TITLE and "[" not in words
        body = "\n".join(lines[below:end]).strip("\n") if whole else source
        found.append(
            NotesSection(
                source, title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…", body
            )
        )
    return tuple(found)


def as_scenes(notes: str, already: Collection[str] = ()) -> Iterator[dict[str, Any]]:
    """Each new scene's fields. Among numbered headings, one without a number is for reference."""
    headed = [part for part in parts(notes) if part.title]
    numbered = sum(bool(NUMBERING.match(part.title)) for part in headed) > 1
    for part in headed:
        if part.digest not in already:
            aside = numbered and not NUMBERING.match(part.title)
            yield {"title": part.title, "body": part.body, "aside": aside, "cut_from": part.digest}


def remaining(notes: str, cut: Collection[str]) -> str:
    """The notes without the parts that are now scenes."""
    if not any(cut):
        return notes
    return "\n\n".join(part.source for part in parts(notes) if part.source and part.digest not in cut)
