"""The big button's moves, played by a program."""

import random

import pytest

from adventures.models import Clue, Scene
from campaigns.models import Adventure, Entry
from characters import roster
from director.next_step import fight_in_hand, next_step
from encounters.behaviours.touch import touch
from firehouse import wiring
from ghosts.models import Ghost
from rules.dice import RandomDice
from rules.refusal import Refusal
from screens.dashboard.big_button import button_for
from tests.support import dice


def play_a_move(firm):
    """It finds every clue, always fires, and has a ghost touch whoever it can. It sends no request."""
    step = next_step(firm.seat(), fight_in_hand(firm.table))
    offered = (*step.elsewhere, *step.moves)
    assert all(button_for(firm.seat(), each).address for each in (*offered, *step.overrides))
    chosen = next(each for each in offered if not each.questions or each.command is touch)
    victim = max(roster.stars(firm.table), key=lambda star: not roster.is_disabled(firm.table, star))
    chosen.play(firm.gm, **dict.fromkeys(chosen.questions, victim))
    return chosen.label


@pytest.mark.parametrize("seed", [1, 2])
def test_a_program_plays_the_first_job_from_start_to_recap_through_moves_alone(firm, monkeypatch, seed):
    monkeypatch.setattr(dice.script, "then", RandomDice(random.Random(seed)))
    before, played = Entry.objects.count(), []
    while "Read the recap" not in played and len(played) < 150:
        played.append(play_a_move(firm))

    assert (played[0], played[-2:]) == ("Take the first job", ["Close and award", "Read the recap"])
    assert Entry.objects.count() - before == len(played)
    job = Adventure.objects.get()
    assert (job.title, job.state, job.grade) == ("The Odd Sock", "closed", "completed")
    assert not Scene.objects.filter(played=False, aside=False)
    assert Clue.objects.count() == played.count("Give the clue") > 0
    assert [each.fate for each in Ghost.objects.all()] == [Ghost.Fate.CONTAINED]
    assert {star.points for star in roster.stars(firm.table)} == {22}


def test_steps_that_never_settle_are_stopped():
    with pytest.raises(Refusal, match="going round in circles"):
        wiring._until_settled(lambda game: True)(None)
