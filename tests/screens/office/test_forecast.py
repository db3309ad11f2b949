import json
import random
from io import StringIO
from math import sqrt

import pytest
from django.core.management import CommandError, call_command

from rules.dice import RandomDice
from rules.forecast import forecast, power_for_length
from rules.house import HouseRules
from rules.refusal import Refusal
from tests.screens.office.simulation import SWITCHED, bust

USUAL = HouseRules()


@pytest.mark.parametrize(
    ("team", "power", "chances"),
    [
        ((5, 4, 3), 6, [0.0415, 0.8226, 0.9860, 1]),
        ((6,), 3, [0.3441, 0.9236, 0.9997, 1]),
        ((3, 3), 9, [0, 0, 0.0726, 0.5948]),
    ],
)
def test_the_worked_forecasts_come_out_to_four_places(team, power, chances):
    found = forecast(team, power, 10, 20, USUAL).trapped_by_round
    assert [round(found[number - 1], 4) for number in (3, 5, 10, 20)] == chances


@pytest.mark.parametrize("rules", SWITCHED, ids=lambda rules: f"{rules.capture_tie}-{rules.trap_count}")
@pytest.mark.parametrize(("team", "power", "difficulty"), [((2, 2, 1), 4, 4), ((6, 6, 4), 11, 12)])
def test_the_forecast_agrees_with_busts_played_through_the_rules(team, power, difficulty, rules):
    dice, busts = RandomDice(random.Random(1984)), 1500
    lengths = [bust(dice, team, power, difficulty, rules, 10) for _ in range(busts)]
    for number, chance in enumerate(forecast(team, power, difficulty, 10, rules).trapped_by_round, 1):
        seen = sum(length <= number for length in lengths) / busts
        assert seen == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / busts) + 1 / busts)


def test_each_switch_changes_the_forecast():
    chances = {round(forecast((3, 3, 3), 4, 8, 5, rules).trapped_by_round[-1], 4) for rules in SWITCHED}
    assert len(chances) == len(SWITCHED)


def test_a_bust_small_enough_to_work_out_by_hand_is_exact():
    # One die hits five times in six; the ghost then stays at Power 0 twice, or heals and needs a third turn.
    assert forecast((1,), 1, 1, 3, USUAL).trapped_by_round == pytest.approx((0, 0, (5 / 6) ** 3), abs=1e-14)


def test_a_team_that_cannot_hit_never_traps_anything():
    found = forecast((2, 2), 3, 50, 20, USUAL)
    assert set(found.trapped_by_round) == {0}
    assert found.verdict == "Usually more than 20 rounds"


def test_the_largest_team_and_power_are_answered():
    chances = forecast((6,) * 5 + (4,) * 5, 30, 10, 20, USUAL).trapped_by_round
    assert list(chances) == sorted(chances)
    assert 0.99 < chances[-1] <= 1


def test_the_power_for_a_length_is_the_highest_that_usually_fits():
    power = power_for_length((5, 4, 3), 10, 5, USUAL)
    assert forecast((5, 4, 3), power, 10, 20, USUAL).verdict == "Usually five rounds"
    assert forecast((5, 4, 3), power + 1, 10, 20, USUAL).usual_length > 5
    assert power_for_length((1,), 10, 5, USUAL) is None


@pytest.mark.parametrize(
    ("team", "power", "rounds"),
    [((5,) * 11, 6, 20), ((), 6, 20), ((31,), 6, 20), ((5,), 31, 20), ((5,), 0, 20), ((5,), 6, 10**9)],
)
def test_a_forecast_past_the_stated_size_is_refused(team, power, rounds):
    with pytest.raises(Refusal, match="A forecast takes"):
        forecast(team, power, 10, rounds, USUAL)


def test_many_different_large_pools_are_refused_before_any_work_is_done(monkeypatch):
    monkeypatch.delattr("rules.forecast.volleys")
    team = tuple(range(11, 21))
    with pytest.raises(Refusal, match="75 dice in all"):
        forecast(team, 30, 50, 100, USUAL)
    with pytest.raises(Refusal, match="75 dice in all"):
        power_for_length(team, 50, 5, USUAL)


def printed(*arguments):
    out = StringIO()
    call_command("forecast", "--power=6", "--difficulty=10", "--rounds=20", *arguments, stdout=out)
    return out.getvalue()


def test_the_command_prints_the_forecast_for_people_and_for_programs():
    chances = json.loads(printed("--team=5,4,3", "--json"))["trapped_by_round"]
    assert (len(chances), round(chances[4], 4)) == (20, 0.8226)
    words = printed("--team=5,4,3", "--length=5")
    for expected in ("Usually four rounds", "82.26%", "trapped by round 5: 8", "Nobody spends"):
        assert expected in words


@pytest.mark.parametrize("team", ["", "five", "5,-4", "5.5", "9" * 5000, "²", "5," * 11])
def test_the_command_explains_a_team_that_it_cannot_use(team):
    with pytest.raises(CommandError, match=r"attack dice|1 to 10 Stars"):
        printed(f"--team={team}")
