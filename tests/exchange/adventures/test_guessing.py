import random
import re
from pathlib import Path

import pytest

from adventures.models import LONGEST_BODY, MOST_SCENES
from campaigns.models import Picture
from exchange.adventures import reading, shipped
from exchange.adventures.contents import Contents
from exchange.adventures.stat_blocks import Catalogues
from exchange.sources import Document, convert
from toolkit import private

LAYOUTS = {
    each.name: each.read_text(encoding="utf-8") for each in (Path(__file__).parent / "layouts").iterdir()
}
CATALOGUES = Catalogues.shipped()


def read(text, **more):
    document = Document(text, **more) if more else convert(text, "notes.md")
    return reading.read(document, CATALOGUES, lambda *_: Picture(width=4, height=3))


def found(text, **more):
    return Contents.of(read(text, **more), CATALOGUES)


def names(listed):
    return "; ".join(each.partition(" (")[0] for each in listed)


@pytest.mark.parametrize(
    ("layout", "scenes", "extras", "ghosts", "handouts", "counts"),
    [
        (
            "copied-from-a-page.txt",
            *("The Front Counter; The Boiler Room; Aftermath", "Sam Okafor", "Mrs Pike", ""),
            (2500, 2, 1, 2),
        ),
        (
            "acts-and-appendices.md",
            *("The Shop; The Back Room", "Mr Finch; The guards; Officer Dunn; Tilly"),
            *("The Seamstress; Bobbin", "The bill; The letter", (3000, 3, 1, 2)),
        ),
        (
            "forum-post.txt",
            *("The Gates; The tanks", "The night watchman; Dr. Anna Voss; Pete", "Gill", "Handout #2"),
            (0, 2, 1, 0),
        ),
        (
            "blocks-everywhere.md",
            *(
                "The Morgue; The Chapel; The Roof",
                "Dr Slab; Nurse Joy; Porter",
                "The Organist; Old Mabel",
                "",
            ),
            (0, 2, 0, 0),
        ),
        ("bold-headings.md", "The Platform; The Dining Car", "", "Conductor Bly; Steam", "", (0, 1, 1, 0)),
        ("numbered-rooms.txt", "1. Porch; 2. Dining room; 3. Box room", "", "", "", (0, 2, 0, 0)),
    ],
)
def test_a_layout_gives_its_parts_and_buttons_and_loses_no_word(
    layout, scenes, extras, ghosts, handouts, counts
):
    got = found(LAYOUTS[layout])
    assert [names(each) for each in (got.scenes, got.extras, got.ghosts, got.handouts)] == [
        *(scenes, extras, ghosts, handouts)
    ]
    assert (got.fee, len(got.rolls), len(got.passages), len(got.clues)) == counts
    assert got.briefing == ""
    written, kept = (set(re.findall(r"[a-z]{3,}", text.lower())) for text in (LAYOUTS[layout], got.markdown))
    labels = {"read", "aloud", "tags", "name", "trait", "dice", "one"}
    assert written - kept - labels <= {"base", "ment"}
    assert read(got.markdown).script == read(LAYOUTS[layout]).script


@pytest.mark.parametrize("marks", ["#", "##", "###", "#####"])
def test_scenes_come_from_whichever_level_holds_them(marks):
    got = found(
        f"# Damp\n\nA job.\n\n{marks} Porch\n\nWet.\n\n{marks}# Tactics\n\nDrip.\n\n{marks} Hall\n\nWetter."
    )
    assert (got.title, got.scenes) == ("Damp", ["Porch", "Hall"])


@pytest.mark.parametrize(
    "plan",
    [
        "~~~text\n## Not one\n# Scene: nor this\n~~~",
        "#######\n#     #\n# bar #\n#######",
        "    # # #\n    # . #",
    ],
)
def test_a_plan_is_no_heading_however_it_is_typed(plan):
    first, second = read(f"# Job\n\n## Below\n\n{plan}\n\nWet.\n\n## Above\n\nDry.").script.scenes
    assert (first.body, second.title) == (f"{plan}\n\nWet.", "Above")


def test_paragraphs_keyed_to_a_plan_are_scenes_whose_titles_give_nothing_away():
    got = found("The Pit\n\n1 A nixie waits in the dark.\n\n2. Porch. It sags.\n\n3 An orc hides here.")
    assert got.scenes == ["Area 1", "2. Porch", "Area 3"]


def test_text_copied_from_a_pdf_loses_its_running_headers_and_says_so():
    pages = [
        "The Porch\nThe step is loose, and nobody has told",
        "the postman.\nThe Hall\nIt is dark.",
        "Very dark.",
    ]
    manuscript = read("\n".join(f"Damp\n{number}\n{page}" for number, page in enumerate(pages, 1)))
    assert [each.body for each in manuscript.script.scenes] == [
        "The step is loose, and nobody has told the postman.",
        "It is dark.\nVery dark.",
    ]
    assert (manuscript.script.title, "running headers" in manuscript.warnings[0]) == ("Damp", True)


def test_a_roll_at_the_end_of_one_sentence_leaves_the_next_its_difficulty():
    got = found("Coaxing her is an Easy Cool roll.\nA Difficulty 15 Brains roll shows why.")
    assert got.rolls == [{"trait": "Cool", "difficulty": 5}, {"trait": "Brains", "difficulty": 15}]


@pytest.mark.parametrize(
    "boxed",
    [
        "Read aloud: It drips. It drips\nagain.\nShe is lying.",
        "Read the following to the players:\n\nIt drips.\nIt drips again.\n\nShe is lying.",
        "### Boxed text\n\nIt drips. It drips again.\n\nShe is lying.",
        "+------------+\n| It drips. It |\n| drips again. |\n+------------+\n\nShe is lying.",
    ],
)
def test_boxed_text_is_read_aloud_without_the_direction_after_it(boxed):
    assert found(f"# Job\n\n## Hall\n\n{boxed}").passages == ["It drips. It drips again."]


