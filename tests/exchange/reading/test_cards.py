import pytest

from exchange.reading import ABILITIES, AbilityRecord, TalentRecord, Unreadable, read


def one(text, **options):
    [record] = read(text, **options)
    return record


def ability_names(text):
    return [ability.name for ability in one(f"Imp\nPower: 4\nAbilities: {text}").abilities]


@pytest.mark.parametrize(
    "line",
    ["Power 4", "Power: 4", "Power = 4", "power:4", "Power: 4D", "Power: 4d6", "Power: 4 dice", "Power:\n4"],
)
def test_every_spelling_of_a_number_gives_the_same_ghost(line):
    ghost = one(f"Imp\n{line}")
    assert (ghost.name, ghost.power, ghost.published, ghost.warnings) == ("Imp", 4, False, ())


@pytest.mark.parametrize(
    "value", ["lots", "-1", "100", "3.5", "3-5", "4 or 5", "4D+2", "1,000", "4x", "3-Feb", "3\t5", "9" * 5000]
)
def test_an_impossible_or_ambiguous_number_is_refused_by_line(value):
    with pytest.raises(Unreadable, match=r"^Line 3: Power must be one whole number from 0 to 99"):
        read(f"Imp\nCool: 1\nPower: {value}")


def test_a_trait_given_twice_is_refused():
    with pytest.raises(Unreadable, match=r"^Line 3: Power is given twice"):
        read("Imp\nPower: 4\nPower: 5")


def test_what_is_not_given_is_missing():
    ghost = one("Brains: ?  Goal: Mischief\nPower: 4")
    assert ghost.missing == ("name", "brains", "cool", "touch", "mannerisms", "abilities")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Frog 'n' Prince", "Frog 'n Prince"),
        ("frog ’n’ prince", "Frog 'n Prince"),
        ("Frog and Prince", "Frog 'n Prince"),
        ("Frog'n'Prince", "Frog 'n Prince"),
        ("Soul Sucking", "Soul-Sucking"),
        ("Soul – Sucking", "Soul-Sucking"),
        ("Materialise", "Materialize"),
        ("Eerie Lights & Sounds", "Eerie Light/Sound"),
        ("Dematerialize Objects", "Dematerialize Object"),
    ],
)
def test_abilities_are_known_however_they_are_spelled(typed, name):
    assert ability_names(typed) == [name]


@pytest.mark.parametrize("separator", [", ", "; ", "\n", "\n* ", " ", " / ", " and "])
def test_all_eighteen_abilities_are_told_apart(separator):
    assert ability_names(separator.join(ABILITIES)) == list(ABILITIES)


def test_an_unknown_ability_is_kept_whole_with_its_description():
    ghost = one("Imp\nPower: 4\nAbilities:\nAnimate Dead: raises one, or two\nFlight (slow, low), Zip")
    assert ghost.abilities == (
        AbilityRecord("Animate Dead", "raises one, or two"),
        AbilityRecord("Flight", "slow, low"),
        AbilityRecord("Zip"),
    )
    assert [ability.custom for ability in ghost.abilities] == [True, True, False]


def test_a_campaigns_own_abilities_are_known():
    ghost = one("Imp\nPower: 4\nAbilities: FLIGHT", abilities=["Flight"])
    assert (ghost.abilities[0].name, ghost.abilities[0].custom, ghost.warnings) == ("Flight", False, ())


@pytest.mark.parametrize("block", ["Power 4 Terrorize", "Power: 4\nEctopresence: 3"])
def test_the_base_games_layout_marks_a_ghost_as_published(block):
    assert one(f"Imp\n{block}").published


def test_a_heading_gives_the_class_and_a_remark():
    ghost = one("Old Mabel, Class IV, cranky librarian\nPower 4")
    assert (ghost.name, ghost.ghost_class, ghost.notes) == ("Old Mabel", 4, "cranky librarian")


@pytest.mark.parametrize(
    "line", ["Touch: Sticky", "Class: IX", "Muscles: 5", "Favourite: ham", "Goal: " + "x" * 201]
)
def test_what_does_not_fit_a_ghost_is_kept_in_the_notes_with_a_warning(line):
    ghost = one(f"Imp\nPower: 4\n{line}")
    assert ghost.notes == line
    assert ghost.warnings[0].startswith("Line 3: ")


def test_labels_within_a_sentence_stay_in_the_history():
    history = "It had Power 9 and one goal: revenge.\nPower 9 was its peak.\n\nThen it said: boo."
    ghost = one(f"Imp\nPower: 4\nHistory: {history}\nGoal: Absorb power 4 times")
    assert (ghost.power, ghost.history, ghost.goal) == (4, history, "Absorb power 4 times")


def test_a_quoted_label_stays_in_its_field():
    assert one("Imp\nPower: 4\nMannerisms: Says “Note: boo”").mannerisms == "Says “Note: boo”"


@pytest.mark.parametrize("card", ["Power: 4", "Power: 4\nAbilities: Zip"])
def test_a_sentence_is_not_taken_for_an_ability(card):
    assert one(f"Imp\n{card}\nHe was a nice man, once.").notes == "He was a nice man, once."


