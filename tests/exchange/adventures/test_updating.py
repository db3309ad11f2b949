import pytest

from adventures.case_files import commands
from adventures.models import Beat, Clue, Scene
from adventures.scenes import running_order
from adventures.scenes.commands import playing, writing
from adventures.scenes.cues.clue import WrittenClue, give_clue
from adventures.scenes.cues.passage import Passage, read_aloud
from adventures.scenes.script import SceneScript, Script
from campaigns.models import Adventure
from characters.models import Person
from encounters.models import Encounter
from exchange.adventures import merging, reading
from exchange.adventures.commands import import_adventure
from exchange.adventures.stat_blocks import Catalogues
from exchange.adventures.writing import write
from exchange.sources import convert
from ghosts.models import Ghost, GhostCard
from journal.models import Page
from tests.support.firm import fresh
from tests.support.scenes import add_script, cue

FILE = """# Damp
Fee: $500

## Scene: Porch
> The bell rings by itslef, and the door opens.

Clue: The cold comes from below.

## Scene: Hall
Coats everywhere, and one of them is breathing.

## Scene: Attic
Dust.

## Encounter: Wet work
Ghosts: Drip

## Extra: Flo
Cool: 4

## Ghost: Drip
Brains: 1  Cool: 2  Power: 4

## Handout: Bill
Forty dollars.
"""


def bring(firm, text=FILE):
    manuscript = reading.read(convert(text, "damp.md"), Catalogues.of(firm.campaign))
    return import_adventure(firm.gm, manuscript).made(Adventure)


def titles(firm, job):
    return [each.title for each in running_order.on_file(firm.table, job.id)]


def test_a_corrected_file_updates_the_adventure_keeps_what_was_played_and_is_undone_at_once(firm):
    job = bring(firm)
    porch, touch = Scene.objects.get(title="Porch"), GhostCard.objects.get(campaign=firm.id).touch
    commands.open_adventure(firm.gm, job)
    playing.begin_scene(firm.gm, porch)
    read_aloud(firm.gm, porch, cue(firm, Passage))
    give_clue(firm.gm, porch, cue(firm, WrittenClue))
    writing.add_to_scene(firm.gm, porch, "Ada broke the knocker.")
    writing.write_scene(firm.gm, job, "The pub")
    before, heard = write(fresh(job)).data, firm.log(firm.players[0])

    corrected = FILE.replace("itslef", "itself").replace("Power: 4", "Power: 7").replace("Cool: 4", "Cool: 5")
    corrected = corrected.replace("Scene: Hall", "Scene: Cloakroom").replace("Forty", "Fifty")
    assert bring(firm, corrected.replace("## Scene: Attic\nDust.", "## Scene: Cellar\nWater.")) == job

    assert titles(firm, job) == ["Porch", "Cloakroom", "Cellar", "The pub"]
    porch = fresh(porch)
    assert (porch.current, "itself" in porch.body, porch.body.endswith("the knocker.")) == (True, True, True)
    assert Beat.objects.get().cue == cue(firm, Passage)
    assert Clue.objects.get().cue == cue(firm, WrittenClue)
    card = GhostCard.objects.get(campaign=firm.id)
    assert (card.power, card.touch, Ghost.objects.get().power) == (7, touch, 7)
    assert (Person.objects.get(name="Flo").cool, Page.objects.get().body) == (5, "Fifty dollars.")
    assert (Encounter.objects.count(), firm.log(firm.players[0])) == (1, heard)

    firm.undo()
    assert write(fresh(job)).data == before


def test_the_same_file_again_leaves_every_change_made_here(firm):
    job = bring(firm)
    hall, attic = (Scene.objects.get(title=each) for each in ("Hall", "Attic"))
    writing.edit_scene(firm.gm, hall, {"title": ("Hall", "Lobby"), "body": (hall.body, "Hats.")})
    writing.move_scene(firm.gm, hall, -1)
    writing.remove_scene(firm.gm, attic)
    commands.edit_adventure(firm.gm, job, {"fee": (500, 900)})
    before = write(fresh(job)).data
    assert write(fresh(bring(firm))).data == before


def test_a_played_scene_and_a_begun_encounter_outlast_their_parts_and_the_files_new_order_counts(firm):
    job = bring(firm)
    commands.open_adventure(firm.gm, job)
    playing.begin_scene(firm.gm, Scene.objects.get(title="Porch"))
    commands.run_encounter(firm.gm, Encounter.objects.get())
    bring(firm, "# Damp\n\n## Scene: Attic\nDust.\n\n## Scene: Hall\nHats.\n\n## Ghost: Drip\nPower: 9")
    assert titles(firm, job) == ["Porch", "Attic", "Hall"]
    assert (Encounter.objects.get().running, Ghost.objects.get().power) == (True, 4)
    assert (GhostCard.objects.get(campaign=firm.id).power, Page.objects.count()) == (9, 0)


def test_an_encounter_follows_the_files_new_list_of_who_is_in_it(firm):
    bring(firm)
    bring(firm, FILE.replace("Ghosts: Drip", "Ghosts: Drip; Drip\nExtras: Flo"))
    assert "Ghost: Drip\nGhost: Drip\nExtra: Flo" in write(Adventure.objects.get()).data.decode()


def test_a_discarded_adventures_corrected_file_makes_no_second_ghost_or_extra(firm):
    commands.discard_adventure(firm.gm, bring(firm))
    bring(firm, FILE.replace("Power: 4", "Power: 6").replace("Cool: 4", "Cool: 3"))
    assert (GhostCard.objects.get(campaign=firm.id).power, Person.objects.get(name="Flo").cool) == (6, 3)


def test_another_adventures_namesake_is_not_overwritten(firm):
    bring(firm)
    bring(firm, FILE.replace("# Damp", "# Mould").replace("Power: 4", "Power: 6"))
    assert [each.power for each in GhostCard.objects.filter(campaign=firm.id)] == [4, 6]


def test_an_adventure_that_came_from_no_file_keeps_its_own_scenes_and_jottings(firm):
    script = Script(
        "Damp",
        client="Flo",
        scenes=[
            SceneScript("Hall", "Coats everywhere, and one of them is sighing.\n\nAda took one."),
            SceneScript("Mine", "Own."),
        ],
    )
    job = add_script(firm.gm, script).made(Adventure)
    commands.open_adventure(firm.gm, job)
    playing.begin_scene(firm.gm, hall := Scene.objects.get(title="Hall"))
    assert bring(firm) == job
    assert fresh(hall).body == "Coats everywhere, and one of them is breathing.\n\nAda took one."
    assert (titles(firm, job), fresh(job).client) == (["Porch", "Hall", "Attic", "Mine"], "Flo")


@pytest.mark.parametrize(
    ("here", "file", "expected"),
    [
        ("a b c", "a B c", "a B c"),
        ("a b c x", "A b c", "A b c x"),
        ("a x b c", "a b c d", "a x b c d"),
        ("a mine c", "a b C", "a mine C"),
        ("a c", "a b C", "a C"),
        ("a mine c", "a theirs c", "a theirs c"),
        ("a b mine x", "a b theirs", "a b theirs x"),
        ("a x b c", "a x b C", "a x b C"),
        ("c a b", "a b c d", "c a b d"),
    ],
)
def test_each_side_keeps_the_paragraphs_that_only_it_changed(here, file, expected):
    imported, here, file = (each.replace(" ", "\n\n") for each in ("a b c", here, file))
    assert merging.merged(merging.marks_of(imported), here, file).split() == expected.split()
