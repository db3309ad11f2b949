"""Stat blocks that are laid out in a table, a code block or a quotation, written out as plain lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from exchange.adventures.guessing import other_games, scores
from exchange.adventures.guessing.lines import QUOTED, bare, code_blocks
from exchange.adventures.outline import NumberedLine
from exchange.reading.labels import SCORES, field_labelled, field_of_column

_DIVIDER = re.compile(r"[\s|:-]+")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_CALLOUT = re.compile(r"\[![\w-]{1,30}\][+-]? *")


def laid_flat(lines: Sequence[NumberedLine]) -> list[NumberedLine]:
    unfenced = list(lines)
    for at, (above, below) in enumerate(pairwise(lines)):
        if row := _under_their_labels(above.text, below.text):
            unfenced[at : at + 2] = above.saying(row), below.saying("")
    for block in code_blocks(lines):
        if _holds_scores(unfenced[block.start : block.stop]):
            for at in (block[0], block[-1]):
                unfenced[at] = lines[at].saying("")
    unquoted = [
        line
        for quoted, run in groupby(unfenced, lambda line: bool(QUOTED.match(line.text)))
        for line in (_out_of_its_box(list(run)) if quoted else run)
    ]
    return [
        line
        for tabled, run in groupby(unquoted, lambda line: line.text.lstrip().startswith("|"))
        for line in (_out_of_its_table(list(run)) if tabled else run)
    ]


def _under_their_labels(above: str, below: str) -> str:
    """A table that is ruled with nothing but spaces."""
    if not re.fullmatch(r"(?:\s*+\d{1,2}+){2,6}\s*+", below):
        return ""
    labels, figures = bare(above).split(), below.split()
    if len(labels) != len(figures) or _count_scores(labels) < 2:
        return ""
    return _paired(labels, figures)


def _paired(labels: Sequence[str], figures: Sequence[str]) -> str:
    return ", ".join(f"{label} {figure}" for label, figure in zip(labels, figures, strict=False))


def _holds_scores(lines: Sequence[NumberedLine]) -> bool:
    found = {name for line in lines if (given := scores.on(line.text)) for name in given.values}
    return len(found) > 2 or {"power"} < found


def _out_of_its_box(quoted: list[NumberedLine]) -> list[NumberedLine]:
    lines = [line.saying(_CALLOUT.sub("", QUOTED.sub("", line.text, count=1), count=1)) for line in quoted]
    tabled = [line for line in lines if line.text.startswith("|")]
    return lines if _holds_scores([*lines, *_out_of_its_table(tabled)]) else quoted


def _out_of_its_table(table: list[NumberedLine]) -> list[NumberedLine]:
    rows = [
        (line, [bare(cell) for cell in _CELL_EDGE.split(line.text.strip().removesuffix("|"))[1:]])
        for line in table
        if not _DIVIDER.fullmatch(line.text)
    ]
    if not rows:
        return table
    (top, header), *body = rows
    labels = [cells[0] for _, cells in body if cells]
    if sum(bool(other_games.ATTRIBUTE.fullmatch(cell)) for cell in header[1:]) > 2:
        flat = [line.saying(f"{cells[0]}: {_paired(header[1:], cells[1:])}") for line, cells in body if cells]
        return flat if flat and all(other_games.on(line.text) for line in flat) else table
    if _count_scores(header) >= 2 and body:
        flat = [each for line, cells in body for each in _record(line, header, cells)]
    elif _count_scores(labels) >= 2 and _are_names(header[1:], body):
        columns = zip(header, *(cells for _, cells in body), strict=False)
        flat = [each for cells in list(columns)[1:] for each in _record(top, ["Name", *labels], cells)]
    else:
        headed = body if field_labelled(header[0] if header else "") is None and _is_legend(header) else rows
        flat = [line.saying(_row(cells)) for line, cells in headed]
    # A ghost's Power may be given above or below its table.
    is_a_ghosts = len(body) == 1 and [*map(field_of_column, header)] == ["brains", "cool"]
    return flat if is_a_ghosts or _holds_scores(flat) else table


def _count_scores(cells: Sequence[str]) -> int:
    return len((SCORES | {"ectopresence"}).intersection(filter(None, map(field_of_column, cells))))


def _is_legend(cells: Sequence[str]) -> bool:
    legend = r"(?:traits?|stats?|attributes?|scores?|values?|dice|talents?|total|rating)?"
    return all(re.fullmatch(legend, cell.lower()) for cell in cells)


def _are_names(headings: Sequence[str], body: Sequence[tuple[NumberedLine, list[str]]]) -> bool:
    figures = (cell for _, cells in body if _count_scores(cells[:1]) for cell in cells[1:])
    return all(headings) and not _is_legend(headings[:1]) and not any(cell[:1].isalpha() for cell in figures)


def _row(cells: Sequence[str]) -> str:
    return "  ".join(
        f"{cell}:" if field_labelled(cell) and ":" not in cell else cell for cell in cells
    ).strip()


def _record(line: NumberedLine, labels: Sequence[str], cells: Sequence[str]) -> Iterator[NumberedLine]:
    others = []
    for at, (label, cell) in enumerate(zip(labels, cells, strict=False)):
        field = field_of_column(label) or ("" if at else "name")
        if cell.strip("-–— "):
            if field in ("", "notes"):
                others.append(
                    line.saying(f"Notes: {label}: {cell}" if label and not field else f"Notes: {cell}")
                )
            else:
                yield line.saying(f"{'Name' if field == 'name' else label}: {cell}")
    yield from (*others, line.saying(""))
