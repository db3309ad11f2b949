"""A rolled job needs nothing retyped: whatever its text asks for is a control, and the app can read it."""

import random
import re
from dataclasses import replace

import pytest

from adventures.scenes.cues.breakage import Breakage
from adventures.scenes.cues.clue import WrittenClue
from adventures.scenes.cues.encounter import Showdown
from adventures.scenes.cues.link import Link
from adventures.scenes.cues.passage import Passage
from adventures.scenes.cues.roll import WrittenRoll
from adventures.scenes.marking import mark
from adventures.scenes.script import ExtraScript
from adventures.track_terms import LONGEST_HOW
from adventures.tracks.cues.rest import Farewell
from adventures.tracks.cues.track import WrittenTrack
from campaigns.content import shipped_rows
from characters.models import CatalogueTalent
from director.chair.reading import read
from jobs.circumstances import Cameo, Circumstances
from jobs.generator import JobGenerator
from jobs.models import Apparition, Reason, Twist
from jobs.outlines import outlines
from rules.pools import Trait

TALENTS = frozenset((row["name"], Trait(row["trait"])) for _, row in shipped_rows(CatalogueTalent))
A_ROLL = r"\b(?:Brains|Muscles|Moves|Cool) or [\w -]+(?:, \d| against)"
each_outline = pytest.mark.parametrize("outline", outlines().values(), ids=outlines())


def a_job(**parts):
    return replace(next(JobGenerator.shipped().jobs(random.Random(1))), **parts)


def jobs_of(outline):
    """Between them, the outlines use every row."""
    tables, first, shapes = (
        JobGenerator.shipped().tables,
        a_job(outline=outline, has_tracks=False),
        list(outlines().values()),
    )
    for n in range(shapes.index(outline), max(map(len, tables.values())), len(shapes)):
        rows = {part: rows[n % len(rows)] for part, rows in tables.items()}
        yield replace(first, **rows, lodger=tables["apparition"][(n + 1) % len(tables["apparition"])])


def whole(script):
    return "\n\n".join(scene.body for scene in script.scenes)


@each_outline
def test_every_roll_clue_track_breakage_and_link_is_understood(outline):
    for job in jobs_of(outline):
        script = job.script()
        marked, ghosts = mark(text := whole(script), TALENTS), [each.name for each in script.ghosts]

        rolls = [roll.terms for roll in marked.all(WrittenRoll)]
        assert len(rolls) == len(re.findall(A_ROLL, text)), job.credits
        assert {(*roll.talents, *roll.traits) for roll in rolls} <= TALENTS, job.credits
        assert {roll.opponent for roll in rolls} == {"", job.client.name}

        clues = marked.all(WrittenClue)
        assert set(job.clues) <= {clue.text for clue in clues}, job.credits
        told = sorted((clue.ghost, clue.tells) for clue in clues if clue.tells)
        assert told == sorted((ghost, tells) for ghost in ghosts for tells in ("goal", "weakness"))

        tracks, endings = marked.all(WrittenTrack), marked.all(Farewell)
        assert any(each.terms.approaches for each in tracks)
        assert not any(each.terms.doubts or each.terms.problem for each in tracks)
        assert sorted(each.names[0] for each in endings) == sorted(ghosts)
        for ending in endings:
            assert ending.stakes.winning[0] in "“ABCDEFGHIJKLMNOPQRSTUVWXYZ"
            assert len({each.trait for each in ending.approaches}) >= 2, job.credits
            assert all(len(each.words) < LONGEST_HOW for each in ending.approaches)

        assert all(each.cost for each in marked.all(Breakage))
        assert [each.names for each in marked.all(Showdown)] == [(script.encounters[0].name,)]
        named = {each.name for each in (*script.extras, *script.ghosts, *script.encounters)}
        linked = {link.name for link in marked.all(Link)} - {scene.title for scene in script.scenes}
        assert linked == {*named, script.handouts[0].title}


@each_outline
def test_the_app_has_words_for_every_scene_and_for_both_results_of_every_lead(outline):
    for job in jobs_of(outline):
        scenes = job.script().scenes
        assert len({scene.title for scene in scenes}) == len(scenes)
        for scene in scenes:
            reading = read(mark(scene.body, TALENTS))
            assert any(isinstance(each, Passage) for each in reading.opening.then), scene.title
            for lead in reading.leads:
                assert lead.label, (scene.title, job.credits)
                assert lead.results.keys() == {"Success", "Failure"}, lead.label


@each_outline
def test_a_cameo_is_slipped_into_any_outline(outline):
    cameo = Cameo("[[Old Tom]] is leaning on {fixture}.", (ExtraScript("Old Tom"),))
    job = a_job(outline=outline, circumstances=Circumstances(cameos=(cameo,)))
    [scene] = [each for each in job.script().scenes if "Old Tom" in each.body]
    assert scene.title.startswith(f"At {job.place}")
    assert scene.body.endswith(f"leaning on {job.place.fixture}.")
    assert job.script().extras[-1].name == "Old Tom"


def test_with_tracks_off_the_kind_ending_is_plain_rolls_in_the_scene(firm):
    for switch in ("off", "on"):
        firm.house_rules(tracks=switch)
        generator = JobGenerator.of(firm.table)
        job = generator.job(generator.roll(random.Random(1)))
        ending, script = job.told["reason"]["ending"], job.script()
        assert (ending in whole(script)) == (switch == "off")
        assert ending in script.encounters[0].notes


def test_rows_that_give_no_weakness_ways_or_farewell_still_make_a_ghost_that_can_be_laid_to_rest():
    job = a_job(
        outline=outlines()["house-call"],
        apparition=Apparition(name="Tuba Joe", touch="stun", looks_like="Brass", says="Parp."),
        reason=Reason(name="A tuba", goal="Oompah", ending="Play it: Cool, 10."),
        twist=Twist(name="A harp", visitor="a harpist", moment="Plink.", handling="Ducking is Moves, 8."),
    )
    marked = mark(whole(job.script()), TALENTS)
    [ending] = marked.all(Farewell)
    assert ending.stakes.winning.startswith("It looks round")
    assert not ending.doubts
    told = {clue.tells: clue.text for clue in marked.all(WrittenClue)}
    assert told["goal"] == "What it wants: Oompah."
    assert told["weakness"] == "It cannot abide a really firm tone of voice."
