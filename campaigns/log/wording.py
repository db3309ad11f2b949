"""Sentences with secrets in them, stored whole and cut to size for each reader."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Protocol
from uuid import UUID

from msgspec import Struct

from campaigns.log.events import AnyEvent, Kind
from rules.dice import Outcome, Roll

# A key names a secret. Players know the keys that are revealed now; this one never is.
GHOSTMASTER_ONLY = "ghostmaster"
Knows = Callable[[str], bool]
# Letters that Unicode does not take apart.
FUSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
_ASIDE = re.compile(r"(?: to rest)? ?\((.+)\)", re.DOTALL)


def whisper_key(members: Iterable[UUID]) -> str:
    """Known to just these members, and to the Ghostmaster."""
    return "members:" + ",".join(sorted(member.hex for member in members))


class Secret(Struct, frozen=True, omit_defaults=True):
    needs: str
    text: "Wording"
    otherwise: "Wording" = ()


Wording = tuple[str | Secret, ...]


class Mentionable(Protocol):
    @property
    def id(self) -> UUID: ...

    @property
    def presence_key(self) -> str:
        """What a player must know to know that this exists; empty if everyone does."""

    def mention(self) -> Wording: ...


Piece = str | Secret | Wording | Mentionable


def word(*pieces: Piece) -> Wording:
    parts: list[str | Secret] = []
    for piece in pieces:
        if isinstance(piece, str | Secret):
            parts.append(piece)
        else:
            parts.extend(piece if isinstance(piece, tuple) else piece.mention())
    return tuple(part for part in parts if part)


def secret(needs: str, *pieces: Piece, otherwise: Piece = "") -> Wording:
    return (Secret(needs, word(*pieces), word(otherwise)),) if needs else word(*pieces)


def read(wording: Wording, knows: Knows) -> str:
    return "".join(
        part if isinstance(part, str) else read(part.text if knows(part.needs) else part.otherwise, knows)
        for part in wording
    )


def in_full(wording: Wording) -> str:
    return read(wording, lambda key: True)


def every_reading(wording: Wording) -> Iterator[str]:
    for part in wording:
        if isinstance(part, str):
            yield part
        else:
            yield from every_reading(part.text + part.otherwise)


def fold(text: str) -> str:
    """Text without case or accents, for searching."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    if letters.isascii():
        return letters
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(FUSED)


class Throw(Struct, frozen=True, omit_defaults=True):
    """A roll as the log keeps it."""

    roller: UUID
    roll: Roll
    outcome: Outcome | None = None
    by_ghost: bool = False
    typed: bool = False


class Line(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    text: Wording
    needs: tuple[str, ...] = ()
    about: tuple[UUID, ...] = ()
    throw: Throw | None = None
    event: AnyEvent | None = None

    @property
    def doing(self) -> str:
        """What a roll was said to be for. Every release keeps it as a bracketed piece before the total."""
        pieces = (piece for piece in self.text[1:] if self.throw and isinstance(piece, str))
        asides = map(_ASIDE.fullmatch, takewhile(lambda piece: not piece.startswith(": "), pieces))
        return next((aside[1] for aside in asides if aside), "")
