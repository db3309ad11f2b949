"""The log keeps a message that was taken back, but an archive does not carry its words."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

import msgspec

from adventures.models import Spotlight
from adventures.talk.commands import spotlights_of
from campaigns.engine.recording import search_words
from campaigns.log.events import Kind
from campaigns.log.history import TAKEN_BACK, is_a_message
from campaigns.log.wording import GHOSTMASTER_ONLY, Line
from campaigns.models import Entry
from exchange.archive.layout import ArchiveTable

_MESSAGE = Line(Kind.TALK, ("A message that was taken back.",), (GHOSTMASTER_ONLY,))


class _Row(msgspec.Struct):
    id: UUID


class TakenBack:
    def __init__(self, campaign: UUID) -> None:
        self.instead: dict[UUID, dict[str, Any]] = {}
        reversals = Entry.objects.filter(campaign=campaign, undoes__isnull=False).select_related("undoes")
        for reversal in reversals.iterator():
            if (message := reversal.undoes) and is_a_message(message.lines):
                self.instead |= {each: {"text": ""} for each in spotlights_of(message.changes)}
                self._reword(message, (_MESSAGE,))
                # An earlier release's undo said an Extra's words again.
                self._reword(reversal, (TAKEN_BACK,) if message.undoable else reversal.lines)

    def _reword(self, entry: Entry, lines: tuple[Line, ...]) -> None:
        """Neither entry can be undone, so nothing needs the changes that quote the words."""
        changes = [each for each in entry.changes if each.model != Spotlight._meta.label_lower]
        self.instead[entry.id] = {"lines": lines, "words": search_words(lines), "changes": changes}

    def cut_from(self, table: ArchiveTable, lines: Iterator[bytes]) -> Iterator[bytes]:
        is_touched = self.instead and table.model in (Entry, Spotlight)
        return map(self._cut, lines) if is_touched else lines

    def _cut(self, line: bytes) -> bytes:
        if values := self.instead.get(msgspec.json.decode(line, type=_Row).id):
            return msgspec.json.encode(msgspec.json.decode(line) | values) + b"\n"
        return line
