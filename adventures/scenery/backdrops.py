"""The backdrops, and which of them some words and an hour call up."""

import re
import tomllib
import unicodedata
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Self

import msgspec

from rules.time import DAY, HOUR

_CLAUSE_ENDS = re.compile(r"[,:;.]|\s(?:at|in|on|by|near|under|behind|[-–—])\s")


class Light(StrEnum):
    DAWN = "dawn"
    DAY = "day"
    DUSK = "dusk"
    NIGHT = "night"

    @classmethod
    def at(cls, clock: int) -> Self:
        hour = clock % DAY // HOUR
        return cls(
            "dawn" if 5 <= hour < 8 else "day" if 8 <= hour < 18 else "dusk" if 18 <= hour < 20 else "night"
        )


class Backdrop(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    words: str
    sounds: str
    art: str
    # Words that count only where the job's own place calls up nothing.
    vague_words: str = ""
    outdoors: bool = False
    windowless: bool = False


def read_art(name: str) -> dict[str, Any]:
    return tomllib.loads(
        files("adventures.scenery").joinpath("art", f"{name}.toml").read_text(encoding="utf-8")
    )


@cache
def every() -> dict[str, Backdrop]:
    return msgspec.convert(read_art("backdrops"), dict[str, Backdrop])


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


@cache
def _by_phrase(vaguely: bool) -> dict[tuple[str, ...], str]:
    lists = {name: each.vague_words if vaguely else each.words for name, each in every().items()}
    return {tuple(_words(phrase)): name for name, phrases in lists.items() for phrase in phrases.split(",")}


@lru_cache(maxsize=256)
def called_up_by(text: str, *, vaguely: bool = False) -> str | None:
    """The first clause to name a place decides, by its last noun: a “hotel kitchen” is a kitchen."""
    for clause in _CLAUSE_ENDS.split(text.casefold()):
        words = _words(clause)
        for end in range(len(words), 0, -1):
            for start in range(max(end - 3, 0), end):
                if found := _by_phrase(vaguely).get(tuple(words[start:end])):
                    return found
    return None
