"""Picking lines out of the log. SQL narrows the search; only the viewer's own reading decides it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.log import history
from campaigns.log.events import GhostContained, GhostLeaves
from campaigns.log.history import SeenEntry, SeenLine
from campaigns.log.wording import fold
from campaigns.members.seats import Seat
from campaigns.models import Adventure, Entry
from ghosts.models import Ghost
from journal.words import needles_in


def terms_in(query: str) -> list[str]:
    """Its words, folded. Words in quotation marks stay together."""
    folded = fold(query).replace("“", '"').replace("”", '"')
    found = (
        " ".join((phrase or word).split()) for phrase, word in re.findall(r'"([^"]*)"|([^\s"]+)', folded)
    )
    return list(dict.fromkeys(filter(None, found)))


def holds(text: str, terms: Collection[str]) -> bool:
    folded = " ".join(fold(text).split())
    return all(term in folded for term in terms)


def sees_off_a_ghost(line: SeenLine) -> bool:
    """Whether it says that one was dispelled, exorcised or destroyed."""
    return isinstance(line.event, GhostLeaves) and line.event.fate != Ghost.Fate.FLED


def of_kinds(kinds: Collection[str]) -> Q:
    return Q(*(Q(words__contains=f"#{kind}") for kind in kinds), _connector=Q.OR)


@dataclass(frozen=True)
class Filter:
    character: UUID | None = None
    kinds: Collection[str] = ()
    adventure: UUID | None = None
    terms: Collection[str] = ()

    def _needles(self) -> list[str]:
        return needles_in(self.terms) + ([self.character.hex] if self.character else [])

    def narrowed(self, seat: Seat) -> QuerySet[Entry]:
        entries = Entry.objects.filter(of_kinds(self.kinds), campaign=seat.campaign)
        if self.adventure:
            entries = entries.filter(adventure=self.adventure)
        for needle in self._needles():
            entries = entries.filter(words__contains=needle)
        return entries

    def passes(self, line: SeenLine) -> bool:
        return (
            (not self.kinds or line.kind in self.kinds)
            and (self.character is None or self.character in line.about)
            and (not self.terms or holds(line.text, self.terms))
        )

    def entries(self, seat: Seat, before: int | None = None) -> Iterator[SeenEntry]:
        """Newest first, from just below the entry numbered `before`."""
        entries = self.narrowed(seat)
        found = history.records(entries.filter(number__lt=before) if before else entries)
        return (entry for entry in history.seen(seat, found) if any(map(self.passes, entry.lines)))


def lines_of(seat: Seat, adventure: Adventure, kinds: Collection[str] = ()) -> Iterator[SeenLine]:
    """What happened during the adventure and was not undone, oldest first."""
    wanted = Filter(kinds=kinds, adventure=adventure.id)
    for entry in history.seen(seat, history.records(wanted.narrowed(seat), newest_first=False, batch=2000)):
        # A ghost that is only moved to the Grid belongs to the story of the job that caught it.
        only_moved = isinstance(entry.lines[0].event, GhostContained)
        if not (entry.undone or entry.is_reversal or only_moved):
            yield from filter(wanted.passes, entry.lines)
