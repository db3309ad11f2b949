import json

import pytest

from exchange.reading import AbilityRecord, TalentRecord, Unreadable, read


def export(schema=3, character=None, **attributes):
    attribs = [{"name": name, "current": value, "max": ""} for name, value in attributes.items()]
    character = {"name": "Otis", "attribs": attribs, **(character or {})}
    return json.dumps({"schema_version": schema, **({"character": character} if schema == 3 else character)})


@pytest.mark.parametrize("schema", [1, 2, 3, 3.0])
def test_every_schema_is_read_with_the_sheets_defaults(schema):
    [star] = read(export(schema, cool=2, talent_4="Bluff"))
    assert (star.kind, star.name, star.brownie_points, star.brains) == ("star", "Otis", 20, None)
    assert star.talents == (TalentRecord("Bluff", "cool", 5),)


def test_the_ghost_tab_gives_a_published_ghost_with_its_abilities():
    rows = {
        "repeating_ghostabilities_-Ma_1_specialability": "Flight",
        "repeating_ghostabilities_-Ma_1_specialabilitydesc": "Slow, and\nlow",
        "repeating_ghostabilities_-Mb_specialability": "terrorize",
        "repeating_ghostabilities_-Mb_specialabilitydesc": "Cats only",
    }
    [ghost] = read(export(tab=2, power="5", maxectopresence="3", **rows))
    assert (ghost.kind, ghost.power, ghost.published) == ("ghost", 5, True)
    assert ghost.abilities == (AbilityRecord("Flight", "Slow, and\nlow"), AbilityRecord("Terrorize"))
    assert ghost.notes == "Ectopresence: 3\nTerrorize: Cats only"


def test_the_biography_and_other_attributes_go_to_the_notes():
    [star] = read(
        export(character={"bio": "%3Cp%3ECaf%E9%20%26amp%3B%20bar%3C/p%3E"}, telex="555", character_bp=0)
    )
    assert (star.notes, star.brownie_points) == ("Telex: 555\nCafé & bar", 0)


def test_the_sheets_other_boxes_are_read_and_its_bookkeeping_is_not():
    [star] = read(export(residence="Queens", phone="555-0100", character_startingbp=25, character_bp=12))
    assert star.notes == "Residence: Queens\nPhone: 555-0100\nStarting Brownie Points: 25"
    assert (star.brownie_points, star.warnings) == (12, ())
    rows = {
        "repeating_ghostabilities_-Ma_specialability": "Slime",
        "repeating_ghostabilities_-Mb_specialability": "Make Illusion",
        "_reporder_repeating_ghostabilities": "-Mb,-Ma",
    }
    [ghost] = read(export(tab=2, power=5, maxectopresence=6, currectopresence=2, **rows))
    assert ghost.abilities == (AbilityRecord("Illusion"), AbilityRecord("Slime Attack"))
    assert ghost.notes == "Ectopresence: 6 (now 2)"


def test_the_gms_notes_stay_out_of_the_notes_that_a_player_reads():
    secret = {"gmnotes": "<p>Is possessed</p>"}
    [star], [ghost] = read(export(character=secret)), read(export(character=secret, tab=2))
    assert (star.notes, star.secret_notes, ghost.notes) == ("", "Is possessed", "Is possessed")


@pytest.mark.parametrize(
    "text",
    ['{"name": "Imp", "system": {"power": 3}}', '[{"name": "Imp"}]', '{"name": ', '{"a": {"attribs": 1}}'],
)
def test_other_json_is_not_called_roll20s(text):
    with pytest.raises(Unreadable, match="does not read this kind of JSON") as refusal:
        read(text)
    assert "Roll20" not in str(refusal.value)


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
        ('{\n"attribs": ', "Line 2: this is not valid JSON"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
