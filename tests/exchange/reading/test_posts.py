"""Cards as they stand in blog and forum posts."""

import json
from pathlib import Path

import pytest

from exchange.reading import ABILITIES, Unreadable, read

POSTS = Path(__file__).parent / "samples" / "posts"
EXPECTED = json.loads((POSTS / "expected.json").read_text(encoding="utf-8"))
TRAITS = "Brains: 4\nMuscles: 2\nMoves: 3\nCool: 3"


def abilities(text, **options):
    [ghost] = read(text, **options)
    return [ability.name for ability in ghost.abilities]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_post_reads_as_expected(name):
    [record], [expected] = read((POSTS / name).read_bytes()), EXPECTED[name]
    assert {key: record.as_json()[key] for key in expected} == expected


@pytest.mark.parametrize("card", [f"Nora\n{TRAITS}", "Nora Brains 4 Muscles 2 Moves 3 Cool 3"])
@pytest.mark.parametrize(
    "prose",
    [
        "The four Traits are Brains, Muscles, Moves, Cool",
        "You choose a goal, name, Brains, Cool, and off you go!",
        "First, Brains; then Muscles; Moves; Cool; done.\nIt took, oh, ten minutes.",
        "Brains, Muscles, Moves, Cool.",
        "There are four,\xa0Brains,\xa0Muscles,\nMoves, Cool,\nand that is all you need.",
    ],
)
def test_prose_that_lists_the_traits_is_not_a_table(prose, card):
    [star] = read(f"{prose}\n\n{card}")
    assert (star.name, star.brains, star.cool) == ("Nora", 4, 3)


@pytest.mark.parametrize(
    "table", ["Name;Power\nImp;3", "Name, Power, History\nImp, 3, It had Power 9", "Name\tPower\nImp\t3"]
)
def test_a_table_under_such_prose_is_still_a_table(table):
    [ghost] = read(f"Here are the numbers, Brains, Cool, Power, as promised.\n\n{table}")
    assert (ghost.name, ghost.power) == ("Imp", 3)


@pytest.mark.parametrize(
    "heading", ["Traits", "## Stats", "**Traits & Talents**", "Game Statistics:", "ATTRIBUTES\n----------"]
)
def test_a_sections_heading_is_nobodys_name(heading):
    sheets = (f"{name}\n\nHair: grey\n\n{heading}\n{TRAITS}" for name in ("Hollis", "Nora"))
    assert [star.name for star in read("\n\n".join(sheets))] == ["Hollis", "Nora"]
    assert read(f"{heading}\n{TRAITS}")[0].name is None


@pytest.mark.parametrize(
    "text",
    [
        "Nora\nBRN 4 MUS 2 MOV 3 COOL 3",
        "Nora\nBrn: 4 · Mus: 2 · Mov: 3 · Cool: 3",
        "Name,BRN,MUS,MOV,COOL\nNora,4,2,3,3",
    ],
)
def test_short_labels_are_the_traits(text):
    [star] = read(text)
    assert (star.name, star.brains, star.muscles, star.moves, star.notes) == ("Nora", 4, 2, 3, "")


@pytest.mark.parametrize("dot", [" · ", "·", " • ", " ∙ "])
def test_a_dot_parts_any_list(dot):
    assert abilities(f"Imp\nPower 3\nAbilities: Zip{dot}Cold Spot{dot}Hum") == ["Zip", "Cold Spot", "Hum"]
    [star] = read(f"Nora\n{TRAITS}\nTalents: Maths (BRN) 7{dot}Cycle (MOV) 6")
    assert [(each.name, each.trait) for each in star.talents] == [("Maths", "brains"), ("Cycle", "moves")]


def test_the_base_games_names_are_ours_unless_the_campaign_has_its_own():
    card = "Imp\nPower 3\nAbilities: slime, Make Illusions, Slime Trail"
    assert abilities(card) == ["Slime Attack", "Illusion", "Slime Trail"]
    assert abilities(card, abilities=[*ABILITIES, "Slime"])[0] == "Slime"


def test_a_tangled_post_says_to_paste_just_the_card():
    chatter = "I ran this last week. It went well. They all screamed. Here it is again.\n\n"
    with pytest.raises(Unreadable, match=r"Power must be one whole number.*paste just the card"):
        read(f"{chatter}Imp\nPower: whatever suits your table")
    with pytest.raises(Unreadable, match="paste just the card"):
        read(chatter)
    assert any("paste just the card" in each for each in read(f"{chatter}Imp\nPower: 3")[0].warnings)


@pytest.mark.parametrize(
    "text", [f"Nora\n{TRAITS}\nGM's notes: A spy", "Name,Brains,BP,GM Notes\nNora,4,20,A spy"]
)
def test_the_gms_notes_on_a_star_are_kept_apart_in_any_layout(text):
    [star] = read(text)
    assert (star.notes, star.secret_notes) == ("", "A spy")
