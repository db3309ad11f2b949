"""Draws a face to fit some words: it has what they name, and nothing striking that they do not."""

import re
import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from faces.face import Face, Sort, slots


class KindOfPerson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    suits: dict[str, str]


class FaceWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    plain: dict[str, str]
    named: dict[str, dict[str, str]]
    kinds: tuple[KindOfPerson, ...] = ()


@cache
def vocabulary(sort: Sort) -> FaceWords:
    text = files("faces").joinpath("parts", "words.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text)[sort], FaceWords)


def _spaced(text: str) -> str:
    return f" {' '.join(re.findall(r'[a-z]+', text.casefold()))} "


def _first_said(phrases: dict[str, str], text: str) -> str | None:
    """The key whose phrase comes first in the text. Of two in one place, the longer counts."""
    said, found = _spaced(text), []
    for key, listed in phrases.items():
        for phrase in map(_spaced, filter(None, listed.split(","))):
            if (at := said.find(phrase)) >= 0 and not re.search(r" (no|without)( an?)?$", said[:at]):
                found.append((at, -len(phrase), key))
    return min(found)[2] if found else None


def named_in(sort: Sort, text: str) -> dict[str, str]:
    """The parts that the text names, by slot."""
    named = {}
    for slot, parts in slots(sort).items():
        words = vocabulary(sort).named.get(slot, {})
        phrases = {name: f"{part.says},{words.get(name, '')}" for name, part in parts.items()}
        if name := _first_said(phrases, text):
            named[slot] = name
    return named


def fitted(sort: Sort, text: str, seed: str) -> Face:
    """Give it only words that anyone who sees the face may know."""
    words = vocabulary(sort)
    allowed = dict(words.plain)
    if words.kinds:
        kind = _first_said({str(place): each.words for place, each in enumerate(words.kinds)}, text)
        allowed |= words.kinds[int(kind or -1)].suits
    allowed |= named_in(sort, text)
    return Face.among(sort, seed, {slot: names.split() for slot, names in allowed.items()})


def refitted(face: Face, before: str, after: str) -> Face:
    """Only the parts of which the words now say something different are drawn again."""
    was, now = named_in(face.sort, before), named_in(face.sort, after)
    fresh = fitted(face.sort, after, face.code).chosen
    kept = {slot: name for slot, name in face.chosen.items() if was.get(slot) == now.get(slot)}
    if was.get("body") != now.get("body") and "neck" not in now:
        kept.pop("neck", None)
    return Face(face.sort, tuple((fresh | kept).values()))
