import csv
import io
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from exchange.reading import ABILITIES, AbilityRecord, GhostRecord, read
from exchange.writing import csv_lines, ghosts_csv, ghosts_text, ghosts_xlsx

CARDS = Path(__file__).parent / "samples" / "cards.txt"
WRITERS = pytest.mark.parametrize("write", [ghosts_text, ghosts_csv, ghosts_xlsx])
BLANK = GhostRecord(name="Imp", power=2, goal="", mannerisms="", history="")
AWKWARD = [
    *(
        "Power: 9",
        "Name",
        "Name,Power",
        "Ectopresence 3",
        "Class IV",
        "ghost",
        "Total",
        "zip",
        "none",
        "#N/A",
    ),
    *("\n", "\n\n", "-" * 20, "**a**", "_x000A_", "é", "e\u0301", "\xa0", "\x0c", "\u2028", "\ufeff", '{"a'),
    *"=+-@'\"¦|,;\t ()\\",
]


def texts(longest, shortest=0):
    any_text = st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), min_size=1, max_size=6)
    pieces = st.lists(st.sampled_from(AWKWARD) | any_text, min_size=shortest, max_size=4)
    return pieces.map(lambda parts: "".join(parts)[:longest])


SCORES = st.none() | st.integers(0, 99)
GHOSTS = st.builds(
    GhostRecord,
    name=texts(80, 1),
    brains=SCORES,
    cool=SCORES,
    power=SCORES,
    touch=st.sampled_from([None, "nothing", "stun", "slime"]),
    goal=texts(200),
    mannerisms=texts(200),
    history=texts(10_000),
    notes=texts(10_000),
    ghost_class=st.none() | st.integers(1, 7),
    victim_form=texts(80),
    looks_like=texts(200),
    face=st.sampled_from(["", "blob-green-fez", "0123", "-1"]),
    slaves=st.lists(texts(80, 1), max_size=2).map(tuple),
    materialized=st.booleans(),
    abilities=st.lists(
        st.builds(
            AbilityRecord,
            st.sampled_from(ABILITIES) | texts(80, 1),
            texts(200),
            settings=st.just(()) | texts(80, 1).map(lambda text: (("many", True), ("feels", text))),
            score=SCORES,
        ),
        max_size=3,
        unique_by=lambda ability: ability.name,
    ).map(tuple),
)


@WRITERS
@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(st.lists(GHOSTS, min_size=1, max_size=3))
def test_any_ghosts_come_back_unchanged(write, ghosts):
    assert read(write(ghosts)) == ghosts


@WRITERS
def test_awkward_text_comes_back_unchanged_in_every_field(write):
    ghosts = [
        replace(BLANK, **{field: text})
        for field in ("name", "goal", "mannerisms", "history", "notes", "victim_form")
        for text in AWKWARD
    ]
    ghosts += [replace(BLANK, slaves=(text, "Al")) for text in AWKWARD]
    assert read(write(ghosts)) == ghosts


@WRITERS
def test_line_endings_come_back_as_line_feeds(write):
    assert read(write([replace(BLANK, history="One\r\nTwo\rThree")]))[0].history == "One\nTwo\nThree"


def test_an_ordinary_ghost_is_written_as_an_ordinary_card():
    card = ghosts_text(read(CARDS.read_bytes()))
    assert "The Night Porter\nBrains: 2            Goal: Carry every bag to room 13\n" in card
    assert "¦" not in card


def test_only_the_text_that_would_be_misread_is_marked():
    card = ghosts_text([replace(BLANK, goal="Silence", notes="Ectopresence: 3")])
    assert [line for line in card.splitlines() if "¦" in line] == ["  ¦ Ectopresence: 3"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_text_that_looks_like_a_formula_stays_text(text):
    ghosts = [replace(BLANK, name=text)]
    cell = load_workbook(io.BytesIO(ghosts_xlsx(ghosts))).active["B2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (text, "s", True)
    assert f",'{text},".encode() in ghosts_csv(ghosts)


def test_a_workbook_is_refused_rather_than_cut_short():
    abilities = tuple(AbilityRecord(f"Saga {number}", "x" * 10_000) for number in range(4))
    with pytest.raises(ValueError, match="Export as CSV"):
        ghosts_xlsx([replace(BLANK, abilities=abilities)])


def test_csv_lines_open_with_a_mark_and_defuse_text_but_not_numbers():
    data = "".join(csv_lines([["Écharpe", "=1+1", " @x", -5, None, "a,\nb"]])).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert list(rows) == [["Écharpe", "'=1+1", "' @x", "-5", "", "a,\nb"]]


def test_no_formula_appears_where_excel_divides_at_semicolons():
    text = "".join(csv_lines([[1, "a;=1+1;b\n@c; d-e"]]))
    assert text == "\ufeff1,\"a;'=1+1;b\n'@c; d-e\"\r\n"


def test_csv_lines_take_rows_only_as_they_are_needed():
    assert list(islice(csv_lines([number] for number in count()), 3)) == ["\ufeff", "0\r\n", "1\r\n"]
