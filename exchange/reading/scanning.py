"""Finding the labels in typed text, line by line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from .drafts import DraftField
from .errors import Unreadable
from .labels import LONG_TEXTS, NUMBERS, SHORT_TEXTS, SPELLINGS, field_labelled
from .limits import MAX_FIELDS, MAX_LINES
from .text import DOTS, VERBATIM, even

_ALL_SPELLINGS = sorted((s for spellings in SPELLINGS.values() for s in spellings), key=len, reverse=True)
_LABEL = re.compile(
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))"
    rf"(?P<label>(?ai:{'|'.join(_ALL_SPELLINGS).replace(' ', '[ _-]{0,3}')}))(?![^\W\d])"
    r"(?:[ \t]*+(?P<mark>[:=：])|[ ]*+(?P<weak>\t|[-–—][ ]|\.{2,}+))?[ \t]*+"
)
_BARE_VALUE = re.compile(r"[-+]?\d")
_BARE_TOUCH = re.compile(r"(?:nothing|none|stun|slime)\b", re.IGNORECASE)
_SENTENCE_GOES_ON = re.compile(r"\d++[ ][a-z]{2}")
_RULE = re.compile(r"(?:[-=_*~#+—–─═][ ]?+){3,}+")
_LONG_RULE = re.compile(r"([-=_—─]{8,}+)")
_MARKUP = re.compile(
    r"\*\*|__|`|\[/?(?:[biu*]|color|size|font|quote|code|list|center|spoiler)(?:=[^\[\]]{0,40})?\]", re.I
)
_ITALICS = re.compile(r"(?<![\w*])([*_])(\w[^*_]{0,80}+)\1(?![\w*])")
_MARGIN = re.compile(r"[ \t>]*+(?:(?P<heading>\#{1,6}[ ])|[-*+–][ \t]|[•◦▪·]|\d{1,2}[.)][ ])?[ \t]*+")
_GAPS = ("  ", "\t", "| ", *(f"{dot} " for dot in DOTS))
_RUN_TOGETHER = 4  # different fields on a line that must once have been several


@dataclass(frozen=True)
class ScannedLine:
    """A line's text up to its first label, then its labelled fields."""

    place: str
    form: Literal["text", "heading", "blank", "rule", "verbatim"]
    text: str = ""
    entries: tuple[DraftField, ...] = ()
    indented: bool = False


def scan(text: str) -> Iterator[ScannedLine]:
    open_field = None
    for count, (place, raw) in enumerate(_pieces(text)):
        if count == MAX_LINES:
            raise Unreadable.at(place, f"one import may have at most {MAX_LINES:,} lines.")
        line = _line(place, raw, open_field)
        if line.entries:
            open_field = line.entries[-1].field
        elif line.form in ("blank", "rule"):
            open_field = None
        yield line


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    for number, raw in enumerate(text.split("\n"), 1):
        place = f"Line {number}"
        if raw.lstrip().startswith(VERBATIM):
            yield place, raw
            continue
        for line in even(raw).split("\n"):
            # A card that lost its line breaks still has its rules.
            pieces = [piece for piece in _LONG_RULE.split(line) if piece.strip()]
            yield from ((place, piece) for piece in pieces or [""])


def _line(place: str, raw: str, open_field: str | None) -> ScannedLine:
    if raw.lstrip().startswith(VERBATIM):
        return ScannedLine(place, "verbatim", raw.lstrip()[1:].removeprefix(" "))
    if _RULE.fullmatch(raw.strip(" \t>")):
        return ScannedLine(place, "rule")
    plain = _ITALICS.sub(r"\2", _MARKUP.sub("", raw)).rstrip()
    margin = _MARGIN.match(plain)
    assert margin  # every part of it is optional
    text = plain[margin.end() :]
    if not text:
        return ScannedLine(place, "blank")
    lead, entries = _split(place, text, open_field)
    return ScannedLine(place, "heading" if margin["heading"] else "text", lead, entries, bool(margin.end()))


def _split(place: str, text: str, open_field: str | None) -> tuple[str, tuple[DraftField, ...]]:
    candidates = list(islice(filter(_may_be_label, _LABEL.finditer(text)), MAX_FIELDS + 1))
    if len(candidates) > MAX_FIELDS:
        raise Unreadable.at(place, f"one record has more than {MAX_FIELDS:,} fields.")
    run_together = len({_field(found) for found in candidates}) >= _RUN_TOGETHER
    labels: list[re.Match[str]] = []
    for found in candidates:
        if _is_label(found, labels, open_field, run_together):
            labels.append(found)
    edges = [found.start() for found in labels] + [len(text)]
    entries = tuple(
        DraftField(_field(found), found["label"], _value(text, found.end(), end), place, run_together)
        for found, end in zip(labels, edges[1:], strict=True)
    )
    return _value(text, 0, edges[0]), entries


def _value(text: str, start: int, end: int) -> str:
    """What parts two fields on a line belongs to neither."""
    return text[start:end].rstrip(f" \t,;|({DOTS}") if end < len(text) else text[start:]


def _field(found: re.Match[str]) -> str:
    return field_labelled(found["label"]) or "aside"


def _stands_apart(found: re.Match[str]) -> bool:
    return not found.start() or found.string.endswith(_GAPS, 0, found.start())


def _may_be_label(found: re.Match[str]) -> bool:
    if found.string.endswith(("“", "‘", ' "'), 0, found.start()):
        return False
    return bool(found["mark"]) or _stands_apart(found) or _has_bare_value(found)


def _has_bare_value(found: re.Match[str]) -> bool:
    if _field(found) == "touch":
        return bool(_BARE_TOUCH.match(found.string, found.end()))
    return _field(found) in NUMBERS and bool(_BARE_VALUE.match(found.string, found.end()))


def _is_label(
    found: re.Match[str], before: list[re.Match[str]], open_field: str | None, crowded: bool
) -> bool:
    """Tell a label from the same word in a sentence: `its one goal: revenge`, `it had Power 9`."""
    within = _field(before[-1]) if before else open_field
    in_prose = within in LONG_TEXTS or (within in SHORT_TEXTS and bool(before))
    cased_as_label = found["label"][0].isupper() or (before[0]["label"].islower() if before else crowded)
    if found["mark"]:
        return _stands_apart(found) or cased_as_label or (bool(before) and not in_prose)
    if _has_bare_value(found):
        if in_prose:
            in_sentence = within in LONG_TEXTS and _SENTENCE_GOES_ON.match(found.string, found.end())
            return not in_sentence and (_stands_apart(found) or (crowded and cased_as_label))
        return _stands_apart(found) or cased_as_label or bool(before)
    if found["weak"] or (found.end() == len(found.string) and not found.start()):
        return cased_as_label or not in_prose
    return _field(found) in SHORT_TEXTS and within is not None and within not in LONG_TEXTS
