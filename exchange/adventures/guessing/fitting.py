"""Divides and joins parts until they are within an adventure's limits, so that no module is too big."""

import re
from collections.abc import Iterator, Sequence

from adventures.models import LONGEST_BODY, MOST_SCENES
from exchange.adventures.album import MOST_IN_A_PART, PLACED
from exchange.adventures.guessing.lines import in_code
from exchange.adventures.outline import LONGEST_NAME, PAGES, SCENES, NumberedLine, Section
from journal.forms import LONGEST_PAGE


def length(lines: Sequence[NumberedLine]) -> int:
    """With room for a picture's name to grow."""
    return sum(len(line.text) + 1 + 16 * line.text.count("![") for line in lines)


def pictures_in(lines: Sequence[NumberedLine]) -> int:
    return sum(len(PLACED.findall(line.text)) for line in lines)


def fitted(parts: Sequence[Section], warnings: list[str]) -> list[Section]:
    found = [each for part in parts for each in _divided(part)]
    excess = sum(part.kind in SCENES for part in found) - MOST_SCENES
    if excess > 0:
        warnings.append(
            f"An adventure holds {MOST_SCENES} scenes, so the shortest are joined to their neighbours."
        )
    for longest in (LONGEST_BODY // share for share in (32, 16, 8, 4, 2, 1)):
        found, excess = _joined(found, excess, longest) if excess > 0 else (found, 0)
    if excess > 0:
        warnings.append(f"The last {excess:,} scenes do not fit, and are kept as secret pages.")
        for part in [each for each in found if each.kind in SCENES][MOST_SCENES:]:
            part.kind = "page"
    return found


def _joined(parts: list[Section], excess: int, longest: int) -> tuple[list[Section], int]:
    kept: list[Section] = []
    last = None
    for part in parts:
        if part.kind in SCENES and last and excess:
            both = [*last.lines, *map(part.heading.saying, ("", f"### {part.name}", "")), *part.lines]
            if length(both) <= longest and pictures_in(both) <= MOST_IN_A_PART:
                last.lines, excess = both, excess - 1
                continue
        kept.append(part)
        last = part if part.kind in SCENES else last
    return kept, excess


def _divided(part: Section) -> Iterator[Section]:
    """Players do not see the brackets at the end of a title."""
    if part.kind not in (*SCENES, *PAGES):
        yield part
        return
    longest = LONGEST_BODY if part.kind in SCENES else LONGEST_PAGE
    for number, lines in enumerate(_runs(part.lines, longest), 1):
        name = f"{part.name[: LONGEST_NAME - 12]} (part {number})" if number > 1 else part.name
        # A handout's cut may fall inside a private comment.
        kind = "page" if number > 1 and part.kind == "handout" else part.kind
        yield Section(kind, name, part.heading, lines)


def _runs(whole: list[NumberedLine], longest: int) -> Iterator[list[NumberedLine]]:
    if length(whole) <= longest and pictures_in(whole) <= MOST_IN_A_PART:
        yield whole
        return
    lines = [each for line in whole for each in _shortened(line, longest // 2)]
    code = in_code(lines)
    start = gap = size = pictures = 0
    for at, line in enumerate(lines):
        if at not in code and (not line.text.strip() or line.text.startswith("#")):
            gap = at
        size, pictures = size + length([line]), pictures + pictures_in([line])
        while start < at and (size > longest or pictures > MOST_IN_A_PART):
            end = gap if gap > start else at
            yield lines[start:end]
            start = end
            size, pictures = length(lines[start : at + 1]), pictures_in(lines[start : at + 1])
    yield lines[start:]


def _shortened(line: NumberedLine, longest: int) -> Iterator[NumberedLine]:
    if len(line.text) <= longest and pictures_in([line]) <= MOST_IN_A_PART:
        yield line
        return
    for text in re.split(r"(?=!\[)", line.text):
        yield from map(line.saying, re.findall(rf".{{1,{longest}}}(?:\s|$)|.{{{longest}}}", text))
