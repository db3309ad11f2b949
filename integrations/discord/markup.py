"""Discord's Markdown. Only Firehouse writes bold and code, so nothing typed passes for a result."""

import re
import textwrap
from collections.abc import Iterable, Iterator

import msgspec

from rules.dice import Roll

LONGEST_POST = 4000
HEAVIEST_POST = 8000
# Short enough to fit a post even when every character is escaped, or takes four bytes.
LONGEST_LINE = 1500
MOST_DICE_DRAWN = 30
_MARKS = re.compile(r"[\\*_~`|<>\[\]#@]|^[-+]|(?<=\d)\.(?= )|:(?=\S)")
_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\u202a-\u202e\u2066-\u2069]")


def length(text: str) -> int:
    """By the stricter way of counting, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def weight(value: object) -> int:
    """In bytes, as it is sent."""
    return len(msgspec.json.encode(value))


def literal(text: str) -> list[str]:
    """Reads as it was typed, on one line unless it is very long."""
    flat = " ".join(_UNSEEN.sub("", text).split())
    return [_MARKS.sub(r"\\\g<0>", line) for line in textwrap.wrap(flat, LONGEST_LINE)]


def phrase(text: str) -> str:
    return "".join(literal(text)[:1])


def quoted(text: str) -> list[str]:
    return [f"> {piece}" for line in text.splitlines() for piece in literal(line)]


def dice(roll: Roll) -> str:
    faces = ["👻" if roll.ghost and not place else f"`{face}`" for place, face in enumerate(roll.faces)]
    rest = f" and {len(faces) - MOST_DICE_DRAWN} more" if len(faces) > MOST_DICE_DRAWN else ""
    return f"🎲 {' '.join(faces[:MOST_DICE_DRAWN])}{rest} = **{roll.total}**"


def pages(lines: Iterable[str]) -> Iterator[str]:
    page = ""
    for line in lines:
        longer = f"{page}\n{line}" if page else line
        if page and (length(longer) > LONGEST_POST or weight(longer) > HEAVIEST_POST):
            yield page
            longer = line
        page = longer
    if page:
        yield page
