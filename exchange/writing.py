"""Ghost cards as text, CSV and xlsx that `read` gives back unchanged, and CSV that is safe in Excel."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from .reading import GhostRecord, Unreadable, read
from .reading.abilities import written
from .reading.text import FORMULA_STARTS, VERBATIM, comparable, guard, unix_lines
from .reading.values import NUMERALS, is_blank

Cell = str | int | None

_RULE = "-" * 71
_SECOND_COLUMN = 21
_COLUMNS = (
    *("Kind", "Name", "Brains", "Cool", "Power", "Touch Result", "Goal", "Mannerisms"),
    *("Ghostly Abilities", "Class", "Materialized", "History", "Notes"),
    *("Turns victims into", "Slaves", "Looks like", "Face code", "Weakness", "Beyond reason"),
)
_PLAIN_NAME = re.compile(r"\w[\w .'’-]*\w")
_HIDDEN_FORMULA = re.compile(rf"(?<=[;\t\r\n])(?=\"*[{re.escape(''.join(FORMULA_STARTS))}])")
_LONGEST_CELL = 32_767
_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def ghosts_text(ghosts: Iterable[GhostRecord]) -> str:
    """3×5 cards between dashed rules."""
    return _RULE + "\n" + "".join(f"{faithful_card(ghost)}\n{_RULE}\n" for ghost in ghosts)


def ghosts_csv(ghosts: Iterable[GhostRecord]) -> bytes:
    rows = ([guard(cell) if isinstance(cell, str) else cell for cell in _row(ghost)] for ghost in ghosts)
    return "".join(_lines([_COLUMNS, *rows])).encode()


def ghosts_xlsx(ghosts: Iterable[GhostRecord]) -> bytes:
    """Raises `ValueError` rather than cut short a text that is more than Excel's cells can hold."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Ghosts"
    sheet.freeze_panes = "C2"
    for column, heading in enumerate(_COLUMNS, 1):
        sheet.cell(1, column, heading).font = Font(bold=True)
    for column_letter in "BGHILMNOPR":
        sheet.column_dimensions[column_letter].width = 30
    for row, ghost in enumerate(ghosts, 2):
        for column, value in enumerate(_row(ghost), 1):
            cell = sheet.cell(row, column, _for_xml(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"  # openpyxl takes "=…" for a formula and "#N/A" for an error
                cell.quotePrefix = guard(value) != value
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """A byte-order mark, then a line for each row, for a streaming response in UTF-8.

    Text that a spreadsheet would calculate gets an apostrophe. Pass numbers as numbers: they get none.
    """
    return _lines(map(_defuse, row) for row in rows)


def _lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield "\ufeff"
    yield from map(csv.writer(_Echo()).writerow, rows)


class _Echo:
    def write(self, line: str) -> str:
        return line


def _defuse(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # An Excel that is set to semicolons starts a new cell at each one, and at each line break.
    text = _HIDDEN_FORMULA.sub("'", cell)
    return f"'{text}" if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(FORMULA_STARTS) else text


def _for_xml(text: str) -> str:
    escaped = _NOT_FOR_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(escaped) > _LONGEST_CELL:
        raise ValueError(f"An Excel cell holds at most {_LONGEST_CELL:,} characters. Export as CSV instead.")
    return escaped


def _row(ghost: GhostRecord) -> list[Cell]:
    cells: list[Cell] = [
        *(ghost.kind, ghost.name, ghost.brains, ghost.cool, ghost.power, (ghost.touch or "").title()),
        *(ghost.goal, ghost.mannerisms, _abilities(ghost), ghost.ghost_class),
        *("yes" if ghost.materialized else "no", ghost.history, ghost.notes),
        *(ghost.victim_form, _slaves(ghost), ghost.looks_like, ghost.face),
        *(ghost.weakness, "yes" if ghost.beyond_reason else "no"),
    ]
    return [unix_lines(cell) if isinstance(cell, str) else cell for cell in cells]


def _abilities(ghost: GhostRecord) -> str:
    return "\n".join(map(written, ghost.abilities))


def _slaves(ghost: GhostRecord) -> str:
    return "\n".join(
        name if _is_plain(name) else json.dumps(name, ensure_ascii=False) for name in ghost.slaves
    )


def _is_plain(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and not is_blank(name) and comparable(name) != "none"


def faithful_card(ghost: GhostRecord) -> str:
    """The plainest card that reads back the same."""
    for verbatim in ((), ("Notes",), ("Notes", "History")):
        card = _card(ghost, verbatim)
        with suppress(Unreadable):
            first, *others = read(f"{_RULE}\n{card}\n{_RULE}")
            if isinstance(first, GhostRecord) and first == ghost and not (others or first.published):
                return card
    return _card(ghost, _COLUMNS)


def _card(ghost: GhostRecord, verbatim: Collection[str]) -> str:
    def text(label: str, value: str | None) -> str:
        if value is None:
            return ""
        lines = unix_lines(value).split("\n")
        if label in verbatim and value:
            return f"{label}:" + "".join(f"\n  {VERBATIM} {line}" for line in lines)
        return f"{label}: " + f"\n{' ' * (len(label) + 2)}".join(lines)

    def pair(label: str, number: int | None, second: str) -> str:
        return f"{label}: {'' if number is None else number}".ljust(_SECOND_COLUMN) + second

    lines = [
        text("Name", ghost.name) if "Name" in verbatim else ghost.name or "",
        pair("Brains", ghost.brains, text("Goal", ghost.goal)),
        pair("Cool", ghost.cool, text("Mannerisms", ghost.mannerisms)),
        pair("Power", ghost.power, f"Touch Result: {(ghost.touch or '').title()}"),
        f"Class: {NUMERALS[ghost.ghost_class - 1]}" if ghost.ghost_class else "",
        "Materialized: yes" if ghost.materialized else "",
        text("History", ghost.history),
        text("Ghostly Abilities", _abilities(ghost)),
        text("Turns victims into", ghost.victim_form or None),
        text("Slaves", _slaves(ghost) or None),
        text("Looks like", ghost.looks_like or None),
        text("Weakness", ghost.weakness or None),
        "Beyond reason: yes" if ghost.beyond_reason else "",
        text("Face code", ghost.face or None),
        text("Notes", ghost.notes or None),
    ]
    return "\n".join(line if VERBATIM in line else line.rstrip() for line in lines if line)
