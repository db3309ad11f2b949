import io
import struct
import tracemalloc
import zipfile

import pytest

from exchange.reading import MAX_BYTES, MAX_RECORDS, GhostRecord, Unreadable, limits, read
from exchange.writing import ghosts_xlsx

SHEET = "xl/worksheets/sheet1.xml"


def workbook_with(change):
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(ghosts_xlsx([GhostRecord(name="Imp", power=2)]))) as source,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in sorted(source.namelist(), key=SHEET.__eq__):
            target.writestr(name, change(source.read(name)) if name == SHEET else source.read(name))
    return output.getvalue()


@pytest.fixture(scope="module")
def bomb():
    return workbook_with(lambda xml: xml + b" " * limits.MAX_UNPACKED_BYTES)


def test_five_thousand_records_in_five_megabytes_are_read():
    table = "Name,Power,History\n" + f"Imp,3,{'boo ' * 263}\n" * MAX_RECORDS
    assert len(table) > 5 * limits.MEGABYTE
    assert len(read(table)) == MAX_RECORDS == 5_000


@pytest.mark.parametrize(
    "text", ["Name,Power\n" + "Imp,3\n" * 5_001, "Imp\nPower 3\n\n" * 5_001], ids=["rows", "cards"]
)
def test_one_record_too_many_is_refused(text):
    with pytest.raises(Unreadable, match="at most 5,000 records"):
        read(text)


def test_one_byte_too_many_is_refused():
    with pytest.raises(Unreadable, match="at most 10 MB"):
        read(b"x" * (MAX_BYTES + 1))


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (f"{'x' * 81}\nPower 1", "Line 1: the name .* longer than 80"),
        (f"Imp\nPower 1\nHistory: {'x' * 10_001}", "Line 3: the history is longer than 10,000"),
        (f"Imp\nPower 1\nNotes: {'x' * 10_001}", "Line 1: the notes.* longer than 10,000"),
        ("Dee\nCool 1\nBP: 10000", "Line 3: BP must be one whole number from 0 to 9999"),
    ],
    ids=["name", "history", "notes", "points"],
)
def test_a_value_past_its_bound_is_refused(card, cause):
    with pytest.raises(Unreadable, match=cause):
        read(card)


def test_a_zip_bomb_is_refused(bomb):
    with pytest.raises(Unreadable, match="unpack to at most 50 MB"):
        read(bomb)


def test_a_zip_bomb_that_understates_its_size_is_never_unpacked(bomb):
    lying = bytearray(bomb)
    struct.pack_into("<I", lying, lying.rindex(b"PK\x01\x02") + 24, 1_000)
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match="damaged"):
            read(bytes(lying))
        assert tracemalloc.get_traced_memory()[1] < 5 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


def test_a_row_numbered_in_the_billions_is_refused():
    with pytest.raises(Unreadable, match="at most 250,000 rows"):
        read(workbook_with(lambda xml: xml.replace(b'<row r="2"', b'<row r="9000000000"')))


def test_xml_entities_are_never_expanded():
    with pytest.raises(Unreadable, match="damaged"):
        read(workbook_with(lambda xml: b'<!DOCTYPE w [<!ENTITY a "boo">]>' + xml.replace(b"Imp", b"&a;")))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "nothing to import"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
        (b"PK\x05\x06" + bytes(18), "not an Excel workbook"),
        (b"Boiler Imp\nPower 4\0\nGoal: Bang on every pipe", "Line 2: there is a null character"),
        (b"Dear diary", "No Star, Extra or ghost was found"),
    ],
)
def test_other_files_are_refused_for_what_they_are(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)
