"""Joins lines into paragraphs, and mends the words that were broken between them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_low

from exchange.sources import marks

from .pages import Area, Illustration, TextLine, Word

_BULLET = re.compile(r"[•◦▪▫‣●○■□➢➤►▶✓❖◆·*–\ue000-\uf8ff-] |[•◦▪●]")
_NUMBERED = re.compile(r"\d{1,2}[.)] \S")
_LABEL = re.compile(r"[A-Z][\w’' ]{1,20}:(?: |$)|(?:Brains|Muscles?|Moves|Cool|Power|Ectopresence) \d")
_END = re.compile(r"[.!?:…。][”\"’')\]]*$")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_KEEP_THEIR_HYPHEN = {"self", "well", "half", "ill", "one", "two", "three", "four", "five", "six", "twenty"}
# In ems.
_BETWEEN_CELLS = 1.8
_BETWEEN_CLOSE_CELLS = 0.6


@dataclass
class Paragraph:
    page: int
    # Each of the author's own lines, as the lines in which it was set.
    lines: list[list[TextLine]]

    @property
    def first(self) -> TextLine:
        return self.lines[0][0]

    @property
    def last(self) -> TextLine:
        return self.lines[-1][-1]

    @property
    def words(self) -> list[Word]:
        return [word for lines in self.lines for line in lines for word in line.words]

    @property
    def box(self) -> Area | None:
        return self.first.box


def cells(line: TextLine) -> list[str]:
    """Justified text may have wide gaps too, but they are all alike."""
    gaps = [(word.left - before.right) / line.size for before, word in pairwise(line.words)]
    is_a_row = sum(gap > _BETWEEN_CLOSE_CELLS for gap in gaps) > 2 and max(gaps) > 1.15 * min(gaps)
    is_a_row = is_a_row and not any(word.text.endswith((",", ".")) for word in line.words)
    found = [line.words[0].text]
    for gap, word in zip(gaps, line.words[1:], strict=True):
        if gap > (_BETWEEN_CLOSE_CELLS if is_a_row else _BETWEEN_CELLS):
            found.append(word.text)
        else:
            found[-1] += f" {word.text}"
    return found


def _headers(line: TextLine) -> list[str]:
    """A table's headers may be as close as words."""
    return line.text.split() if line.is_bold and len(cells(line)) == 1 else cells(line)


def gather(
    flow: list[tuple[int, TextLine | Illustration]], usual: float
) -> Iterator[Paragraph | Illustration]:
    """An illustration waits for the end of the paragraph that it interrupts."""
    leading = _leading([line for _, line in flow if isinstance(line, TextLine)], usual)
    paragraph: Paragraph | None = None
    waiting: list[Illustration] = []
    for page, line in flow:
        if isinstance(line, Illustration):
            waiting.append(line)
            continue
        join = _join(paragraph, line, leading, usual) if paragraph else ""
        if paragraph and join == " ":
            paragraph.lines[-1].append(line)
        elif paragraph and join:
            paragraph.lines.append([line])
        else:
            yield from filter(None, [paragraph, *waiting])
            paragraph, waiting = Paragraph(page, [[line]]), []
    yield from filter(None, [paragraph, *waiting])


def _leading(lines: list[TextLine], usual: float) -> float:
    """From one line of a paragraph to the next, in ems."""
    pairs = ((it, after) for it, after in pairwise(lines) if it.size == after.size == usual)
    steps = [(after.y - it.y) / usual for it, after in pairs if after.text[0].islower()]
    return median_low([step for step in steps if 0.9 < step < 2.6] or [1.3])


def _join(paragraph: Paragraph, line: TextLine, leading: float, usual: float) -> str:
    """What stands between the paragraph and this line: a space, a line break, or "" if it has ended."""
    last, opening = paragraph.last, paragraph.lines[-1][0]
    step = (line.y - last.y) / line.size
    is_below = step > 0 and line.left < last.right and last.left < line.right
    has_ended, goes_on = bool(_END.search(last.text)), line.text[0].islower()
    if abs(line.size - last.size) > 0.08 * line.size and not (
        goes_on and line.size <= usual and not has_ended
    ):
        return ""
    if is_below and step < 3 and len(_headers(last)) == len(cells(line)) > 1 and not _is_item(line):
        return "\n"
    if len(cells(last)) > 2 and len(paragraph.lines) > 1 and len(cells(line)) == 1 and not goes_on:
        return ""
    if bool(line.box) != bool(last.box) or (is_below and line.box != last.box):
        return ""
    if line.size > 1.12 * usual:
        is_wrapped = goes_on or not _would_fit(last, line) or line.size > 1.8 * usual
        return " " if is_below and step < 1.55 and is_wrapped else ""
    if is_below and step > 1.22 * leading:
        return ""
    if _BULLET.match(line.text) or (_NUMBERED.match(line.text) and (has_ended or _is_item(opening))):
        return "\n" if _is_item(opening) else ""
    if goes_on or re.search(r"\w-$|,$", last.text):
        return " " if not has_ended or is_below or not _would_fit(last, line) else ""
    if last.is_bold != line.is_bold and (has_ended or _would_fit(last, line)) and not _LABEL.match(line.text):
        return ""
    if _LABEL.match(line.text) and (_LABEL.match(opening.text) or marks.has_scores(opening.text)):
        return "\n"
    if not is_below:
        return "" if has_ended or _would_fit(last, line) else " "
    is_indented = line.left - last.left > 0.6 * line.size and not _is_item(opening)
    if has_ended and (is_indented or re.match(r"\d{1,2} [A-Z]", line.text)):
        return ""
    if re.search(r" (?:a|an|and|the|of|to|or|with)$", last.text):
        return " "
    if _would_fit(last, line) or len(cells(last)) > 1 < len(cells(line)):
        return "" if has_ended and not _LABEL.match(line.text) else "\n"
    return "\n" if has_ended and _LABEL.match(line.text) else " "


