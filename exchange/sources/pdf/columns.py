"""Puts a page's lines in the order in which they are read."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from .pages import TextLine

# In ems.
_NARROWEST_COLUMN = 9
_NARROWEST_LAST_COLUMN = 5
_BETWEEN_CELLS = 1.5
_DEEPEST = 6


def in_order(lines: list[TextLine], usual: float, depth: int = 0) -> Iterator[TextLine]:
    """Whatever crosses the gutter cuts the page into bands, and each band is read column by column."""
    gutter = _gutter(lines, usual) if depth < _DEEPEST else None
    if gutter is None:
        yield from _column(lines)
        return
    for spans, band in _bands(lines, gutter, usual):
        left, right = _sides(band, gutter)
        if spans:
            yield from in_order(band, usual, depth + 1) if len(band) < len(lines) else _column(band)
        elif _are_columns(left, right, usual):
            yield from in_order(left, usual, depth + 1)
            yield from in_order(right, usual, depth + 1)
        else:
            yield from _column(band)


def map_labels(lines: list[TextLine]) -> set[int]:
    """The numbers of the lines that are only keys on a map, and would otherwise land inside sentences."""
    runs = (list(run) for is_key, run in groupby(lines, lambda line: len(line.text) <= 2) if is_key)
    return {line.number for run in runs if len(_rows(run)) > 3 for line in run}


def _sides(lines: list[TextLine], gutter: float) -> tuple[list[TextLine], list[TextLine]]:
    return [it for it in lines if it.right <= gutter], [it for it in lines if it.left >= gutter]


def _gutter(lines: list[TextLine], usual: float) -> float | None:
    """Just left of where many lines start, with the most text in columns on both sides."""
    start = min((line.left for line in lines), default=0) + _NARROWEST_COLUMN * usual
    edges = Counter(round(line.left) for line in lines if line.left > start)

    def worth(gutter: float) -> int:
        sides = (_sides(band, gutter) for spans, band in _bands(lines, gutter, usual) if not spans)
        return sum(len(left) + len(right) for left, right in sides if _are_columns(left, right, usual))

    worths = {edge - 3.0: worth(edge - 3) for edge, _ in edges.most_common(6)}
    best = max(sorted(worths), key=worths.__getitem__, default=None)
    return best if best is not None and worths[best] else None


def _are_columns(left: list[TextLine], right: list[TextLine], usual: float) -> bool:
    """A table's cells, and the halves of a card, are narrower."""
    if len(left) < 3 or not right:
        return False
    wide = sum(line.right - line.left > _NARROWEST_COLUMN * usual for line in left)
    is_wide = any(line.right - line.left > _NARROWEST_LAST_COLUMN * usual for line in right)
    return wide >= max(2, len(_rows(left)) / 3) and is_wide


def _bands(lines: list[TextLine], gutter: float, usual: float) -> Iterator[tuple[bool, list[TextLine]]]:
    rows = _rows(lines)
    spans = [any(line.left < gutter < line.right for line in row) for row in rows]
    # A short title may be centred over the middle one of three columns.
    if len(rows) > 1 and len(rows[0]) == 1 and rows[0][0].size > 1.5 * usual:
        spans[0] |= all(line.y - rows[0][0].y > rows[0][0].size for line in rows[1]) and _is_level(
            rows[1:4], gutter
        )
    for at, row in enumerate(rows[1:-1], 1):
        is_left = row[-1].right <= gutter
        is_alone = is_left and row[0].size > 1.15 * usual and row[0].y - rows[at - 1][0].y > 1.5 * row[0].size
        heads_both = rows[at + 1][-1].left >= gutter > rows[at + 1][0].left
        ends_both = any(each[-1].left >= gutter for each in rows[max(at - 2, 0) : at])
        is_clear = all(_is_clear(row[0], each[-1], gutter) for each in rows[max(at - 3, 0) : at + 2])
        ends_a_paragraph = is_left and spans[at - 1] and row[0].y - rows[at - 1][0].y < 1.5 * usual
        # A short heading over both columns, or the short last line of a paragraph across them.
        if (is_alone and (spans[at + 1] or (heads_both and ends_both and is_clear))) or (
            ends_a_paragraph and any(line.left < gutter < line.right for line in rows[at - 1])
        ):
            spans[at] = True
    for spanning, band in groupby(zip(spans, rows, strict=True), lambda pair: pair[0]):
        yield spanning, [line for _, row in band for line in row]


def _is_level(rows: list[list[TextLine]], gutter: float) -> bool:
    """Whether both columns have begun within these rows."""
    return all(_sides([line for row in rows for line in row], gutter))


def _is_clear(heading: TextLine, line: TextLine, gutter: float) -> bool:
    """The other column leaves more room beside it than it would between paragraphs."""
    return line.left < gutter or not -1.9 * heading.size < line.y - heading.y < 1.2 * heading.size


def _rows(lines: list[TextLine]) -> list[list[TextLine]]:
    rows = _side_by_side(sorted(lines, key=lambda line: line.y))
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _side_by_side(lines: list[TextLine]) -> list[list[TextLine]]:
    rows: list[list[TextLine]] = []
    for line in lines:
        if rows and line.is_beside(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _column(lines: list[TextLine]) -> Iterator[TextLine]:
    rows = _rows(lines)
    strangers = sum(
        abs(after.number - before.number) > 1 and after.left - before.right > _BETWEEN_CELLS * before.size
        for row in rows
        for before, after in pairwise(row)
        if len(after.words) > 1 or len(before.words) > 1
    )
    if strangers > 1:  # Sidebars, labels and wrapped cells are best read as they were drawn.
        rows = _side_by_side(sorted(lines, key=lambda line: line.number))
    margins = min((it.left for it in lines), default=0), max((it.right for it in lines), default=0)
    for row in rows:
        yield TextLine([word for line in row for word in line.words], row[0].number, row[0].box, margins)