def test_a_list_of_clues_for_the_whole_job_can_be_given_from_its_notes():
    got = found(
        "# Job\n\n## Bar\n\nTalk.\n\n## The trap\n\nSnap.\n\n## Clues\n\n- Flat beer.\n- A scared dog."
    )
    assert (got.scenes, got.clues) == (["Bar", "The trap"], ["Flat beer.", "A scared dog."])


def test_a_text_with_no_headings_or_title_is_one_scene_named_after_its_file():
    got = found("A haunted pub, and not much of one. The cellar door is Muscles, 10.\n\nThen they go home.")
    assert (got.title, got.scenes, len(got.rolls)) == ("Notes", ["Notes"], 1)


def test_names_become_links_and_a_ghost_gets_a_button_where_it_is_met():
    first, second, _ = read(LAYOUTS["copied-from-a-page.txt"]).script.scenes
    assert "[[Sam Okafor|Sam]] meets the team" in first.body
    assert "about the basement takes" in first.body
    assert "Behind it waits [[Mrs Pike]]." in second.body
    assert second.body.endswith("Encounter: [[Mrs Pike]]")


def test_a_modules_ghost_gets_brains_cool_and_an_offer_of_power():
    manuscript = read(
        "# Job\n\n## Hall\n\nIt waits.\n\n**Drip**\nPower 6 Zip\nEctopresence 4\n\n## Ghost: Drop"
    )
    drop, drip = (each.fields for each in manuscript.script.ghosts)
    assert (drip["brains"], drip["cool"], drip["power"], drip["abilities"]) == (3, 3, 6, ("Zip",))
    assert drop["power"] == CATALOGUES.sizing.power == 8
    assert "The forecast offers Power 8" in " ".join(manuscript.warnings)


def test_a_stat_block_that_cannot_be_read_whole_keeps_its_scores_and_its_words():
    manuscript = read(
        "# Job\n\n## Hall\n\nWet.\n\nFlo\nBrains 2 Muscles 3 Moves 1\nBP: lots\nFace: like thunder!"
    )
    (flo,) = manuscript.script.extras
    assert (flo.scores["muscles"], "like thunder" in flo.notes) == (3, True)


def test_no_guess_shows_players_anything():
    text = (
        "# Job\n\nClient: Flo (really the ghost)\n\n## Briefing\n\nFlo is lying.\n\n"
        "## Hall\n\n![](plan.png)\n\n> Note: she hid it.\n\n*If they ask, she denies all of it.*"
    )
    manuscript = read(text, files={"plan.png": b""}, converted=True)
    script = manuscript.script
    assert (script.briefing, script.client) == ("", "Flo")
    assert "really the ghost" in script.notes
    assert "picture-1" in script.scenes[1].body
    assert "picture-1" not in private.for_players(script.scenes[1].body)
    assert Contents.of(manuscript, CATALOGUES).passages == []
    typed = read("# Job\n\n## Briefing\n\nAsk Flo Marsh.\n\n## Hall\n\nFlo Marsh\nBrains 2, Moves 2, Cool 3")
    assert (typed.script.briefing, typed.script.extras[0].name) == ("Ask Flo Marsh.", "Flo Marsh")


def test_a_scene_in_our_own_format_stays_word_for_word():
    body = "*A line in italics that is not read aloud.*\n\n"
    body += "Flo\nBrains 2, Moves 2, Cool 3\n\n### NPCs\n\nScene 2: no"
    script = read(f"# Job\n\n## Scene: Hall\n\n{body}").script
    assert ([each.body for each in script.scenes], [each.name for each in script.extras]) == ([body], ["Flo"])


@pytest.mark.parametrize("case", shipped.ready_made(), ids=lambda case: case.slug)
def test_our_own_format_reads_the_same_with_plain_headings_for_its_scenes(case):
    text = (shipped.FOLDER / case.slug / "adventure.md").read_text(encoding="utf-8")
    assert read(text.replace("## Scene: ", "## ")).script == read(text).script


def test_a_module_past_the_limits_is_divided_and_joined_rather_than_refused():
    rooms = "".join(f"## Room {number}\n\nword{number}\n\n" for number in range(260))
    long = "## " + "Very " * 30 + "long\n\n" + "A sentence of the long one.\n\n" * 1500 + "![](a.png)\n" * 30
    script = read(f"# Big\n\n{rooms}{long}", files={"a.png": b""}, converted=True).script
    whole = "\n".join(each.body for each in script.scenes)
    assert (len(script.scenes), len(re.findall(r"word\d", whole))) == (MOST_SCENES, 260)
    assert (whole.count("A sentence"), whole.count("Very")) >= (1500, 30)
    assert max(len(each.body) for each in script.scenes) <= LONGEST_BODY


@pytest.mark.parametrize("seed", range(40))
def test_any_shuffle_of_converted_lines_is_read_and_reads_back_the_same(seed):
    chance = random.Random(seed)
    lines = [line for name in sorted(LAYOUTS) for line in LAYOUTS[name].split("\n")]
    lines += [
        "## Ghost: Drip",
        "## Briefing",
        "## Encounter: Wet",
        "%%",
        "#",
        "| |",
        "Notes:",
        "## [[x]]",
    ] * 2
    runs = (lines[(at := chance.randrange(len(lines))) : at + chance.randint(1, 6)] for _ in range(25))
    manuscript = read("\n".join(line for run in runs for line in run), converted=True)
    assert [each.body for each in read(manuscript.markdown).script.scenes] == [
        each.body for each in manuscript.script.scenes
    ]
