import json
import random
from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from ghosts.generator import GhostGenerator
from rules import abilities, ghosts, souls
from rules.dice import RandomDice, ScriptedDice
from rules.house import HouseRules
from tests.support.dice import Threes

LISTS = [
    ["Dematerialize Object", "Eerie Light/Sound", "Murphy", "Summon Pests", "Terrorize", "Zip"],
    ["Animate", "Paralyze", "Poltergeist", "Possess", "Read Mind", "Slime Attack"],
    ["Control Mind", "Illusion", "Materialize", "Frog 'n Prince", "Soul-Sucking", "Zap"],
]
SHIPPED = GhostGenerator.shipped()


def tables(*faces, dice=None, **rules):
    return ghosts.Tables(SHIPPED.abilities, dice or ScriptedDice(faces), HouseRules(**rules))


def check_against_the_tables(found, brains, cool, power, touch):
    allowed = {*LISTS[0], *LISTS[1] * (power >= 6), *LISTS[2] * (power >= 10)}
    allowed -= {"Slime Attack"} if touch != "slime" else set()
    assert len(set(found)) == len(found)
    assert set(found) <= allowed
    assert len(found) in ([min(max(brains, cool), len(allowed))] if brains or cool else [1, 2, 3])


@settings(max_examples=300)
@given(st.integers(0, 99), st.integers(0, 99), st.integers(0, 99), st.integers(), st.booleans())
def test_the_generator_ends_and_obeys_the_tables(brains, cool, power, seed, highest):
    rules, chance = HouseRules(ability_list="highest" if highest else "roll_again"), random.Random(seed)
    generator = GhostGenerator(SHIPPED.abilities, SHIPPED.phrases, rules)
    card = generator.roll(RandomDice(chance), chance, brains=brains, cool=cool, power=power)
    check_against_the_tables(card["abilities"], brains, cool, power, card["touch"])


@pytest.mark.parametrize("switch", ["roll_again", "highest"])
def test_every_count_at_every_power_obeys_the_tables(switch):
    rolling = tables(dice=RandomDice(random.Random(1)), ability_list=switch)
    for owed in range(20):
        for power in range(13):
            for touch in ("stun", "slime"):
                check_against_the_tables(rolling.abilities(0, owed, power, touch), 0, owed, power, touch)


def test_the_generator_ends_even_on_dice_that_never_change():
    assert len(set(tables(dice=Threes()).abilities(4, 0, 3, "stun"))) == 4


def test_each_pair_of_dice_finds_its_place_in_the_table():
    for face, names in enumerate([LISTS[0]] * 3 + [LISTS[1]] * 2 + [LISTS[2]], 1):
        assert [tables(face, row).abilities(1, 0, 10, "slime")[0] for row in range(1, 7)] == names


def test_the_touch_result_follows_its_die():
    assert [tables(face).touch() for face in range(1, 7)] == ["nothing", *["stun"] * 3, *["slime"] * 2]


def test_power_3_and_brains_8_gives_the_six_of_list_one():
    assert list(tables().abilities(8, 0, 3, "slime")) == LISTS[0]


def test_with_no_brains_or_cool_a_ghost_has_one_to_three():
    assert tables(3, 1, 1, 1, 2).abilities(0, 0, 3, "stun") == tuple(LISTS[0][:2])


def test_a_repeat_or_a_barred_ability_starts_again_from_the_list_roll():
    assert tables(1, 6, 2, 6, 4, 6, 5, 1).abilities(2, 1, 6, "stun") == ("Zip", "Animate")


def test_a_list_above_its_power_is_rolled_again_or_by_the_switch_lowered():
    assert tables(6, 2, 3).abilities(1, 0, 7, "stun") == ("Murphy",)
    assert tables(6, 2, ability_list="highest").abilities(1, 0, 7, "stun") == ("Paralyze",)


def test_power_9_shares_as_8_and_1_through_1_and_8():
    assert abilities.ways_to_share(9) == [(9 - muscles, muscles) for muscles in range(1, 9)]


@pytest.mark.parametrize(
    ("power", "shares"), [(9, (7, 2)), (6, (4, 2)), (3, (2, 1)), (1, (1, 1)), (0, (1, 1))]
)
def test_lost_power_comes_off_the_larger_share(power, shares):
    assert abilities.shares_at(power, 7, 2) == shares


def test_a_drain_takes_each_die_from_the_higher_trait():
    assert [souls.drain(3, 4), souls.drain(2, 2), souls.drain(0, 1), souls.drain(1, 6)] == [
        (1, 2),
        (2, 1),
        (0, 1),
        (0, 3),
    ]


def printed(*arguments):
    call_command("ghost", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_command_repeats_itself_for_a_seed_and_needs_no_database():
    first = printed("--count", "600", "--seed", "7", "--power", "7", "--brains", "0", "--json")
    assert first == printed("--count", "600", "--seed", "7", "--power", "7", "--brains", "0", "--json")
    made = json.loads(first)
    for card in made:
        assert (card["power"], card["brains"], bool(card["name"])) == (7, 0, True)
        check_against_the_tables(card["abilities"], 0, card["cool"], 7, card["touch"])
    assert [touch for touch, _ in Counter(card["touch"] for card in made).most_common()] == [
        "stun",
        "slime",
        "nothing",
    ]
    assert "Touch Result:" in printed()


@pytest.mark.parametrize("wrong", ["--power=0", "--brains=-1", "--cool=100", "--count=0", "--count=1000000"])
def test_the_command_says_what_is_out_of_range(wrong):
    with pytest.raises(CommandError, match="must be from"):
        printed(wrong)
