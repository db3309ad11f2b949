"""Reading a field that holds one value."""

import json
import re
from collections.abc import Mapping
from typing import TypeVar

from .drafts import Draft, DraftField
from .errors import quote
from .limits import MAX_LONG_TEXT, MAX_NAME, MAX_SHORT_TEXT, MAX_SLAVES, MAX_TRAIT
from .records import Touch
from .text import DOTS, JSON_STRING, comparable

T = TypeVar("T")

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
CLASSES = {
    prefix + spelling: number
    for number, numeral in enumerate(NUMERALS, 1)
    for spelling in (numeral.lower(), str(number))
    for prefix in ("", "class")
}
TOUCHES: dict[str, Touch] = {
    "nothing": "nothing",
    "none": "nothing",
    "noeffect": "nothing",
    "stun": "stun",
    "stuns": "stun",
    "stunned": "stun",
    "slimed": "slime",
    "slime": "slime",
    "slimes": "slime",
}
ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x", "forgood"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)

_BLANKS = frozenset({"", "-", "--", "–", "—", "?", "??", "#", "n/a", "na", "null", "tbd"})
_NUMBER = re.compile(
    r"""['"“‘]?\+?(?P<whole>\d{1,9}+)(?:[.,]0{1,2}(?!\d))?+(?:e\+00)?+
    (?:[ ]?(?:dice|die|d6|d|points|pts)\b)?+['"”’]?
    (?:[ ]*+/[ ]*+(?P<current>\d{1,9}+)(?:d6|d)?+)?+(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
# A spreadsheet turns “3/2” into “3-Feb”.
_MORE_NUMBER = re.compile(
    r"[ \t]*+(?:[-–—+.,/:*']|or|to)?[ ]*+\d|[%+½]|-(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b",
    re.IGNORECASE,
)
_WITH_A_REMARK = re.compile(r"(?:\d[ (:=-]++)?(\w++) ?[(),;:–—-](.*)", re.DOTALL)


def is_blank(text: str) -> bool:
    return text.strip().casefold() in _BLANKS


def take_number(draft: Draft, field: str, most: int = MAX_TRAIT) -> tuple[int | None, DraftField | None]:
    """The number, and whatever is written after it, such as Talents or abilities."""
    entry = _take_one(draft, field)
    if entry is None or is_blank(entry.text):
        return None, None
    text = entry.text.strip()
    found = _NUMBER.match(text)
    if not found or _MORE_NUMBER.match(text, found.end()) or int(found["whole"]) > most:
        raise entry.refusal(f"{entry.label} must be one whole number from 0 to {most}, not {quote(text)}.")
    if found["current"] and int(found["current"]) != int(found["whole"]):
        reason = f"is read as normally {found['whole']}, and the current value is not imported"
        draft.set_aside(entry.place, f"{entry.label}: {found[0]}", reason)
    rest = text[found.end() :].lstrip(f" \t\n,;:.|/-–—){DOTS}").rstrip()
    return int(found["whole"]), DraftField(
        field, entry.label, rest, entry.place, entry.run_together
    ) if rest else None


def take_choice(draft: Draft, field: str, choices: Mapping[str, T], expected: str) -> T | None:
    entry = _take_one(draft, field)
    if entry is None or is_blank(entry.text):
        return None
    choice = choices.get(comparable(entry.text))
    if choice is not None:
        return choice
    found = _WITH_A_REMARK.fullmatch(entry.text)
    if found and found[1].lower() in choices and choices.keys().isdisjoint(map(comparable, found[2].split())):
        draft.set_aside(entry.place, str(entry), f"is read as {quote(found[1])}, but says more")
        return choices[found[1].lower()]
    draft.set_aside(entry.place, str(entry), f"is not {expected}")
    return None


def take_name(draft: Draft) -> str | None:
    entry = _take_one(draft, "name")
    if entry and len(entry.text) > MAX_NAME:
        raise entry.refusal(f"the name {quote(entry.text)} is longer than {MAX_NAME} characters.")
    return entry.text if entry and entry.text else None


def take_short_text(draft: Draft, field: str, longest: int = MAX_SHORT_TEXT) -> str | None:
    entries = draft.take(field)
    kept = "" if entries else None
    for entry in entries:
        if len(entry.text) > longest:
            draft.set_aside(entry.place, str(entry), f"is longer than {longest} characters")
        elif not kept:
            kept = entry.text
        elif entry.text not in ("", kept):
            draft.set_aside(entry.place, str(entry), "is the second of its kind")
    return kept


def take_history(draft: Draft) -> str | None:
    entries = draft.take("history")
    history = "\n".join(entry.text for entry in entries if entry.text)
    if len(history) > MAX_LONG_TEXT:
        raise entries[0].refusal(f"the history is longer than {MAX_LONG_TEXT:,} characters.")
    return history if entries else None


def take_slaves(draft: Draft) -> tuple[str, ...]:
    names: list[str] = []
    for entry in draft.take("slaves"):
        for line in entry.text.split("\n"):
            if re.fullmatch(JSON_STRING, line):
                names.append(json.loads(line, strict=False))
            elif comparable(line) != "none":
                names += (name.strip() for name in re.split(f"[,;{DOTS}]", line) if not is_blank(name))
            if len(names) > MAX_SLAVES or not all(0 < len(name) <= MAX_NAME for name in names):
                raise entry.refusal(
                    f"list up to {MAX_SLAVES} slaves, with names of up to {MAX_NAME} characters."
                )
    return tuple(names)


def _take_one(draft: Draft, field: str) -> DraftField | None:
    given = [entry for entry in draft.take(field) if entry.text]
    for again in given[1:]:
        if again.text != given[0].text:
            raise again.refusal(
                f"{again.label} is given twice, as {quote(given[0].text)} and {quote(again.text)}. "
                "Remove one, or put a line of dashes between two characters."
            )
    return given[0] if given else None
