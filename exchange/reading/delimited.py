"""CSV, TSV, Markdown tables and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from .errors import Unreadable
from .labels import SCORES, SPELLINGS, field_of_column
from .limits import HEADER_WITHIN, MAX_COLUMNS
from .sideways import names_in
from .tables import SheetRow, is_header
from .text import VERBATIM, even

_DELIMITERS = "\t;,|"
_LONGEST_HEADER = 20_000
_SCORE = "|".join(spelling for score in sorted(SCORES) for spelling in SPELLINGS[score])
_CARD_LINE = re.compile(rf"\W{{0,20}}(?:{_SCORE})(?:\W{{0,2}}[:=](?![,;]|\t\D)|\s\d)", re.IGNORECASE)
_SCORE_GIVEN = re.compile(rf"\b(?:{_SCORE})[^\w,;\n]{{1,6}}\d", re.IGNORECASE)
_FIRST_ROWS = 5
_SEPARATOR_HINT = re.compile(r'"?sep=."?\n', re.IGNORECASE)
_PADDED_QUOTE = re.compile(r'" ++(?=[,;\t|\n]|$)')


def _first_lines(text: str) -> list[str]:
    lines = text.lstrip().split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    return [line for line in lines if len(line) <= _LONGEST_HEADER and not line.lstrip().startswith(VERBATIM)]


def find_sideways_delimiter(text: str) -> str | None:
    lines = _first_lines(text)
    for delimiter in _DELIMITERS:
        if any(_CARD_LINE.match(line) for line in lines if delimiter not in line):
            continue
        cut = (line.replace('"', "").split(delimiter)[:MAX_COLUMNS] for line in lines if delimiter in line)
        # One character with a tab after each label is an ordinary card.
        if names_in([SheetRow.of("", cells) for cells in cut]) > (delimiter == "\t"):
            return delimiter
    return None


def find_delimiter(text: str) -> str | None:
    """The character that cuts one of the first lines into a header, if the text is a table."""
    lines = list(filter(str.strip, _first_lines(text)))
    doubtful = None
    for number, line in enumerate(lines, 1):
        if _CARD_LINE.match(line):
            return None
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            if is_header(_cut(line, delimiter)):
                if not _may_be_prose(line, delimiter, lines[number : number + _FIRST_ROWS]):
                    return delimiter
                doubtful = doubtful or delimiter
    return None if doubtful and _SCORE_GIVEN.search(text) else doubtful


def _cut(line: str, delimiter: str) -> SheetRow:
    return SheetRow.of("", line.split(delimiter)[:MAX_COLUMNS])


def _may_be_prose(line: str, delimiter: str, below: list[str]) -> bool:
    """A sentence may list “Brains, Muscles, Moves” too, but no numbers stand under its words."""
    if delimiter not in ",;" or f"{delimiter} " not in even(line):
        return False
    fields = [field_of_column(cell) for cell in _cut(line, delimiter).cells]
    return not any(
        field in SCORES and cell[:1].isdigit()
        for row in below
        for field, cell in zip(fields, _cut(row, delimiter).cells, strict=False)
    )


def read_rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    if _SEPARATOR_HINT.match(text):
        text = text[text.index("\n") :]
    lines = io.StringIO(text)
    number = 1
    while lines.tell() < len(text):
        start = lines.tell()
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, height = next(reader), reader.line_num
        except csv.Error as error:
            if reader.line_num > 1 or "expected after" not in str(error):
                cause = "a cell opens with a quotation mark that is never closed, or is far too long."
                raise Unreadable.at(f"Line {number}", cause) from error
            lines.seek(start)
            cells, height = _loosely_quoted(lines.readline(), delimiter, f"Line {number}"), 1
        yield SheetRow.of(f"Line {number}", cells)
        number += height


def _loosely_quoted(line: str, delimiter: str, place: str) -> list[str]:
    """A typed or pasted row, in which text or a space follows a closing quotation mark."""
    if delimiter in "\t|":
        return line.rstrip("\n").split(delimiter)
    try:
        return next(
            csv.reader(
                [_PADDED_QUOTE.sub('"', line)], delimiter=delimiter, skipinitialspace=True, strict=True
            )
        )
    except csv.Error as error:
        cause = 'text follows the quotation mark that closes a cell. Inside a cell, write "" for one mark.'
        raise Unreadable.at(place, cause) from error
