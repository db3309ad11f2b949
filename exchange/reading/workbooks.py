"""Excel workbooks."""

import io
import re
import shutil
import warnings as python_warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from exchange.zips import BACKUP_MANIFEST

from .errors import Unreadable, quote
from .limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_LINES,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_PARTS,
    MAX_WORKBOOK_TAGS,
    MEGABYTE,
)
from .tables import SheetRow
from .text import guard, unix_lines

_SHEET = re.compile(rb"[<:]sheet\s")
_STRICT = re.compile(rb"""(=["'])http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/""")
_FORMULA = re.compile(rb"[<:]f[\s>]")
_COMMENT = re.compile(rb"[<:]comment\s")


@dataclass
class _Budget:
    """A few bytes of XML can stand for a million rows, or repeat one long text in every cell."""

    rows: int = MAX_LINES
    cells: int = MAX_CELLS
    characters: int = MAX_BYTES

    def spend(self, place: str, cells: list[str]) -> None:
        self.rows -= 1
        self.cells -= len(cells)
        self.characters -= sum(map(len, cells))
        if min(self.rows, self.cells, self.characters) < 0:
            raise Unreadable.at(
                place,
                f"a workbook may have at most {MAX_LINES:,} rows, {MAX_CELLS:,} cells "
                f"and {MAX_BYTES // MEGABYTE} MB of text.",
            )


def read_sheets(data: bytes, warnings: list[str]) -> dict[str, list[SheetRow]]:
    try:
        unpacked = _unpack(data)
        if _COMMENT.search(unpacked):
            warnings.append("Comments attached to cells are left out.")
        with python_warnings.catch_warnings(action="ignore"):
            return _sheets(unpacked)
    except Unreadable:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each fail in many ways
        raise Unreadable("This workbook is damaged. Save it again as .xlsx or CSV.") from error


def _unpack(data: bytes) -> bytes:
    """The same archive, uncompressed. Copying in pieces holds each part to the size that it declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        _check_parts(packed.infolist())
        for name in dict.fromkeys(packed.namelist()):
            with packed.open(name) as source, io.BytesIO() as part:
                shutil.copyfileobj(source, part)
                unpacked.writestr(zipfile.ZipInfo(name), _transitional(part.getvalue()))
    result = copy.getvalue()
    if result.count(b"<") > MAX_WORKBOOK_TAGS or len(_SHEET.findall(result)) > MAX_SHEETS:
        raise Unreadable(
            f"A workbook may have at most {MAX_SHEETS} sheets and {MAX_WORKBOOK_TAGS:,} XML tags."
        )
    return result


def _transitional(part: bytes) -> bytes:
    """Strict Open XML differs, for our purposes, only in its namespaces, and openpyxl knows the others."""
    return _STRICT.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", part)


def _check_parts(parts: list[zipfile.ZipInfo]) -> None:
    if len(parts) > MAX_WORKBOOK_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise Unreadable(
            f"A workbook may unpack to at most {MAX_UNPACKED_BYTES // MEGABYTE} MB, "
            f"in {MAX_WORKBOOK_PARTS:,} parts."
        )
    if any(part.filename == BACKUP_MANIFEST for part in parts):
        raise Unreadable("This is a backup of a whole installation, for `firehouse restore`.")
    usual = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
    if not usual or not any(part.filename.startswith("xl/") for part in parts):
        raise Unreadable("This is not an Excel workbook. Save it as .xlsx or CSV, or paste its text.")


def _sheets(data: bytes) -> dict[str, list[SheetRow]]:
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(data), read_only=True, keep_links=False, data_only=True)
    formulas = (
        load_workbook(io.BytesIO(data), read_only=True, keep_links=False) if _FORMULA.search(data) else None
    )
    budget = _Budget()
    return {
        sheet.title: list(_rows(sheet, formulas[sheet.title] if formulas else None, budget))
        for sheet in values.worksheets
    }


def _rows(sheet: Any, formulas: Any, budget: _Budget) -> Iterator[SheetRow]:
    pairs = zip(_cells(sheet), _cells(formulas) if formulas else repeat(()), strict=False)
    for number, (cells, sources) in enumerate(pairs, 1):
        place = f"Sheet {quote(sheet.title)}, row {number}"
        for cell, source in zip(cells, sources, strict=False):
            if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                cause = (
                    f"the formula in {source.coordinate} has no result. Open the file in Excel and save it."
                )
                raise Unreadable.at(place, cause)
        texts = ["" if cell.value is None else _text(cell) for cell in cells]
        budget.spend(place, texts)
        if any(texts):
            yield SheetRow.of(place, texts)


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs declare too few rows, and the rest would be lost
    return sheet.iter_rows()


def _text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(cell.value, float) and cell.value.is_integer():
        return str(int(cell.value))
    text = unix_lines(unescape(str(cell.value)))
    return guard(text) if cell.style_array.quotePrefix else text
