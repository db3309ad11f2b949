"""What a scene's Markdown is read as."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adventures.scenes import notes
from adventures.scenes.cue_kinds import Cue
from adventures.scenes.cues.breakage import Breakage
from adventures.scenes.cues.clue import WrittenClue
from adventures.scenes.cues.encounter import Showdown
from adventures.scenes.cues.link import Link
from adventures.scenes.cues.passage import Passage
from adventures.scenes.cues.roll import WrittenRoll
from adventures.scenes.marking import MOST_CUES, mark
from adventures.scenes.written_rolls import RollTerms
from adventures.tracks.cues.track import WrittenTrack
from rules.pools import Trait

BRAINS, MUSCLES, MOVES, COOL = Trait.BRAINS, Trait.MUSCLES, Trait.MOVES, Trait.COOL
TALENTS = frozenset({("Parapsychology", BRAINS), ("Haggle", COOL)})


def cues(text, kind):
    return mark(text, TALENTS).all(kind)


def html(text):
    return "".join(piece for piece in mark(text, TALENTS).pieces if not isinstance(piece, Cue))


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Try Brains or Parapsychology, 10.", RollTerms((BRAINS,), ("Parapsychology",), 10)),
        ("brains or parapsychology, 10", RollTerms((BRAINS,), ("Parapsychology",), 10)),
        ("**Cool**, 12", RollTerms((COOL,), (), 12)),
        ("(Brains against 12)", RollTerms((BRAINS,), (), 12)),
        ("Cool, Bluff or Red Tape, difficulty 10.", RollTerms((COOL,), ("Bluff", "Red Tape"), 10)),
        ("make Moves, Dance or Roller-Skate against 10", RollTerms((MOVES,), ("Dance", "Roller-Skate"), 10)),
        ("a Muscles or Moves roll (15)", RollTerms((MUSCLES, MOVES), (), 15)),
        ("Brains (Parapsychology) – 8", RollTerms((BRAINS,), ("Parapsychology",), 8)),
        ("Parapsychology, 14", RollTerms((BRAINS,), ("Parapsychology",), 14)),
        ("Cool against Dolores's Haggle. A win", RollTerms((COOL,), (), None, "Dolores", ("Haggle",))),
        ("Cool vs. [[Dolores Finch]]’s Haggle", RollTerms((COOL,), (), None, "Dolores Finch", ("Haggle",))),
        ("Muscles against his Power", RollTerms((MUSCLES,), (), None, "", ("Power",))),
    ],
)
def test_a_roll_is_read_as_a_ghostmaster_writes_it(text, terms):
    assert [each.terms for each in cues(text, WrittenRoll)] == [terms]


@pytest.mark.parametrize(
    "text",
    [
        "Brains 3, Cool 2",
        "It moves, 10 minutes later",
        "Keep it cool, 1954 style",
        "> Cool, 12",
        "```\nCool, 12\n```",
    ],
)
def test_other_numbers_are_not_rolls(text):
    assert cues(text, WrittenRoll) == []


@pytest.mark.parametrize(
    "text",
    [
        "Clue: It is the lodger.",
        "- **Clue:** It is the *lodger*.",
        "1. **CLUE** — it is the lodger.",
        "Ask around.\nclue 2: It is the [[Mr Pym|lodger]].\nHe is upstairs.",
        "Clue: It is\nthe lodger.",
        "Search the room (Brains, 10). Clue: It is the lodger.",
        "Clue (Brains, 10): It is the lodger.",
        "Clue: It is the lodger (Cool or Haggle, 8).",
        "> Hello.\nClue: It is the lodger.",
        "| Where | Clue |\n|-|-|\n| Attic | It is the lodger. Show [[A note]]. |\n| Hall | Show [[A map]]. |",
    ],
)
def test_a_clue_is_found_however_it_is_set_out(text):
    assert [each.text for each in cues(text, WrittenClue)] == ["It is the lodger."]


@pytest.mark.parametrize(
    "note",
    [
        "\nonly if they ask Flo",
        "\nthe butler has the key.",
        "\n*The butler has the key.*",
        "\n_the butler has the key_",
        "\n(The butler has the key.)",
        "\nThe butler has the key.",
        "\n%% butler %%",
        " %% the butler\nhas the key %%",
        " <!-- the butler -->",
        " (Only if they ask Flo.)",
        " *Only if they ask Flo.*",
        " ~~The butler has the key.~~",
        " GM note: the butler has the key.",
    ],
)
def test_a_note_after_a_clue_is_not_given_out_with_it(note):
    for clue in (
        "The door is locked.",
        "The door at the far end of the second-floor corridor is locked from within.",
    ):
        assert [each.text for each in cues(f"Clue: {clue}{note}", WrittenClue)] == [clue]


@pytest.mark.parametrize("note", ["the butler has it", "*Ask Flo.*", "He has it.", "only if they ask."])
def test_nor_after_a_clue_with_no_full_stop(note):
    assert [each.text for each in cues(f"- Clue: Muddy boots\n{note}", WrittenClue)] == ["Muddy boots"]


@pytest.mark.parametrize("width", [40, 48, 56, 64, 72, 76, 80, 88, 96, 120])
def test_a_hard_wrapped_clue_is_given_whole(width):
    clue = (
        "The ledger shows that Mrs Pike paid Desmond Crabbe every Tuesday from March until June. "
        "Somebody signing as Professor Marvel Quill collected it at Union Station. I doubt that he exists."
    )
    wrapped = textwrap.fill(f"Clue: {clue}", width)
    assert [each.text for each in cues(f"{wrapped}\n*Only if they ask.*", WrittenClue)] == [clue]


def test_the_rest_of_the_text_tells_a_line_that_wrapped_on_a_full_stop_from_one_with_a_note():
    prose = textwrap.fill("The hall smells of cabbage, and of something under the cabbage. " * 5, 60)
    clue = "The door at the end of the upstairs hall is locked. Something heavy leans on it."
    wrapped = textwrap.fill(f"Clue: {clue}", 60)
    assert wrapped.split("\n")[0].endswith("locked.")
    found = cues(f"{prose}\n\n{wrapped}\n\nClue: The mat is wet.\nFlo did that.", WrittenClue)
    assert [each.text for each in found] == [clue, "The mat is wet."]


@pytest.mark.parametrize("note", [" // Flo did it", " (really Flo’s)", " (only if they ask)"])
def test_nor_is_a_direction_on_its_own_line(note):
    assert [each.text for each in cues(f"Clue: Muddy boots{note}", WrittenClue)] == ["Muddy boots"]


@pytest.mark.parametrize(
    "text",
    [
        "Track: Catch Mr. Pym\n- Win: Caught.\n- Lose: Gone.",
        "- Track: Catch Mr. Pym\n  - **Win:** Caught.\n  - **Lose:** Gone.",
        "Track: Catch Mr. Pym\n\nWin: Caught.\n\nLose: Gone.\n\nLater.\n\nWin: Something else.",
        "track: Catch Mr. Pym\nwin: Caught.\nLOSE: Gone.",
        "Track: Catch Mr. Pym. Flo is driving.\nWin: Caught. *Flo gets away.*\nLose: Gone. (Flo laughs.)",
        "Track: Catch Mr. Pym (GM: Flo is driving)\n\nWin: Caught.\nLose: Gone.",
    ],
)
def test_a_track_is_read_however_its_parts_are_set_out_and_without_the_notes_among_them(text):
    [terms] = (each.terms for each in cues(text, WrittenTrack))
    assert (terms.name, terms.stakes.winning, terms.stakes.losing) == ("Catch Mr. Pym", "Caught.", "Gone.")


def test_a_long_clue_is_given_whole():
    clue = "It drips. " * 300 + "Then it stops."
    assert [each.text for each in cues(f"Clue: {clue}", WrittenClue)] == [clue]


def test_what_is_commented_out_or_called_secret_is_no_cue_but_its_rolls_are():
    text = "%%\n> Boo.\n\nClue: Mud.\n%%\n\n> [!secret]\n> It is Cool, 12."
    text += "\n\n> [!read-aloud]\n> Hi. <!-- Boo. -->"
    assert [each.markdown for each in cues(text, Passage)] == ["Hi."]
    assert cues(text, WrittenClue) == []
    assert [each.words for each in cues(text, WrittenRoll)] == ["Cool, 12"]
    assert html(text).count("Boo.") == 2


@pytest.mark.parametrize(
    "text",
    [
        "- **Brains:** 5\n- **Muscles:** 9\n- Haggle 9\n- **Cool:** 2",
        "Brains 6\n\nCool 8\n\nPower 12",
        "| Brains 3 | Muscles 8 |\n|-|-|\n| Moves 6 | Cool 5 |",
    ],
)
def test_a_stat_block_with_a_score_to_a_line_makes_no_buttons(text):
    assert [each.words for each in cues(f"{text}\n\nHush him: Cool 9.", WrittenRoll)] == ["Cool 9"]


def test_a_table_may_give_the_trait_and_the_difficulty_a_column_each():
    text = "| Task | Roll | Difficulty |\n|-|-|-|\n| Door | Muscles | 15 |\n| Flo | Cool or Haggle | Easy |"
    assert [(each.words, each.terms.difficulty) for each in cues(text, WrittenRoll)] == [
        ("Muscles, 15", 15),
        ("Cool or Haggle, Easy", 5),
    ]


def test_keys_are_those_that_releases_have_stored():
    text = "> Hi, [[Flo|you]].\n\nClue: Mud (Cool, 12).\n\nBreakage: a vase, $5\n\nEncounter: [[Damp]]"
    keys = {each.kind: each.key for each in cues(text, Cue) if each.key}
    assert keys == {
        "passage": "cc40e1ac34a6be31",
        "roll": "9c4987ee88d7fa77",
        "clue": "6a0998bec27388ce",
        "breakage": "f101fb3960c10854",
        "encounter": "151cbde96847383c",
    }


@pytest.mark.parametrize(
    ("line", "cost"),
    [("a cup, $2k", 2000), ("a cup, $12 000", 12_000), ("a cup, 30€", 30), ("2 barrels at $45 each", 90)],
)
def test_a_breakage_s_price_is_read_as_it_is_typed(line, cost):
    assert [each.cost for each in cues(f"Breakage: {line}", Breakage)] == [cost]


@pytest.mark.parametrize(
    "line", ["Breakage: the sign, $1,300", "* __breakage__ - the sign ($1300).", "Breakage: the sign, 1300"]
)
def test_a_breakage_has_a_name_and_a_price(line):
    assert [(each.what, each.cost) for each in cues(line, Breakage)] == [("the sign", 1300)]


def test_an_encounter_names_what_it_starts():
    found = cues("Encounter: [[Damp]] and [[Drip|its friend]]\n\n- encounter: The last stand.", Showdown)
    assert [each.names for each in found] == [("Damp", "Drip"), ("The last stand",)]


def test_a_note_straight_after_a_quotation_is_not_read_aloud():
    found = cues("> It drips.\n>\n> > Slowly.\nthe butler did it.\n\n- > A knock.", Passage)
    assert [each.markdown for each in found] == ["It drips.\n\n> Slowly.", "A knock."]


def test_a_key_outlives_edits_to_the_rest_of_the_text():
    before, after = (cues(f"{start}Clue: Mud.", WrittenClue)[0] for start in ("", "Clue: Ash.\n\nMore.\n\n"))
    assert before.key != after.key
    assert before.key == cues("Clue: Ash.\n\nClue: Mud.", WrittenClue)[1].key


def test_a_text_cannot_forge_a_control():
    text = '<span class="gap">0</span> <button hx-post="/">x</button> [[A]]'
    assert "<button" not in html(text)
    assert len(cues(text, Cue)) == 1


def test_past_the_most_cues_the_rest_is_prose():
    text = "[[A]] " * 1000 + "\n\nClue: The end."
    assert len(cues(text, Link)) == MOST_CUES
    assert "Clue: The end." in html(text)
    assert "Divide this one" in html(text)


PARTS = [
    "Clue: ",
    "Breakage: ",
    "Encounter: ",
    "Cool, 12",
    "**",
    "*",
    "\n",
    "\n\n",
    "> ",
    "- ",
    "[[A]]",
    " $3",
    "|",
    ". ",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*PARTS, "zebra "]), max_size=25).map("".join))
def test_no_word_is_lost_to_the_markup(text):
    assert html(text).count("zebra") == text.count("zebra")


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*PARTS, "zebra ", "`", "    ", "%% Clue: xyzzy | xyzzy\n\n> xyzzy %%"]), max_size=15
    ).map("".join)
)
def test_no_cue_gives_out_a_comment(text):
    given_out = [
        *(each.markdown for each in cues(text, Passage)),
        *(each.text for each in cues(text, WrittenClue)),
        *(each.what for each in cues(text, Breakage)),
    ]
    assert "xyzzy" not in " ".join(given_out).lower()


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("No headings.", []),
        ("Intro\n\n## One\na\n### Detail\nb\n## Two\nc", ["One", "Two"]),
        ("# The job\n\n## One\na\n\n## Two\n```\n## Code\n```\n> ## Sign", ["One", "Two"]),
        ("One\r\n===\r\na\r\n\r\nTwo\r\n===", ["One", "Two"]),
        (f"## {'long ' * 30}end\n## At [[Flo]]'s\n##", ["long " * 15 + "long…", "At Flo's", "Untitled"]),
    ],
)
def test_notes_are_cut_at_their_headings_with_no_word_lost(text, titles):
    scenes = list(notes.as_scenes(text))
    left = notes.remaining(text, {each["cut_from"] for each in scenes})
    kept = " ".join([left, *(f"{each['title']} {each['body']}" for each in scenes)])
    assert [each["title"] for each in scenes] == titles
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", kept))


def test_among_numbered_headings_the_rest_are_for_reference():
    scenes = notes.as_scenes("## The truth\n## 1. The shop\n## Scene 2: The cellar\n## Grading")
    assert [each["aside"] for each in scenes] == [True, False, False, True]


def test_emphasis_that_a_cue_cuts_through_goes_no_further():
    assert (
        " ".join(html("*Try Cool, 12 now* please").split()) == "<div><em>Try </em><em> now</em> please</div>"
    )
