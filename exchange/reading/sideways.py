"""Tables with the labels down the side, as on a character sheet: one character to a column."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .drafts import Draft, DraftField
from .labels import SCORES, field_labelled, field_of_column, kind_named
from .tables import SheetRow


def _field(row: SheetRow) -> str | None:
    return field_labelled(row.filled[0]) if row.filled else None


def names_in(rows: Sequence[SheetRow]) -> int:
    """How many characters stand side by side in these rows, or 0 if they are not such a table."""
    named = next((row for row in rows if _field(row) == "name"), None)
    if named is None or SCORES.isdisjoint(map(_field, rows)):
        return 0
    above = rows[: rows.index(named) + 1]
    if any(field_of_column(cell) in SCORES for row in above for cell in row.filled[1:]):
        return 0  # That is the header of a table the usual way up.
    names = named.filled[1:]
    return 0 if any(":" in name or field_labelled(name) for name in names) else len(names)


def read_sideways(rows: Iterable[SheetRow], title: str = "") -> Iterator[Draft]:
    block: list[SheetRow] = []
    named = None
    for row in (row for row in rows if not row.is_empty):
        if _field(row) == "name":
            if named:
                yield from _drafts(named, block, title)
                block = []
            named = row
        block.append(row)
    if named:
        yield from _drafts(named, block, title)


def _drafts(named: SheetRow, rows: list[SheetRow], title: str) -> list[Draft]:
    """A character's cells reach to the next one's name, so a Talent may stand beside its Trait."""
    side, *starts = (at for at, cell in enumerate(named.cells) if cell)
    spans = list(pairwise([0, *starts[1:], None]))
    drafts = [Draft(named.place, kind_named(title)) for _ in spans]
    field, label = "aside", ""
    for row in rows:
        cells = list(row.cells)
        if any(cells[side : side + 1]) and (_field(row) or len(row.filled) > 1):
            label, cells[side] = cells[side].rstrip(": "), ""
            field = field_labelled(label) or "aside"
        elif any(cells[: side + 1]) or field not in ("abilities", "talents", "slaves"):
            field, label = "aside", ""
        for draft, (start, end) in zip(drafts, spans, strict=True):
            if text := " ".join(filter(None, cells[start:end])):
                draft.add(DraftField(field, label, text, row.place))
    return drafts
