import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Outcome, RandomDice, Roll, TypedDice, as_d3, opposed, read_faces, roll
from rules.odds import odds
from rules.refusal import Refusal

faces = st.lists(st.integers(1, 6), min_size=1, max_size=30).map(tuple)


def rolled(text):
    return Roll(read_faces(text))


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("5 3 2", Outcome.SUCCESS),
        ("5 3 1", Outcome.FAILURE),
        ("G 6 4", Outcome.SUCCESS_WITH_GHOST),
        ("G 6 3", Outcome.FAILURE_WITH_GHOST),
    ],
)
def test_the_four_outcomes_against_ten(text, outcome):
    assert rolled(text).against(10) == outcome


def test_a_tie_goes_to_the_attacker():
    assert opposed(rolled("5 6"), rolled("5 6")) == (Outcome.SUCCESS, Outcome.FAILURE)


def test_each_sides_ghost_counts_for_itself():
    assert opposed(rolled("G 2"), rolled("1 2")) == (Outcome.FAILURE_WITH_GHOST, Outcome.SUCCESS)


@given(faces)
def test_only_the_ghost_dies_six_counts_nothing(thrown):
    assert Roll(thrown).total == thrown[0] % 6 + sum(thrown[1:])
    assert Roll(thrown, all_plain=True).total == sum(thrown)


@pytest.mark.parametrize("pool", [-2, 0, 1])
def test_the_smallest_pool_is_the_ghost_die_alone(pool):
    assert len(roll(RandomDice(), pool).faces) == 1


def test_a_pool_holds_five_hundred_dice_and_no_more():
    assert set(roll(RandomDice(), 500).faces) == {1, 2, 3, 4, 5, 6}
    with pytest.raises(Refusal, match="at most 500"):
        roll(RandomDice(), 501)


def test_a_d3_is_a_d6_halved_and_rounded_up():
    assert [as_d3(face) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize("typed", ["G 6 4", "g,6,4", "664", "[G, 6, 4]", "ghost 6+4", " G\u00a06\t4 "])
def test_faces_read_the_same_however_they_are_typed(typed):
    assert read_faces(typed) == (6, 6, 4)


@pytest.mark.parametrize(("typed", "why"), [("1 7", "“7” is not a face"), ("10", "“0”"), ("3 G", "first")])
def test_impossible_faces_are_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_faces(typed)


def test_the_wrong_number_of_faces_says_how_many_are_needed():
    with pytest.raises(Refusal, match="needs 4 faces, and you typed 2"):
        roll(TypedDice((1, 2)), 4)


@pytest.mark.parametrize(
    ("dice", "difficulty", "chances"),
    [
        (1, 1, [0.833333, 0, 0, 0.166667]),
        (3, 10, [0.472222, 0.027778, 0.361111, 0.138889]),
        (6, 20, [0.495563, 0.050862, 0.337770, 0.115805]),
        (25, 80, [0.675517, 0.117276, 0.157817, 0.049391]),
    ],
)
def test_the_published_odds(dice, difficulty, chances):
    assert list(odds(dice, difficulty).values()) == pytest.approx(chances, abs=1e-6)


@given(st.integers(0, 14), st.integers(0, 90))
def test_the_odds_agree_with_icepool(dice, difficulty):
    def outcome(ghost_die, rest):
        return Outcome.of(ghost_die % 6 + rest >= difficulty, ghost_die == 6).value

    expected = icepool.map(outcome, icepool.d6, max(dice - 1, 0) @ icepool.d6)
    for name, chance in odds(dice, difficulty).items():
        assert chance == pytest.approx(float(expected.probability(name.value)))


def test_the_odds_of_the_largest_pool_add_up():
    assert sum(odds(500, 1750).values()) == pytest.approx(1)
