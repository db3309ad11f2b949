import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from exchange.reading import GhostRecord, TalentRecord, Unreadable, read

IMP = GhostRecord(name="Imp", power=3, cool=1)


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        "Name,Power,Cool\nImp,3,1",
        "Ｎａｍｅ,Power,Cool\n,(dice),(dice)\nImp,3E+00,1",
        "cool\tPOWER\tGhost\n1\t3D\tImp\n",
        'sep=;\n"Name";"Power (dice)";"Cool"\n\n;;\n"Imp" ; 3,0 ; 1',
        "Hotel job, part 2\n\n,Name:,Power:,Cool:\n,Imp,3.0,1\n,Total,3,1",
        "| **Name** | Power | Cool |\n|---|:---:|---|\n| **Imp** | 3 | 1 |",
        workbook(Hotel=[["Hotel job"], [], [None, "Name", "Power", "Cool"], [None, "Imp", 3.0, "1"]]),
        '"Name";"Imp"\nKind;Ghost\n;\nPower:;3\nCool;1',
        workbook(Imp=[[None, "Name", "Imp"], [None, "Power", 3], [None, "Cool", 1]]),
    ],
    ids=["csv", "units", "pasted", "semicolons", "titled", "markdown", "xlsx", "sideways", "sheet"],
)
def test_every_kind_of_table_gives_the_same_ghost(table):
    assert read(table) == [IMP]


def test_characters_may_stand_side_by_side_and_nothing_among_them_is_lost():
    dee, imp = read(
        "Hotel job\nName\tDee\t\t\tImp\nBrains\t2\tMaths\t5\t1\nPower\t\t\t\t3\n"
        "Abilities\t\t\t\tZip\n\t\t\t\tMurphy\nHat\tBowler"
    )
    assert (dee.kind, dee.talents) == ("star", (TalentRecord("Maths", "brains", 5),))
    assert dee.notes == "Hotel job\nHat: Bowler"
    assert (imp.name, imp.power, [each.name for each in imp.abilities]) == ("Imp", 3, ["Zip", "Murphy"])


def test_pasted_cells_keep_their_line_breaks_and_quotation_marks():
    [first, second] = read('Name\tPower\tHistory\nImp\t3\t"One\r\n""Two"""\n"Big" Al\t2\tsays "boo"')
    assert (first.history, second.name, second.history) == ('One\n"Two"', '"Big" Al', 'says "boo"')


def test_a_refusal_counts_the_lines_inside_cells():
    with pytest.raises(Unreadable, match=r"^Line 4: Power must be"):
        read('Name,Power,History\nImp,3,"One\nTwo"\nAl,3.5,')


def test_an_unclosed_quotation_mark_does_not_swallow_rows():
    with pytest.raises(Unreadable, match=r"^Line 2: .*never closed"):
        read('Name,Power,History\nImp,3,"One\nAl,2,Two')


def test_rows_without_a_header_are_refused():
    with pytest.raises(Unreadable, match="needs a header"):
        read("Imp\t3\t1\nAl\t2\t2")


def test_unknown_columns_and_extra_cells_go_to_the_notes():
    [ghost] = read("Name,Power,Room\nImp,3,13,cellar")
    assert ghost.notes == "Room: 13\ncellar"
    assert "more cells than the header" in ghost.warnings[0]


def test_abilities_may_take_several_columns():
    [ghost] = read("Name,Power,Ability 1,Ability 2\nImp,3,Zip,Murphy")
    assert [ability.name for ability in ghost.abilities] == ["Zip", "Murphy"]


def test_one_table_may_hold_every_kind():
    records = read("Name,Type,Muscles,Power,BP\nDee,,3,,17\nWalter,NPC,2,,\nImp,,,3,")
    assert [(record.kind, record.notes) for record in records] == [("star", ""), ("extra", ""), ("ghost", "")]


@pytest.mark.parametrize(
    "table",
    [
        "Name,Brains,Moves\nDee,2 (Maths 5),3 (Drive 6)",
        "Name,Brains,Moves,Brains Talent,Talent (Moves)\nDee,2,3,Maths 5,Drive +3",
        "Name,Brains,Talent,Dice,Moves,Talent,Dice\nDee,2,Maths,5,3,Drive,6",
        "Name,Brains,Moves,Talents\nDee,2,3,Maths (Brains) 5; Drive (Moves) 6",
    ],
)
def test_talents_are_read_from_any_usual_columns(table):
    assert read(table)[0].talents == (TalentRecord("Maths", "brains", 5), TalentRecord("Drive", "moves", 6))


def test_a_second_table_has_its_own_title_and_header():
    records = read("Name,Power\nImp,3\n\nExtras\nMoves,Name\n2,Walter")
    assert [(record.kind, record.name) for record in records] == [("ghost", "Imp"), ("extra", "Walter")]


def test_every_sheet_is_read_and_what_is_left_out_is_named():
    ghost, extra = read(
        workbook(
            Ghosts=[["Name", "Power"], ["Imp", 3]], Extras=[["Name", "Moves"], ["Al", 2]], Plot=[["A fire"]]
        )
    )
    assert (ghost.kind, extra.kind) == ("ghost", "extra")
    assert ghost.warnings == ("Sheet “Plot”, row 1: “A fire” is not a character, and is left out.",)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("=1+2", "the formula in B2 has no result"),
        (datetime.date(2024, 3, 2), "Power must be"),
        ("#REF!", "Power must"),
    ],
)
def test_a_cell_without_a_usable_value_is_refused_by_sheet_and_row(cell, cause):
    with pytest.raises(Unreadable, match=f"^Sheet “Hotel”, row 2: {cause}"):
        read(workbook(Hotel=[["Name", "Power"], ["Imp", cell]]))


def test_a_strict_open_xml_workbook_reads_like_any_other():
    usual, strict = workbook(Ghosts=[["Name", "Power", "Cool"], ["Imp", 3, 1]]), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(usual)) as source, zipfile.ZipFile(strict, "w") as target:
        for name in source.namelist():
            part = source.read(name).decode()
            for family in ("spreadsheetml", "officeDocument", "drawingml"):
                part = part.replace(
                    f"schemas.openxmlformats.org/{family}/2006", f"purl.oclc.org/ooxml/{family}"
                )
            target.writestr(name, part)
    assert b"purl.oclc.org/ooxml/spreadsheetml/main" in strict.getvalue()
    assert read(strict.getvalue()) == [IMP]
