"""Cuts a file into its parts by their headings, and keeps each line's number for the messages."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from exchange.reading import Unreadable
from exchange.reading.errors import quote
from exchange.reading.text import comparable, even

MOST_PARTS = 2000
MOST_LINES = 500_000
LONGEST_NAME = 80
NAMED = ("scene", "aside", "extra", "ghost", "handout", "page", "encounter")
_UNNAMED = {"briefing": "briefing", "notes": "notes", "gmnotes": "notes", "ghostmastersnotes": "notes"}
_GROUPS = {"cast", "thecast", *(f"{kind}s" for kind in NAMED)}
_HEADING = re.compile(r" {0,3}(?P<level>#{1,6})(?: +(?P<words>.*)|(?P<tight>\w+ ?:.*))")
_KIND = re.compile(r"(?P<kind>[a-z]+)(?: \d{1,3})? ?[:：](?P<name>.*)", re.IGNORECASE)
_MAP = re.compile(r" {0,3}(?:`{3,}|~{3,}) ?map", re.IGNORECASE)
_FIELD = re.compile(
    r"(?:[-*+] )?[*_]{0,2}(?P<label>[A-Za-z][A-Za-z ]{1,15})[*_]{0,2}[:：](?:\*\*|__)?(?P<value>.*)"
)
# The labels that a part of prose may open with.
_OPENING = {"client", "place", "fee", "picture", "ghost", "ghosts", "extra", "extras"}


class NumberedLine(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    def refusal(self, cause: str) -> Unreadable:
        return Unreadable.at(self.place, cause)

    @property
    def labelled(self) -> tuple[str, str]:
        """`Fee: 500` is ("fee", "500"). Any other line has no label."""
        found = _FIELD.fullmatch(even(self.text[:20]) + self.text[20:])
        return (" ".join(found["label"].lower().split()), found["value"].strip()) if found else ("", "")


@dataclass
class Section:
    kind: str
    name: str
    heading: NumberedLine
    lines: list[NumberedLine] = field(default_factory=list)
    # From the opening fence, without the closing one.
    chart: list[NumberedLine] = field(default_factory=list)

    def take(self, labels: Collection[str]) -> list[tuple[str, NumberedLine]]:
        """Removes the labelled lines that it opens with, and gives each label with its value."""
        taken, used = [], 0
        for line in self.lines:
            label, value = line.labelled
            if label in labels:
                taken.append((label, NumberedLine(line.number, value)))
            elif line.text.strip():
                break
            used += 1
        del self.lines[:used]
        return taken

    @property
    def text(self) -> str:
        return "\n".join(_unescaped(line.text) for line in self.lines).strip("\n").rstrip()


def escaped(text: str) -> str:
    """With a backslash before each line that would be taken for part of the file's structure."""
    lines = re.split(r"\r\n?|\n", text)
    return "\n".join(f"\\{line}" if _is_structure(line.lstrip("\\")) else line for line in lines)


def _unescaped(text: str) -> str:
    return text[1:] if text.startswith("\\") and _is_structure(text.lstrip("\\")) else text


def _is_structure(text: str) -> bool:
    return bool(
        _heading(text) or _MAP.fullmatch(text.strip()) or NumberedLine(0, text).labelled[0] in _OPENING
    )


def _heading(text: str) -> tuple[str, str] | None:
    """Its kind, which is empty if it states none, and its name."""
    found = _HEADING.fullmatch(even(text).replace("\t", " ").rstrip()) if "#" in text[:5] else None
    if found is None:
        return None
    words = (found["words"] or found["tight"]).strip()
    if words.rstrip("#").endswith(" "):
        words = words.rstrip("#").rstrip()
    if words.startswith("**"):
        words = words.replace("**", "")
    if (named := _KIND.fullmatch(words)) and named["kind"].lower() in NAMED:
        return named["kind"].lower(), named["name"].strip()
    if len(found["level"]) > 2 or found["tight"]:
        return None
    return _UNNAMED.get(comparable(words), ""), words


def parts(text: str, warnings: list[str]) -> list[Section]:
    """The first is the adventure itself, under its title."""
    if text.count("\n") > MOST_LINES:
        raise Unreadable(f"An adventure file may have at most {MOST_LINES:,} lines.")
    lines = (NumberedLine(number, each) for number, each in enumerate(text.split("\n"), 1))
    found = [_title(lines)]
    for line in lines:
        if _MAP.fullmatch(line.text.strip()):
            _read_chart(found[-1], line, lines)
        elif heading := _heading(line.text):
            if len(found) > MOST_PARTS:
                raise line.refusal(f"an adventure has at most {MOST_PARTS:,} parts.")
            found.append(_part(*heading, line))
        else:
            found[-1].lines.append(line)
    kept = [each for each in found if each.kind or each.text or comparable(each.name) not in _GROUPS]
    for part in (each for each in kept if not each.kind):
        part.kind = "scene"
        if odd := _KIND.fullmatch(part.name):
            warnings.append(
                f"{part.heading.place}: {quote(odd['kind'])} is no kind of part, so this is a scene."
            )
    return kept


def _title(lines: Iterator[NumberedLine]) -> Section:
    first = next((line for line in lines if line.text.strip()), None)
    if first is None:
        raise Unreadable("There is nothing to import: the text is empty.")
    marked = re.fullmatch(r"#(?!#)(.*)", even(first.text).strip())
    if marked is None:
        raise first.refusal("an adventure begins with its title, such as “# The Haunted Launderette”.")
    return _part("adventure", marked[1].strip(), first)


def _part(kind: str, name: str, heading: NumberedLine) -> Section:
    if not name:
        raise heading.refusal("this heading needs a name.")
    if len(name) > LONGEST_NAME:
        raise heading.refusal(f"the name {quote(name)} is longer than {LONGEST_NAME} characters.")
    return Section(kind, name, heading)


def _read_chart(part: Section, fence: NumberedLine, lines: Iterator[NumberedLine]) -> None:
    if part.kind not in ("scene", "aside", "encounter", ""):
        raise fence.refusal("only a scene or an encounter has a map.")
    if part.chart:
        raise fence.refusal(f"{quote(part.name)} already has a map, on line {part.chart[0].number}.")
    part.chart.append(fence)
    closing = fence.text.strip()[:3]
    for line in lines:
        if line.text.strip().startswith(closing) and not line.text.strip().strip(closing):
            return
        if _KIND.match(line.text.lstrip("# ")) and line.text.startswith("#"):
            break
        part.chart.append(line)
    raise fence.refusal(f"this map is never closed. End it with a line of {closing}.")
