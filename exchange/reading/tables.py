"""Rows under a header, wherever they come from: one character to a row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from .drafts import Draft, DraftField
from .errors import Unreadable, quote
from .labels import SCORES, field_of_column, kind_named
from .limits import MAX_COLUMNS, MAX_NAME
from .records import Kind
from .text import cell_text, comparable

_NUMBER = re.compile(r"\d{1,2}(?:[.,]0+|d6?)?", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r":?-{3,}+:?")
_DICE_COLUMN = re.compile(r"(?:\w{0,7}talent\d?)?(?:dice|total|value)\d?")
_UNIT = re.compile(r"\([^()]*\)|\[[^][]*\]|-|dice|points", re.IGNORECASE)
_MAX_TITLES = 20


class Column(NamedTuple):
    field: str = "aside"
    label: str = ""


Header = list[Column]


@dataclass(frozen=True)
class SheetRow:
    place: str
    cells: tuple[str, ...]

    @classmethod
    def of(cls, place: str, cells: Sequence[str]) -> "SheetRow":
        width = len(cells)
        while width and not cells[width - 1]:
            width -= 1
        if width > MAX_COLUMNS:
            raise Unreadable.at(place, f"a table may have at most {MAX_COLUMNS} columns.")
        return cls(place, tuple(cell and cell_text(cell) for cell in cells[:width]))

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_empty(self) -> bool:
        return all(map(_MARKDOWN_RULE.fullmatch, self.filled))


def is_header(row: SheetRow) -> bool:
    cells = row.filled
    if any(map(_NUMBER.fullmatch, cells)):
        return False
    fields = {field for cell in cells if (field := field_of_column(cell))}
    return len(fields) > 1 and ("name" in fields or not SCORES.isdisjoint(fields))


def read_table(rows: Iterable[SheetRow], warnings: list[str], title: str = "") -> Iterator[Draft]:
    """Rows that hold no character are reported in `warnings`."""
    header: Header = []
    kind = kind_named(title)
    skipped = 0
    for row, following in _with_next(row for row in rows if not row.is_empty):
        if not _states_kind(header, row) and is_header(row):
            header = _columns(row)
            kind = next(filter(None, map(kind_named, row.filled)), kind)
        elif header and not _is_caption(header, row, following):
            yield _draft(header, row, kind)
        else:
            kind = kind_named(row.filled[0]) or kind
            skipped += 1
            if skipped <= _MAX_TITLES:
                warnings.append(
                    f"{row.place}: {quote(' '.join(row.filled))} is not a character, and is left out."
                )
    if skipped > _MAX_TITLES:
        warnings.append(f"{skipped - _MAX_TITLES:,} more rows hold no character, and are left out.")


def _with_next(rows: Iterator[SheetRow]) -> Iterator[tuple[SheetRow, SheetRow | None]]:
    row = next(rows, None)
    while row:
        following = next(rows, None)
        yield row, following
        row = following


def _columns(row: SheetRow) -> Header:
    columns = [Column(field_of_column(cell) or "aside", cell.rstrip(": ")) for cell in row.cells]
    if any(column.field == "name" and not kind_named(column.label) for column in columns):
        # Beside a real Name column, one headed "Ghost" or "Star" is something else.
        return [Column(label=column.label) if kind_named(column.label) else column for column in columns]
    return columns


def _entries(header: Header, row: SheetRow) -> Iterator[DraftField]:
    for column, cell in zip_longest(header, row.cells):
        field, label = column or Column()
        yield DraftField(field, label, cell or "", row.place)


def _filled_under(field: str, header: Header, row: SheetRow) -> list[str]:
    return [cell for column, cell in zip(header, row.cells, strict=False) if cell and column.field == field]


def _states_kind(header: Header, row: SheetRow) -> bool:
    return any(map(kind_named, _filled_under("kind", header, row)))


def _is_caption(header: Header, row: SheetRow, following: SheetRow | None) -> bool:
    """A title, a remark, or a line of units or totals, in among the characters."""
    if _states_kind(header, row):
        return False
    first, *others = row.filled
    if all(map(_UNIT.fullmatch, row.filled)):
        return True
    if others:
        return following is None and comparable(first) in ("total", "totals", "sum", "average")
    is_name = _filled_under("name", header, row) and len(first) <= MAX_NAME
    return not is_name or bool(
        kind_named(first) or first.startswith("#") or (following and is_header(following))
    )


def _draft(header: Header, row: SheetRow, kind: Kind | None) -> Draft:
    draft = Draft(row.place, kind)
    for entry in _entries(header, row):
        before = draft.entries[-1] if draft.entries else None
        if before and _is_talent(before) and _DICE_COLUMN.fullmatch(comparable(entry.label)):
            draft.entries[-1] = replace(before, text=f"{before.text} {entry.text}".strip())
        else:
            draft.add(entry)
    if any(row.cells[len(header) :]):
        draft.warn(row.place, "the row has more cells than the header. Check that no value has shifted.")
    if len(row.filled) == 1:
        draft.warn(row.place, "the row holds only a name. Check that it is a character.")
    return draft


def _is_talent(entry: DraftField) -> bool:
    return entry.field.endswith(("talents", "_talent"))
