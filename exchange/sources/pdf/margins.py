"""Running headers, footers and page numbers, and the list of contents that gives them."""

import re
from collections import Counter, defaultdict

from exchange.reading.text import comparable

from .pages import PrintedPage, TextLine

_MARGIN = 0.13  # of the page's height
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|p\.)\s*)?(?:\d{1,3}|[ivx]{1,5})(?:\s*(?:of|/)\s*\d{1,3})?\W*", re.I)
_LEADER = re.compile(r"(?:\. ?){5}\s*\d{0,3}$")
_DEEPEST = 3  # rows


def trim(pages: list[PrintedPage], usual: float) -> list[str]:
    """Removes them, and gives their words."""
    titles = {comparable(line.text) for page in pages for line in page.lines if line.size > 1.3 * usual}
    removed: list[TextLine] = []
    for at_top in (True, False):
        for slot in _slots(pages, at_top, usual):
            seen = Counter(key for page, line in slot for key in _keys(page, line))
            running = [it for it in slot if _is_running(*it, seen, usual, len(pages), titles)]
            if len(running) >= 0.6 * len(slot):  # A chapter of one page has its header only once.
                sizes = {line.size for _, line in running}
                running += [it for it in slot if it[1].size in sizes or it[1].size < usual]
            for page, line in running:
                page.lines = [each for each in page.lines if each is not line]
                removed.append(line)
    repeats = Counter(line.text for page in pages for line in page.sideways)
    for page in pages:
        removed += (line for line in page.sideways if repeats[line.text] > max(2, len(pages) / 3))
        page.sideways = [line for line in page.sideways if repeats[line.text] <= max(2, len(pages) / 3)]
    words = (line.text for line in removed if not _is_a_number(line))
    return list({comparable(re.sub(r"\d", "", each)): each for each in words}.values())


def drop_contents(page: PrintedPage) -> bool:
    entries: set[int] = set()
    for line, after in zip(page.lines, [*page.lines[1:], None], strict=False):
        if _LEADER.search(line.text[-30:]):
            if line.text[-1].isdigit():
                entries.add(line.number)
            elif after and after.text.isdigit() and after.is_beside(line):
                entries |= {line.number, after.number}
    if len(entries) > 3:
        page.lines = [line for line in page.lines if line.number not in entries]
    return len(entries) > 3


def _slots(pages: list[PrintedPage], at_top: bool, usual: float) -> list[list[tuple[PrintedPage, TextLine]]]:
    """What stands apart at each height, on every page, unless other pages have their text there."""
    slots: dict[int, list[tuple[PrintedPage, TextLine]]] = defaultdict(list)
    pages_with_text: Counter[int] = Counter()
    for page in pages:
        edge = page.area.top if at_top else page.area.bottom
        apart = _outermost(page, at_top, usual)
        for line in apart:
            slots[round(abs(line.y - edge) / 4)].append((page, line))
        text = [abs(it.y - edge) for it in page.lines if it.size == usual and not any(it is x for x in apart)]
        reach = min(text, default=page.area.height) - usual
        pages_with_text.update(range(max(round(reach / 4), 0), round(_MARGIN * page.area.height / 4) + 1))
    return [
        [it for it in slot if pages_with_text[height] < len(slot) / 3 or _is_a_number(it[1])]
        for height, slot in slots.items()
    ]


def _is_a_number(line: TextLine) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line.text))


def _outermost(page: PrintedPage, at_top: bool, usual: float) -> list[TextLine]:
    """The first rows from the edge, as far as they are set apart from the text."""
    edge = page.area.top if at_top else page.area.bottom
    lines = sorted(page.lines, key=lambda line: abs(line.y - edge))
    apart = rows = 0
    for count, line in enumerate(lines, 1):
        if abs(line.y - edge) > _MARGIN * page.area.height or rows == _DEEPEST:
            break
        gap = abs(lines[count].y - line.y) if count < len(lines) else page.area.height
        rows += gap > 1
        if gap > 1.7 * min(line.size, usual):
            apart = count
        elif gap > 1 and line.size == lines[count].size == usual:  # These are lines of a paragraph.
            break
    return lines[:apart]


def _keys(page: PrintedPage, line: TextLine) -> set[tuple[str, float]]:
    """What it would have in common with its fellows: all its words, or all but the page's number."""
    first = re.sub(r"\d{1,4}", lambda it: f"n{int(it[0]) - page.number + 9999}", line.text, count=1)
    last = re.sub(r"\d{1,4}(?=\D*$)", lambda it: f"n{int(it[0]) - page.number + 9999}", line.text)
    return {(comparable(text), line.size) for text in (line.text, first, last)}


def _is_running(
    page: PrintedPage,
    line: TextLine,
    seen: Counter[tuple[str, float]],
    usual: float,
    pages: int,
    titles: set[str],
) -> bool:
    if _is_a_number(line):
        return line.size < 2 * usual
    if line.size > 1.1 * usual or (line.is_bold and line.size >= usual):  # “Scene 2” may head page 2.
        return line.size < 1.6 * usual and seen[comparable(line.text), line.size] > max(pages / 3, 1)
    is_prose = line.text.count(" ") > 8 or (line.text[0].islower() and line.text.endswith("."))
    if line.size == usual and is_prose:  # A paragraph's first or last line may stand alone.
        return any(seen[key] > max(0.8 * pages, 2) for key in _keys(page, line))
    has_its_number = bool(re.search(rf"(?:^|\W\s|[Pp]age ){page.number + 1}(?:$|\s\W| of )", line.text))
    is_small = line.size < usual and (has_its_number or comparable(line.text) in titles)
    return is_small or any(seen[key] > 1 for key in _keys(page, line))
