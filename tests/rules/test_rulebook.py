import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import capture, combat, rounds, stars, time
from rules.brownie_points import Grade, award
from rules.capture import Shot, Volley
from rules.combat import Range
from rules.dice import Roll, read_faces
from rules.house import HouseRules
from rules.pools import TRAITS, Modifier, Talent, Trait, Use, best, pools
from rules.refusal import Refusal

RULES = HouseRules()
FOURS = dict.fromkeys(TRAITS, 4)


def volley(power, *totals):
    return Volley(power, [Shot(abs(total), total < 0, 10) for total in totals])


def test_twelve_fifteen_and_eighteen_leave_power_one_and_a_sum_of_fifteen():
    shots = volley(6, 12, 15, 18)
    assert [shot.damage for shot in shots.shots] == [1, 2, 2]
    assert (shots.power_left, shots.margins, shots.forces_capture_roll) == (1, 15, True)


@pytest.mark.parametrize(
    ("roll", "by_default", "with_switch"), [(14, True, True), (15, False, True), (16, False, False)]
)
def test_the_capture_roll_against_fifteen(roll, by_default, with_switch):
    assert capture.is_caught(roll, 15, RULES) == by_default
    assert capture.is_caught(roll, 15, HouseRules(capture_tie="caught")) == with_switch


def test_twenty_for_eighteen_catches_without_a_roll():
    shots = volley(6, 12, 15, 20)
    assert (shots.damage, shots.catches_outright, shots.forces_capture_roll) == (6, True, False)


def test_a_hit_with_the_ghost_does_one_damage_but_keeps_its_margin():
    shots = volley(6, 12, 15, -18)
    assert (shots.damage, shots.margins) == (4, 15)


def test_two_bare_hits_make_a_sum_of_nothing():
    shots = volley(6, 10, 10, 4)
    assert (shots.damage, shots.margins) == (2, 0)


def test_one_hit_forces_no_capture_roll():
    shots = volley(6, 24, 9)
    assert (shots.damage, shots.forces_capture_roll) == (3, False)


@given(st.integers(0, 30), st.lists(st.integers(-60, 60), min_size=1, max_size=8))
def test_a_volley_never_raises_power_or_takes_it_below_zero(power, totals):
    shots = volley(power, *totals)
    assert 0 <= shots.power_left <= max(power - len(shots.hits), 0)


@pytest.mark.parametrize(("faces", "gain"), [("3 6 6", 1), ("G 2 3", 1), ("G 6 1", 2), ("G", 1), ("5", 0)])
def test_healing(faces, gain):
    assert capture.healed(3, 9, Roll(read_faces(faces))) == 3 + gain


def test_healing_stops_at_full_power():
    assert capture.healed(5, 6, Roll(read_faces("G 6 6 6 6"))) == 6


def test_equal_counts_share_a_step():
    assert rounds.steps({"a": 3, "b": 5, "c": 2, "d": 3}) == [["b"], ["a", "d"], ["c"]]


def test_initiative_is_moves_or_a_talent_for_it_or_a_ghosts_power():
    quick = Talent("Jumpy", Trait.COOL, uses=(Use.INITIATIVE,))
    assert rounds.initiative(pools(FOURS, [Talent("Dance", Trait.MOVES)])) == 4
    assert rounds.initiative(pools(FOURS, [quick])) == 7
    assert rounds.initiative(pools({Trait.POWER: 2, Trait.BRAINS: 9})) == 2


def test_a_talent_follows_its_trait_and_shows_why():
    aim = Talent("Fire Weapon", Trait.MOVES, uses=(Use.SHOOTING,))
    pool = best(pools(FOURS, [aim], [Modifier("Injured", Trait.MOVES, -1)]), use=Use.SHOOTING)
    assert (pool.dice, pool.breakdown) == (6, "Moves 4 − 1 Injured + 3 Fire Weapon")


@pytest.mark.parametrize(
    ("modifiers", "dice"),
    [
        ([{"dice": -9}], 1),
        ([{"dice": -9, "floor": 0}], 0),
        ([{"dice": -9, "floor": 0}, {"dice": -1}], 0),
        ([{"dice": -1}, {"halves": True}], 2),
        ([{"halves": True}, {"halves": True}], 2),
        ([{"dice": -5}, {"dice": 3}], 2),
    ],
)
def test_effects_on_a_trait_of_four(modifiers, dice):
    available = pools(FOURS, (), [Modifier("Effect", Trait.COOL, **each) for each in modifiers])
    assert best(available, [Trait.COOL]).dice == dice


@pytest.mark.parametrize(
    ("grade", "left"), [(Grade.BOTCHED, 17), (Grade.COMPLETED, 22), (Grade.EXCELLENT, 26)]
)
def test_the_award_for_seven_spent_of_twenty(grade, left):
    assert 13 + award(7, grade) == left


def test_a_new_star_has_twelve_points_and_a_talent_for_each_trait():
    talents = [Talent(f"Some {trait}", trait) for trait in TRAITS]
    assert stars.faults(dict(zip(TRAITS, (5, 1, 3, 3), strict=True)), talents, RULES) == []
    assert stars.faults(dict(zip(TRAITS, (6, 1, 3, 3), strict=True)), talents[:3], RULES) == [
        "Brains must be from 1 to 5.",
        "The Traits must add up to 12, and these add up to 13.",
        "Pick one Cool Talent.",
    ]


@pytest.mark.parametrize(
    ("metres", "reach", "band", "difficulty"),
    [
        (10, 30, "point blank", 3),
        (11, 30, "normal", 10),
        (30, 30, "normal", 10),
        (31, 30, "long", 15),
        (90, 90, "normal", 10),
    ],
)
def test_ranges(metres, reach, band, difficulty):
    assert Range.at(metres, reach) == band
    assert Range(band).difficulty() == difficulty
    assert Range(band).difficulty(moving_ghost=True) == max(difficulty, 10)


def test_the_bands_turn_a_margin_into_an_injury_level():
    margins = (0, 3, 4, 8, 9, 13, 14, 18, 19, 29, 30, 99)
    assert [combat.injury_level(margin, RULES) for margin in margins] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]


def test_an_injury_is_never_bought_off_altogether():
    assert combat.lessened(3, 2) == 1
    with pytest.raises(Refusal):
        combat.lessened(3, 3)


def test_time_in_words():
    assert time.moment(time.DAY + 65) == "Day 2, 01:05"
    assert time.span(time.WEEK + 2 * time.HOUR + 1) == "1 week 2 hours 1 minute"
