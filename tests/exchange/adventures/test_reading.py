import re
from pathlib import Path

import pytest

from exchange.adventures import reading
from exchange.adventures.stat_blocks import Catalogues
from exchange.adventures.writing import zipped
from exchange.reading import Unreadable
from exchange.sources import convert
from rules.refusal import Refusal

MANUAL = (Path(__file__).parents[3] / "docs" / "adventure-files.md").read_text(encoding="utf-8")
EXAMPLE = MANUAL.split("````")[1].removeprefix("markdown\n")
CATALOGUES = Catalogues.shipped()


def read(data):
    return reading.read(convert(data, "damp.md"), CATALOGUES)


def test_the_manuals_example_reads_as_it_says():
    manuscript = read(EXAMPLE)
    script = manuscript.script
    assert manuscript.warnings == []
    assert (script.title, script.place, script.fee) == ("Rising Damp", "The Marsh Arms", 500)
    (flo,), (drip,), (fight,) = script.extras, script.ghosts, script.encounters
    assert [(each.name, each.trait, each.bonus) for each in flo.talents] == [
        ("Haggle", "cool", 3),
        ("Pull Pints", "moves", 4),
    ]
    assert (flo.manner, flo.notes) == (
        "Polishes one glass throughout",
        "She has known about the body since 1961.",
    )
    assert (drip.fields["power"], drip.fields["looks_like"]) == (3, "A puddle, on the ceiling")
    assert (fight.ghosts, fight.notes) == (["Drip", "Drip"], "They go for the fuse box.")
    assert (fight.map.walls, fight.map.fog) == (("#####", "....#", "#####"), ("", "...##"))


LABELS = r"(?m)^(Client|Place|Fee|Ghosts|Extras|Talents|Goal|Manner|Touch Result|Looks like): "
AS_PEOPLE_SAVE_IT = {
    "windows": EXAMPLE.replace("\n", "\r\n").encode("utf_8_sig"),
    "utf-16": EXAMPLE.encode("utf_16"),
    "bold labels": re.sub(LABELS, r"**\1:** ", EXAMPLE),
    "bulleted labels": re.sub(LABELS, r"- \1: ", EXAMPLE),
    "spaced labels": re.sub(LABELS, r"\n\1: ", EXAMPLE),
    "lower case": re.sub(r"## \w+", lambda found: found[0].lower(), EXAMPLE),
    "grouped": EXAMPLE.replace("## Extra:", "## Cast\n### Extra:").replace("## Ghost:", "### Ghost:"),
    "plain scene": EXAMPLE.replace("## Scene: ", "## "),
    "no space": EXAMPLE.replace("## Ghost:", "##Ghost:"),
    "hard spaces": EXAMPLE.replace("## ", "##\xa0").replace("Fee: ", "Fee:\xa0"),
    "linked names": EXAMPLE.replace("Drip; Drip", "[[drip]], [[Drip]]"),
    "zipped": zipped(EXAMPLE, {"README.md": b"Enjoy"}),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_really_write_it_reads_like_a_clean_one(way):
    assert read(AS_PEOPLE_SAVE_IT[way]).script == read(EXAMPLE).script


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("Ghosts: Drip; Drip", "Ghosts: Drop", "“Drop” is not among"),
        (" . . . ? %", " . . . ?", "this row has 4 spaces"),
        (" . . . ? %", " . . x ? %", "“x” means nothing"),
        ("Metres: 1.5", "Metres: nan", "a number from"),
        ("Metres: 1.5", "Label: Z9 Far", "off the map"),
        ("Brains: 1  Cool: 1  Power: 3", "Brains: 1  Cool: 1  Power: 3-5", "Power"),
        ("## Handout: The plumber's bill", "## Ghost: DRIP", "already on line"),
        ("## Handout: The plumber's bill", "## Handout:", "needs a name"),
        ("## Scene: The cellar", "## Scene: Long\n" + "word " * 4001, "longer than 20,000"),
        ("## Scene: The cellar", "```map", "only a scene or an encounter"),
        ("Manner: Polishes one glass throughout", "Face: <b>", "a face is one word"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_refused_by_its_line(right, wrong, cause):
    line = EXAMPLE.split("\n").index(right) + 1
    with pytest.raises(Unreadable, match=f"^Line {line}: .*{cause}"):
        read(EXAMPLE.replace(right, wrong))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "nothing to import"),
        (b"%PDF-1.7", "PDF"),
        (EXAMPLE.replace("#\n```", "#"), "never closed"),
        ("# Big\n" + "a" * 20 * 2**20, "at most 20 MB"),
        ("# Many\n" + "## Page: a\n" * 2001, "at most 2,000 parts"),
        (zipped("# Bomb\n" + " " * 2**25, {}), "over 20 MB"),
        (zipped(EXAMPLE, {})[:-30], "damaged"),
    ],
    ids=range(7),
)
def test_what_is_no_adventure_or_too_much_of_one_is_refused(data, cause):
    with pytest.raises((Unreadable, Refusal), match=cause):
        read(data)


@pytest.mark.parametrize(
    ("written", "fee", "noted"),
    [("4.000", 4000, False), ("$2k", 2000, False), ("$300 plus expenses", 300, True), ("lots", 0, True)],
)
def test_a_fee_that_says_more_than_an_amount_stays_in_the_notes(written, fee, noted):
    manuscript = read(EXAMPLE.replace("$500", written))
    assert (manuscript.script.fee, written in manuscript.script.notes) == (fee, noted)
    assert bool(manuscript.warnings) == (not fee)


def test_a_likely_slip_is_pointed_out_and_its_text_kept():
    manuscript = read("# Job\n\n## Gohst: Drip\n\nAsk [[Flo]]. ![a map](https://example.com/map.png)")
    assert [warning[:20] for warning in manuscript.warnings] == [
        "Line 3: “Gohst” is n",
        "Line 5: the picture ",
        "Line 5: the link to ",
    ]
    assert manuscript.script.scenes[0].body.endswith("(https://example.com/map.png) %%")
