"""Gives every row of an archive a new id, so that a campaign can arrive where it already is."""

import re
import secrets
from collections.abc import Iterator
from uuid import UUID

from django.db import models

# Ids also live inside JSON values, secret keys and search words, with and without their dashes.
_ID = re.compile(rb"[0-9a-f]{8}(?:[0-9a-f]{24}|(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")
_TAIL = 12


def ids_in(line: bytes) -> Iterator[UUID]:
    return (UUID(found.decode()) for found in _ID.findall(line))


class Renaming:
    """Only the last twelve digits change, so whatever is sorted by id stays in order."""

    def __init__(self) -> None:
        self._mask = secrets.randbits(4 * _TAIL) | 1
        self._models: dict[int, type[models.Model]] = {}

    def __len__(self) -> int:
        return len(self._models)

    def add(self, old: UUID, model: type[models.Model]) -> None:
        self._models[old.int] = model

    def swap(self, id_: UUID) -> UUID:
        """The new id for an old one, or the old for a new."""
        return UUID(int=id_.int ^ self._mask)

    def holds(self, new: UUID, model: type[models.Model]) -> bool:
        found = self._models.get(new.int ^ self._mask)
        return found is not None and issubclass(found, model)

    def apply(self, line: bytes) -> bytes:
        return _ID.sub(self._renamed, line)

    def _renamed(self, found: re.Match[bytes]) -> bytes:
        text = found[0]
        old = int(text.replace(b"-", b""), 16)
        if old not in self._models:
            return text
        return text[:-_TAIL] + b"%012x" % ((old ^ self._mask) % 16**_TAIL)