def test_a_name_above_a_trait_starts_a_card_even_when_no_field_repeats():
    first, second = read("Imp\nPower 4\nHistory: Old.\n\nWisp\nBrains 2\nTouch: Stun")
    assert (first.history, first.brains, second.name) == ("Old.", None, "Wisp")


def test_a_name_may_hold_a_label():
    assert [
        ghost.name for ghost in read("Cool Hand Luke\nPower 2\n\nThe Power\nPower 3\n\nGoal Keeper\nPower 4")
    ] == [
        "Cool Hand Luke",
        "The Power",
        "Goal Keeper",
    ]


def test_one_post_may_hold_stars_extras_and_ghosts():
    records = read(
        "Here is our team, as promised.\n\n## Dee\nBrains: 2\nMoves: 3\nBP: 17\n\nShe drives.\n\n"
        "Otis\n----\nConcept: dowser\nBrains 5 Occult 8\nMuscles 1\nBrownie Points 20\n\n"
        "Walter (Extra)\nBrains 3\nMuscles 2\n\nImp\nPower 2\n\nName: Ray\nBrains: 4\nBP: 1"
    )
    assert [(record.kind, record.name, record.brains) for record in records] == [
        ("star", "Dee", 2),
        ("star", "Otis", 5),
        ("extra", "Walter", 3),
        ("ghost", "Imp", None),
        ("star", "Ray", 4),
    ]
    assert records[0].notes == "Here is our team, as promised.\nShe drives."


def test_a_person_of_no_stated_kind_is_a_star_with_a_warning():
    star = one("Dee\nMuscles: 3")
    assert star.kind == "star"
    assert "Star or an Extra" in star.warnings[0]


def test_a_trait_with_a_current_value_is_read_as_its_normal_one():
    star = one("Dee\nMoves: 3 / 2 (Drive 6)\nBP: 2")
    assert (star.moves, star.talents, star.notes) == (3, (TalentRecord("Drive", "moves", 6),), "Moves: 3 / 2")


@pytest.mark.parametrize(
    ("typed", "talents"),
    [
        ("Occult 6", [("Occult", 6)]),
        ("- Occult (6D)", [("Occult", 6)]),
        ("(Occult: 6)", [("Occult", 6)]),
        ("Occult +3", [("Occult", 5)]),
        ("(Area 51 lore 6, Maths 5)", [("Area 51 lore", 6), ("Maths", 5)]),
        ("\n  Occult 6\n  Maths 5", [("Occult", 6), ("Maths", 5)]),
        ("(Occult)", [("Occult", None)]),
    ],
)
def test_talents_follow_their_trait(typed, talents):
    assert one(f"Dee\nBrains: 2 {typed}\nBP: 2").talents == tuple(
        TalentRecord(n, "brains", d) for n, d in talents
    )


def test_a_talents_trait_is_never_guessed_from_its_name():
    star = one("Dee\nBP: 2\nMoves: 3\nTalents: Occult (Brains) 6; Dodge 6")
    assert star.talents == (TalentRecord("Occult", "brains", 6), TalentRecord("Dodge", None, 6))
    assert "talents" in star.missing


@pytest.mark.parametrize("line", ["Imp - Cool 1, Power 4", "Imp: Cool 1, Power 4", "Imp (Cool 1, Power 4)"])
def test_a_ghost_on_one_line_keeps_none_of_the_punctuation(line):
    ghost = one(line)
    assert (ghost.name, ghost.cool, ghost.power, ghost.warnings) == ("Imp", 1, 4, ())


@pytest.mark.parametrize(
    ("typed", "touch"), [("Slime (green)", "slime"), ("3 (Stun)", "stun"), ("Stun, or slime", None)]
)
def test_a_touch_result_with_a_remark_is_read_unless_it_names_two(typed, touch):
    ghost = one(f"Imp\nPower 4\nTouch: {typed}")
    assert (ghost.touch, ghost.notes) == (touch, f"Touch: {typed}")


def test_slashes_may_part_abilities():
    assert ability_names("Zip/Eerie Light/Sound/Murphy") == ["Zip", "Eerie Light/Sound", "Murphy"]


@pytest.mark.parametrize(
    ("typed", "talents"),
    [
        ("Talents: Bluff (Cool) 6, Run (Moves) 7", [("Bluff", "cool", 6), ("Run", "moves", 7)]),
        ("Talents: Bluff, Run", [("Bluff", None, None), ("Run", None, None)]),
        ("Bluff 6     Run 7", [("Bluff", None, 6), ("Run", None, 7)]),
    ],
)
def test_talents_on_one_line_are_told_apart_and_given_no_trait_by_guess(typed, talents):
    assert one(f"Dee\nCool 3      Moves 4\n{typed}").talents == tuple(TalentRecord(*each) for each in talents)


def test_an_overlong_description_goes_to_the_notes():
    ghost = one(f"Imp\nPower 4\nAbilities: Hum: {'m' * 2001}")
    assert (ghost.abilities, ghost.notes) == ((AbilityRecord("Hum"),), f"Hum: {'m' * 2001}")
