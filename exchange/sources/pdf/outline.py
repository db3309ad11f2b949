"""Headings from the size of their type, and passages from their boxes and italics."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from exchange.reading.text import comparable
from exchange.sources import marks

from .pages import Illustration
from .paragraphs import Compositor, Paragraph, cells

_LONGEST_HEADING = 100
_SHORTEST_PASSAGE = 4  # words
_WORDS_ON_A_COVER = 150
# A line such as “Scene 2” over its heading.
_NUMBER_ABOVE = re.compile(
    r"(?im)^[#* ]*((?:part|chapter|scene|act|episode) [\dIVX]{1,4})[:*]*\n\n(#+) (?!scene)"
)


def written(
    parts: list[Paragraph | Illustration], compositor: Compositor, usual: float, names: list[str]
) -> str:
    """`names` are what the book calls itself: in its metadata, and then in its running headers."""
    paragraphs = [part for part in parts if isinstance(part, Paragraph)]
    levels = _levels(paragraphs, usual, names)
    total = sum(len(each.words) for each in paragraphs)
    # A book that is mostly boxes, or mostly italics, means nothing by them.
    boxes_tell = sum(len(each.words) for each in paragraphs if each.box) < 0.6 * total
    italics_tell = sum(len(each.words) for each in paragraphs if _is_italic(each)) < 0.6 * total

    def setting(part: Paragraph | Illustration) -> object:
        if isinstance(part, Illustration):
            return None
        if part.box and boxes_tell:
            return part.page, part.box
        return "italic" if italics_tell and _is_italic(part) and id(part) not in levels else None

    def blocks(group: list[Paragraph | Illustration]) -> Iterator[str]:
        for part in group:
            if isinstance(part, Illustration):
                yield f"![]({part.name})"
            elif id(part) in levels:
                yield f"{'#' * levels[id(part)]} {compositor.plain(part)}"
            else:
                yield compositor.marked(part, italics_tell and not (setting(part) and _is_italic(part)))

    texts = []
    for is_set_apart, group in groupby(parts, setting):
        text = "\n\n".join(blocks(list(group)))
        is_a_sentence = len(text.split()) >= _SHORTEST_PASSAGE and re.search(r"[.!?…。]", text)
        texts.append(marks.boxed(text) if is_set_apart and is_a_sentence else text)
    return _NUMBER_ABOVE.sub(r"\2 \1: ", "\n\n".join(texts)) + "\n"


def _is_italic(paragraph: Paragraph) -> bool:
    words = paragraph.words
    return len(words) >= _SHORTEST_PASSAGE and sum(word.type.italic for word in words) >= 0.85 * len(words)


def _could_head(paragraph: Paragraph, usual: float) -> bool:
    text = " ".join(word.text for word in paragraph.words)
    is_a_sentence = text.endswith((".", ",", "”")) and (len(paragraph.words) > 5 or _is_italic(paragraph))
    is_short = (
        len(text) <= _LONGEST_HEADING and sum(map(str.isalpha, text)) > 1 and len(cells(paragraph.first)) < 3
    )
    return paragraph.first.size > 1.12 * usual and is_short and not (is_a_sentence or text.startswith("by "))


def _levels(paragraphs: list[Paragraph], usual: float, names: list[str]) -> dict[int, int]:
    """The level of each heading, by the paragraph's identity. Only a title has the first."""
    headings = [each for each in paragraphs if _could_head(each, usual)]
    if not headings:
        return {}
    opening = [each for each in headings if each.page == headings[0].page]
    first = max(opening, key=lambda each: each.first.size)
    rest = [each for each in headings if each is not first]
    is_a_cover = (
        paragraphs[-1].page > 3
        and sum(len(each.words) for each in paragraphs if each.page == first.page) < _WORDS_ON_A_COVER
    )
    is_named = comparable(" ".join(word.text for word in first.words)) in map(comparable, names)
    is_largest = all(each.first.size < first.first.size for each in rest)
    if not (is_named or (first.page <= (0 if names[0] else 2) and (is_a_cover or is_largest))):
        return _ranked(headings)
    # A subtitle or a byline is large, and heads nothing.
    place = next(at for at, each in enumerate(paragraphs) if each is first)
    sizes = [each.first.size for each in rest]
    near = [it for it in paragraphs[max(place - 2, 0) : place + 3] if sizes.count(it.first.size) == 1]
    billing = {id(each) for each in (opening if is_a_cover else near if len(rest) > 2 else ())}
    return {id(first): 1} | _ranked([each for each in rest if id(each) not in billing])


def _ranked(headings: list[Paragraph]) -> dict[int, int]:
    """Markdown has five levels below a title. Any rarer size goes with the nearest of those."""
    ranks: list[float] = []
    for size, _ in Counter(each.first.size for each in headings).most_common():
        if len(ranks) < 5 and all(abs(size - rank) > 0.04 * size for rank in ranks):
            ranks.append(size)
    ranks.sort(reverse=True)
    return {
        id(it): 2 + ranks.index(min(ranks, key=lambda rank: abs(rank - it.first.size))) for it in headings
    }
