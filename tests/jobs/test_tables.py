"""The shipped tables, joined every which way, without a database."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice, pairwise

import pytest
from django.core.management import CommandError, call_command

from adventures.slots import fill
from faces.face import Face, Sort
from ghosts.models import GhostCard
from jobs.circumstances import Circumstances
from jobs.generator import PARTS, JobGenerator
from jobs.models import Clientele
from jobs.outlines import outlines
from rules import ghosts
from rules.forecast import forecast
from rules.house import HouseRules

GARBLED = re.compile(
    r"[{}]|\.\.|\b(?:the|a) the\b|\w\. [a-z]|^> [a-z]|(?:Success|Failure|Win|Lose|Prize|\]\)): [a-z]",
    re.MULTILINE,
)


def jobs(count, team=(), **circumstances):
    return list(
        islice(JobGenerator.shipped(team, Circumstances(**circumstances)).jobs(random.Random(1)), count)
    )


def printed(capsys, *arguments):
    call_command("job", *arguments)
    return capsys.readouterr().out


def test_every_table_has_forty_rows():
    generator = JobGenerator.shipped()
    sizes = [
        *map(len, generator.tables.values()),
        *Counter(r.table for r in generator.strangers.rows).values(),
    ]
    assert len(sizes) == 9
    assert min(sizes) >= 40


def test_every_apparition_has_a_face_of_its_own():
    faces = [row.face for row in JobGenerator.shipped().tables["apparition"]]
    assert [Face.read(Sort.GHOST, face).code for face in faces] == list(dict.fromkeys(faces))


def test_a_slot_that_opens_a_sentence_gets_a_capital():
    text = "{nook} is cold. {he} likes {nook}.\n> “{nook},” {he} says."
    said = "The attic is cold. She likes the attic.\n> “The attic,” she says."
    assert fill(text, {"nook": "the attic", "he": "she"}) == said


def test_every_row_reads_as_whole_sentences_in_a_job():
    generator, [job] = JobGenerator.shipped(), jobs(1)
    for part, rows in generator.tables.items():
        for row, outline in zip(rows, cycle(outlines().values())):
            script = replace(job, **{part: row}, outline=outline).script()
            text = "\n".join([script.briefing, *(scene.body for scene in script.scenes)])
            assert not GARBLED.findall(text), row


def test_thirty_jobs_in_a_row_fit_together_and_repeat_nothing():
    rolled = jobs(30)
    for job in rolled:
        assert job.client.grade == job.place.grade
        assert job.apparition.mood == job.reason.mood == job.complaint.mood
        assert job.complaint.ability in job.scores.abilities
        assert job.twist.name not in job.outline.avoids
        assert job.lodger != job.apparition
    assert len({job.outline.slug for job in rolled[:7]}) == 7
    assert all(one.outline != other.outline for one, other in pairwise(rolled))
    for part in rolled[0].rows:
        assert len({job.rows[part].name for job in rolled}) == 30


@pytest.mark.parametrize("team", [(3,), (3, 3, 3), (5, 4, 3), (4, 4, 4, 4)])
def test_the_ghost_is_the_strongest_that_the_team_usually_traps_in_five_rounds(team):
    abilities = JobGenerator.shipped().abilities
    for job in jobs(10, team):
        brains, cool, power, touch, names = vars(job.scores).values()
        assert ghosts.warnings([abilities[name] for name in names], brains, cool, power, touch) == []
        assert job.complaint.ability in names
    power = job.sized_for
    chances = [forecast(team, each, 10, 5, HouseRules()).trapped_by_round[-1] for each in (power, power + 1)]
    assert chances[0] >= 0.5 > chances[1]


def test_an_army_meets_power_twelve():
    assert jobs(1, (40,) * 25)[0].sized_for == 12


@pytest.mark.parametrize("part", PARTS)
def test_one_part_can_be_rolled_alone_or_kept_alone(part):
    generator, chance = JobGenerator.shipped(), random.Random(2)
    first = generator.roll(chance)

    def changed(keep):
        tickets = first, generator.roll(chance, first, keep)
        old, new = (
            each.rows | {"outline": each.outline, "fee": each.fee, "extras": each.extras} for each in tickets
        )
        job = generator.job(tickets[1])
        assert (job.client.grade, job.reason.mood) == (job.place.grade, job.apparition.mood)
        return {name for name in PARTS if old[name] != new[name]}

    assert changed(set(PARTS) - {part}) == {part}
    assert changed({part}) == set(PARTS) - {part}


def test_standing_decides_who_rings_and_a_factor_moves_the_fee():
    seedy, grand = (jobs(20, standing=each) for each in (Clientele.SEEDY, Clientele.GRAND))
    assert {job.place.grade for job in seedy} == {"seedy"}
    assert max(job.fee for job in seedy) < min(job.fee for job in grand)
    assert jobs(1, standing=Clientele.GRAND, fee_factor=2)[0].fee == 2 * grand[0].fee


def test_a_ghost_that_got_away_and_an_old_client_come_back():
    card = GhostCard(
        name="Grimble", brains=1, cool=1, power=3, touch="slime", abilities=("Zip",), goal="Lurk"
    )
    [job] = jobs(1, returning_ghost=card, returning_client="Dolores Finch", news="The bank insists.")
    script = job.script()
    ghost = script.ghosts[0]
    assert (ghost.name, ghost.fields["power"], ghost.fields["goal"]) == ("Grimble", 3, "Lurk")
    assert job.complaint.ability == "Zip"
    assert script.client.startswith("Dolores Finch, ")
    assert script.briefing.endswith("The bank insists.")


def test_an_outline_avoids_only_twists_that_there_are():
    twists = {row.name for row in JobGenerator.shipped().tables["twist"]}
    assert {name for each in outlines().values() for name in each.avoids} <= twists


def test_the_command_prints_the_same_jobs_for_a_seed_without_a_database(capsys):
    first, again, other = (printed(capsys, "--count=3", f"--seed={seed}", "--json") for seed in "aab")
    assert first == again != other
    assert len(json.loads(first)) == 3
    for job in json.loads(first):
        assert all(job[name] for name in ("client", "place", "twist", "fee", "ghosts"))
        assert (len(job["clues"]), len(job["scenes"])) == (4, len(outlines()[job["outline"]].scenes))
    assert printed(capsys, "--seed=a").startswith(f"# {json.loads(first)[0]['title']}\n")


@pytest.mark.parametrize("wrong", ["--count=0", "--count=10001", "--team=lots", "--standing=posh"])
def test_the_command_refuses_nonsense(wrong):
    with pytest.raises(CommandError):
        call_command("job", wrong)
