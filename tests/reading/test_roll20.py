import json

import pytest

from exchange.reading import Ability, Talent, Unreadable, read


def export(schema=3, character=None, **attributes):
    attribs = [{"name": name, "current": value, "max": ""} for name, value in attributes.items()]
    character = {"name": "Otis", "attribs": attribs, **(character or {})}
    return json.dumps({"schema_version": schema, **({"character": character} if schema == 3 else character)})


@pytest.mark.parametrize("schema", [1, 2, 3, 3.0])
def test_every_schema_is_read_with_the_sheets_defaults(schema):
    [star] = read(export(schema, cool=2, talent_4="Bluff"))
    assert (star.kind, star.name, star.brownie_points, star.brains) == ("star", "Otis", 20, None)
    assert star.talents == (Talent("Bluff", "cool", 5),)


def test_the_ghost_tab_gives_a_published_ghost_with_its_abilities():
    rows = {
        "repeating_ghostabilities_-Ma_1_specialability": "Flight",
        "repeating_ghostabilities_-Ma_1_specialabilitydesc": "Slow, and\nlow",
        "repeating_ghostabilities_-Mb_specialability": "terrorize",
        "repeating_ghostabilities_-Mb_specialabilitydesc": "Cats only",
    }
    [ghost] = read(export(tab=2, power="5", maxectopresence="3", **rows))
    assert (ghost.kind, ghost.power, ghost.published) == ("ghost", 5, True)
    assert ghost.abilities == (Ability("Flight", "Slow, and\nlow"), Ability("Terrorize"))
    assert ghost.notes == "maxectopresence: 3\nTerrorize: Cats only"


def test_the_biography_and_other_attributes_go_to_the_notes():
    [star] = read(
        export(character={"bio": "%3Cp%3ECaf%E9%20%26amp%3B%20bar%3C/p%3E"}, telex="555", character_bp=0)
    )
    assert (star.notes, star.brownie_points) == ("Café & bar\ntelex: 555", 0)


def test_a_list_of_exports_gives_each_character():
    assert [star.moves for star in read(f"[{export(moves=1)}, {export(2, moves=2)}]")] == [1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (export(4), "schema version “4” is unknown"),
        (export(tab=3), "“tab” must be 1"),
        (export(brains="many"), "brains must be one whole number"),
        (export(goal=["x"]), "a list or an object"),
        (export(goal="\ud800"), "cannot be stored"),
        (export(talent_1="Occult", talent_1_val="x"), "talent_1_val must be"),
        ("// mine\n" + export(), "Line 1: this is not valid JSON"),
        ('{"type": "handout"}', "not a character's export"),
        ('{\n"name": ', "Line 2: this is not valid JSON"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