def _is_item(line: TextLine) -> bool:
    return bool(_BULLET.match(line.text) or _NUMBERED.match(line.text))


def _would_fit(last: TextLine, line: TextLine) -> bool:
    """If the next word would have fitted on the line, the author broke it on purpose."""
    left, right = last.margins
    if last.box:
        left, right = last.box.left, min(right, last.box.right)
    inset = min(last.left - left, 4 * last.size)
    word = line.words[0]
    width = line.size if _UNSPACED.match(word.text) else word.right - word.left
    return last.right + width + line.size < right - inset


class Compositor:
    """Writes a paragraph's words, by the spelling of the whole book."""

    def __init__(self, lines: list[TextLine]) -> None:
        self.seen: Counter[str] = Counter()
        was_broken = False
        for line in lines:
            is_broken = line.text.endswith("-")
            self.seen.update(_bare(word.text) for word in line.words[was_broken : -1 if is_broken else None])
            was_broken = is_broken

    def plain(self, paragraph: Paragraph) -> str:
        return " ".join(word.text for word in self._mended([it for lines in paragraph.lines for it in lines]))

    def marked(self, paragraph: Paragraph, with_italics: bool) -> str:
        rows = [cells(lines[0]) for lines in paragraph.lines]
        if len(rows) > 1 and len(rows[1]) > 1:
            rows[0] = _headers(paragraph.first)
        is_grid = len({len(row) for row in rows}) == 1 and all(len(lines) == 1 for lines in paragraph.lines)
        is_a_card = any(_LABEL.match(cell) for row in rows for cell in row)
        if is_grid and len(rows) > 1 and len(rows[0]) > 1 and not (is_a_card or _is_item(paragraph.first)):
            return marks.table(rows)
        return "\n".join(self._line(self._mended(lines), with_italics) for lines in paragraph.lines)

    def _line(self, words: list[Word], with_italics: bool) -> str:
        bullet = _BULLET.match(f"{words[0].text} ")
        if bullet:
            rest = words[0].text[1:]
            words = [words[0]._replace(text=rest), *words[1:]] if rest else words[1:]
        runs = groupby(
            words, lambda word: "**" if word.type.bold else "*" * (word.type.italic and with_italics)
        )
        text = " ".join(mark + " ".join(word.text for word in run) + mark for mark, run in runs)
        return f"- {text}" if bullet else re.sub(r"^(?=[#>|`])", r"\\", text)

    def _mended(self, lines: list[TextLine]) -> list[Word]:
        words = list(lines[0].words)
        for line in lines[1:]:
            start, end = words[-1].text, line.words[0].text
            if re.search(r"\w-$", start):
                start = start if self._keeps_its_hyphen(start[:-1], end) else start[:-1]
            elif not (start.endswith(("—", "/")) and len(start) > 1) and not _UNSPACED.match(start[-1]):
                words += line.words
                continue
            words[-1:] = [words[-1]._replace(text=start + end), *line.words[1:]]
        return words

    def _keeps_its_hyphen(self, start: str, end: str) -> bool:
        if not (start[-1].isalpha() and end[0].isalpha()) or (end[0].isupper() and not start.isupper()):
            return True
        start, end = _bare(start), _bare(end)
        with_it, without = self.seen[f"{start}-{end}"], self.seen[start + end]
        if with_it or without:
            return with_it > without
        are_words = all(len(half) > 3 and self.seen[half] for half in (start, end))
        return are_words or "-" in start + end or start in _KEEP_THEIR_HYPHEN


def _bare(word: str) -> str:
    return word.strip(".,;:!?()[]“”\"‘’'").casefold()
