"""Choosing a reader by what the input holds."""

import re
from collections.abc import Iterator

from .abilities import Catalogue
from .cards import read_cards
from .decoding import decode, detect
from .delimited import find_delimiter, find_sideways_delimiter, read_rows
from .drafts import Draft
from .errors import Unreadable
from .limits import HEADER_WITHIN, MAX_BYTES, MAX_LINES, MEGABYTE
from .roll20 import read_roll20
from .sideways import names_in, read_sideways
from .tables import read_table
from .text import unix_lines
from .workbooks import read_sheets

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or CSV",
    b"%PDF-": "a PDF. Copy its text and paste that",
    b"{\\rtf": "rich text. Copy its text and paste that",
    b"\x89PNG": "a picture. Type the card and paste that",
    b"\xff\xd8\xff": "a picture. Type the card and paste that",
    b"\x1f\x8b": "a compressed file. Unpack it first",
}
_FENCE = re.compile(r"^```\w*+[ ]*+$", re.MULTILINE)
_JSON = re.compile(r'\s*+(?://[^\n]*+\s*+)*+(?:\[\s*+)?\{\s*+["“\'}/]')


def encoding_of(data: bytes, chosen: str | None = None) -> str | None:
    """The encoding in which the file is read. A workbook has none."""
    check_file(data)
    return None if data.startswith(_ZIP) else chosen or detect(data)


def check_file(data: bytes | str) -> None:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"One import may be at most {MAX_BYTES // MEGABYTE} MB. Split it into parts.")
    for signature, advice in _OTHER_FORMATS.items():
        if isinstance(data, bytes) and data.startswith(signature):
            raise Unreadable(f"This is {advice}.")


def read_drafts(
    data: bytes | str, catalogue: Catalogue, warnings: list[str], encoding: str | None = None
) -> Iterator[Draft]:
    """Whatever concerns the input as a whole is added to `warnings`."""
    check_file(data)
    if isinstance(data, bytes) and data.startswith(_ZIP):
        for title, rows in read_sheets(data, warnings).items():
            if names_in(rows[:HEADER_WITHIN]):
                yield from read_sideways(rows, title)
            else:
                yield from read_table(rows, warnings, title)
        return
    text = text_of(data, warnings, encoding)
    if _JSON.match(text):
        yield from read_roll20(text, catalogue)
    elif delimiter := find_sideways_delimiter(text):
        yield from read_sideways(read_rows(text, delimiter))
    elif delimiter := find_delimiter(text):
        yield from read_table(read_rows(text, delimiter), warnings)
    else:
        yield from read_cards(text, catalogue)


def text_of(data: bytes | str, warnings: list[str], encoding: str | None) -> str:
    text, doubts = decode(data, encoding) if isinstance(data, bytes) else (data, [])
    warnings += doubts
    text = unix_lines(text).lstrip("\ufeff").removesuffix("\x1a")
    if text.lstrip().startswith("```") and text.rstrip().endswith("```"):
        text = _FENCE.sub("", text)
    if not text.strip():
        raise Unreadable("There is nothing to import: the text is empty.")
    if text.count("\n") > MAX_LINES:
        raise Unreadable(f"One import may have at most {MAX_LINES:,} lines.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable.at(f"Line {line}", "there is a null character, so this is not a text file.")
    return text
