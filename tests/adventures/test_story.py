from adventures.case_files import commands
from adventures.damages import charge_damages
from adventures.recaps import writing
from adventures.scenes import running_order
from adventures.scenes.commands import playing
from adventures.scenes.cues.clue import WrittenClue, give_clue
from adventures.scenes.cues.passage import Passage, read_aloud
from adventures.scenes.playbook import Playbook
from campaigns.models import Adventure
from characters.commands import rolls
from characters.models import Person
from encounters.commands import staging
from encounters.models import Encounter
from exchange.adventures.shipped import add_shipped_adventure
from journal.commands import PRIVATE, share_page, show_handout, write_page
from journal.models import Page
from rules.brownie_points import Grade
from tests.support.dice import next_rolls
from tests.support.firm import fresh


def sections(firm, job):
    parts = (part.partition("\n") for part in writing.current(firm.table, fresh(job)).split("\n## "))
    return {title: body.strip() for title, _, body in parts}


def test_the_recap_tells_scenes_people_clues_and_handouts_before_the_busts(firm):
    job = add_shipped_adventure(firm.gm, "first-job").made(Adventure)
    commands.open_adventure(firm.gm, job)
    first, second, _, third, _ = running_order.scenes_of(firm.table, job.id)
    playing.begin_scene(firm.gm, first)
    playing.begin_scene(firm.gm, second)
    marked = Playbook(firm.table, second).marked
    public, private, undone = marked.all(WrittenClue)
    read_aloud(firm.gm, second, marked.all(Passage)[0].key)
    playing.speak_as(firm.gm, Person.objects.get(name="Mrs Pike"), "Feet, dear.")
    give_clue(firm.gm, second, public.key)
    give_clue(firm.gm, second, private.key, [firm.players[0].id])
    firm.undo(give_clue(firm.gm, second, undone.key))
    show_handout(firm.gm, Page.objects.get())
    slip = write_page(firm.gm, "Shown by mistake").made(Page)
    show_handout(firm.gm, slip)
    share_page(firm.gm, slip, PRIVATE)
    firm.undo(playing.begin_scene(firm.gm, third))
    commands.run_encounter(firm.gm, Encounter.objects.get())

    told = sections(firm, job)
    assert list(told)[1:7] == [
        "What happened",
        "People met",
        "Clues found",
        "Handouts",
        "Busts",
        "Ghosts caught",
    ]
    assert told["What happened"].startswith("- **The firehouse**\n- **The launderette** — Twelve washers")
    assert "Number 7" not in told["What happened"]
    assert told["People met"] == "- Mrs Pike: “Feet, dear.”"
    assert told["Clues found"] == f"- {public.text}"
    assert told["Handouts"] == "- The lost-property ticket"
    assert told["Busts"] == "- Spin cycle (1 round)"


def test_no_success_is_among_the_worst_rolls_nor_failure_among_the_best(firm, job):
    for faces, difficulty in (("1 1 1", 3), ("2 1 1", 3), ("5 6 6", 20), ("G 2 2", 4)):
        next_rolls(faces)
        rolls.roll(firm.gm, firm.ada, difficulty=difficulty)
    told = sections(firm, job)
    assert told["Worst rolls"].count("- ") == told["Worst rolls"].count("17 against 20") == 1
    assert told["Best rolls"].count("- ") == 3
    assert "against 20" not in told["Best rolls"]


def test_added_words_freeze_neither_the_result_nor_the_fee_nor_the_story(firm, job):
    assert firm.browser().get(firm.url("edit-recap", job)).context["form"]["recap"].value() == "{the story}\n"
    commands.edit_adventure(firm.gm, job, {"recap": ("", "What a night.\n{the story}\nSee you Friday.")})
    charge_damages(firm.gm, job, 300, "A chandelier")
    commands.close_adventure(firm.gm, job, Grade.EXCELLENT, {})
    recap = writing.current(firm.table, fresh(job))
    in_order = ("Excellent", "leaves $1,700", "What a night.", "A chandelier", "See you Friday.")
    assert sorted(in_order, key=recap.index) == list(in_order)


def test_a_recap_that_was_edited_whole_keeps_its_words_under_todays_facts(firm, job):
    facts = "- **Client:** Mrs Ogg\n- **Place:** A fleapit\n- **Result:** Still under way\n- **Fee:** $2,000"
    commands.edit_adventure(firm.gm, job, {"recap": ("", f"{facts}\n\n## Ghosts caught\n\nNone, alas.")})
    commands.close_adventure(firm.gm, job, Grade.BOTCHED, {}, fee=5)
    assert writing.current(firm.table, fresh(job)) == (
        "- **Client:** Mrs Ogg\n- **Place:** The Odeon\n- **Result:** Botched\n- **Fee:** $5\n\n"
        "- **Place:** A fleapit\n\n## Ghosts caught\n\nNone, alas.\n"
    )


def test_a_players_case_file_lists_the_extras_met_in_an_encounter(firm, job, read):
    usher, dropped = firm.extra("The Usher"), firm.extra("The Mayor")
    encounter = staging.prepare_encounter(firm.gm, "The stalls", [firm.ada, usher, dropped]).made(Encounter)
    staging.remove_participant(firm.gm, firm.place(dropped))
    assert "The Usher" not in read(firm.players[0], "adventure", job)
    staging.start_encounter(firm.gm, encounter)
    for page in ("adventure", "recap"):
        assert "The Usher" in read(firm.players[0], page, job)
        assert "The Mayor" not in read(firm.players[0], page, job)


def test_links_in_a_briefing_work_once_the_job_opens_and_secrets_stay_secret(firm, read):
    for name in ("Flo", "Rex", "Late Arrival"):
        firm.extra(name)
    order = write_page(firm.gm, "Work order", is_handout=True).made(Page)
    plan = write_page(firm.gm, "My plan").made(Page)
    briefing = "[[flo]] and [[Rex|our host]] sent the [[Work order]]. See [[My plan]]."
    job, player = commands.plan_adventure(firm.gm, "Job", briefing=briefing).made(Adventure), firm.players[0]
    before = read(player, "cast")
    firm.undo(commands.open_adventure(firm.gm, job))
    assert read(player, "cast") == before

    commands.open_adventure(firm.gm, job)
    page = read(player, "adventure", job)
    assert ">flo</a>" in page
    assert firm.url("page", order) in page
    assert firm.url("page", plan) not in page
    assert "Rex" not in page + read(player, "cast")
    commands.edit_adventure(firm.gm, job, {"briefing": (briefing, "And [[Late Arrival]].")})
    assert "Late Arrival" in read(player, "cast")
