"""A rolled job's ghost is sized for whoever goes in."""

import random

from msgspec.structs import replace

from adventures.scenes.commands.showdowns import send_in_the_team
from characters.commands import people, rolls
from characters.rolling import BEST
from encounters.commands import staging
from encounters.models import Encounter
from encounters.sizing import Sizing
from ghosts.models import Ghost
from jobs.commands import take_job
from jobs.generator import JobGenerator
from tests.support.firm import fresh


def take(firm, outline="house-call"):
    generator = JobGenerator.of(firm.table)
    job = generator.job(replace(generator.roll(random.Random(1)), outline=outline))
    take_job(firm.gm, job)
    return Encounter.objects.get(), Ghost.objects.get(name=job.apparition.name)


def suits(firm, stars):
    return Sizing.of((6,) * stars, firm.campaign.house_rules).power


def test_it_grows_for_a_latecomer_in_secret_and_undo_takes_that_back(firm):
    for star in (firm.ben, firm.cy):
        people.retire(firm.gm, star)
    bust, ghost = take(firm)
    firm.star("Di")
    send_in_the_team(firm.gm, bust)
    assert fresh(ghost).power == fresh(ghost).full_power == suits(firm, 2) > ghost.power
    assert f"sized for the 2 armed Stars here: Power {suits(firm, 2)}, and not {ghost.power}." in firm.log()
    assert "sized" not in firm.log(firm.players[0])
    firm.undo()
    assert fresh(ghost).full_power == ghost.power


def test_it_shrinks_when_only_one_player_has_been_seen_on_the_job(firm):
    bust, ghost = take(firm)
    rolls.roll(firm.players[0], firm.ada, BEST, 10, "looking round")
    send_in_the_team(firm.gm, bust)
    assert fresh(ghost).power == suits(firm, 1) < ghost.power


def test_it_stays_as_it_is_when_the_ghostmaster_rolls_for_everyone(firm):
    bust, ghost = take(firm)
    send_in_the_team(firm.gm, bust)
    assert fresh(ghost).power == ghost.power
    assert "sized" not in firm.log()


def test_only_the_chief_of_two_ghosts_changes_and_only_once(firm):
    bust, _ = take(firm, "feud")
    for star in (firm.ben, firm.cy):
        people.retire(firm.gm, star)
    send_in_the_team(firm.gm, bust)
    staging.pause_encounter(firm.gm, bust)
    staging.start_encounter(firm.gm, bust)
    assert sorted(Ghost.objects.values_list("power", flat=True)) == [2, suits(firm, 1) - 2]


def test_a_ghost_that_was_not_rolled_for_a_job_is_left_alone(firm):
    assert fresh(firm.bust(team=[firm.ada], power=11)).power == 11
