import re

import pytest

from campaigns.engine.undo import headline
from campaigns.log import history
from campaigns.log.plain_words import lead
from characters.commands import rolls
from characters.commands.effects import add_effect
from director.bots.casting import cast_ghost
from director.models import Intentions
from director.orders.commands import give_orders, let_rounds_end
from encounters.commands import rulings, turns
from encounters.teamwork import commands as teamwork
from tests.support.dice import next_rolls, totalling
from tests.support.haunting import resist, use
from tests.support.maps import sent

CATCH = "But the Ghost came up, so there’s a catch"


def said(firm, roller=None):
    entry = next(history.seen(firm.seat(firm.players[2]), history.newest(firm.table)))
    return str(lead(entry, roller and roller.id))


@pytest.mark.parametrize(
    ("faces", "difficulty", "words"),
    [
        ("4 4 4", 12, "Success!"),
        ("4 4 3", 12, "No luck."),
        ("G 6 6", 12, "Success! But the Ghost came up, so there’s a catch"),
        ("G 1 1", 12, "Disaster! It fails, and the Ghost came up"),
        ("4 4 3", None, "Rolled 11."),
    ],
)
def test_a_roll_leads_with_how_it_went(firm, faces, difficulty, words):
    next_rolls(faces)
    rolls.roll(firm.players[0], firm.ada, rolls.Choice(pool="Brains"), difficulty)
    assert said(firm) == words


def test_a_volley_leads_with_what_it_did_to_the_ghost(firm):
    firm.bust(power=6, known=("name",))
    firm.skip(firm.ghost)
    firm.shoot(firm.ada, 15)
    assert said(firm) == "Hit! Worth 2 Power in this volley"
    firm.shoot(firm.ben, 7)
    assert said(firm) == "Miss!"
    firm.shoot(firm.cy, 18, totalling(15, 6))
    assert said(firm) == "Hit! It loses 4 Power, but wriggles away"
    firm.undo()
    assert said(firm) == "None"
    firm.shoot(firm.cy, 18, totalling(8, 6))
    assert said(firm) == "Caught! It loses 4 Power. Now hold on"


def test_a_contest_reads_one_way_to_the_table_and_another_to_each_side(firm):
    rolls.oppose(firm.gm, firm.ada, firm.ben, ["Cool"], ["Cool"])
    firm.answer(firm.ada, "1 2 3")
    firm.answer(firm.ben, "4 4 4")
    assert [said(firm, who) for who in (None, firm.ada, firm.ben)] == ["12 beats 6!", "No luck.", "Success!"]


def held_at_power_0(firm):
    """Ben acts first, so that the holder's turn follows his roll in the same entry."""
    firm.house_rules(teamwork="on")
    firm.ben = firm.star("Quick", firm.players[1], moves=4)
    firm.bust([firm.ben, firm.ada], power=2)
    rulings.set_power(firm.gm, firm.ghost, 0)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada])
    firm.end_round()


@pytest.mark.parametrize(
    ("faces", "throw", "helping"),
    [
        ("1 1 1 1", "No luck.", "No luck."),
        ("G 1 1 1", *["Disaster! It fails, and the Ghost came up"] * 2),
        (
            "G 6 6 6",
            f"Right under it! One turn closer to the trap. {CATCH}. Then the trap slams shut",
            f"That helps! One more die on their next roll. {CATCH}",
        ),
    ],
)
def test_teamwork_is_headed_by_its_own_roll_though_the_holders_turn_follows(firm, faces, throw, helping):
    held_at_power_0(firm)
    quick, choice = firm.place(firm.ben), rolls.Choice(pool="Moves")
    next_rolls(faces)
    teamwork.throw_trap(firm.gm, quick, firm.place(firm.ghost), choice)
    assert "is dragged toward the trap" in firm.log()
    assert [said(firm), said(firm, firm.ben)] == [throw] * 2
    firm.undo()
    next_rolls(faces)
    teamwork.help_teammate(firm.gm, quick, firm.place(firm.ada), "Cheering", choice)
    assert [said(firm), said(firm, firm.ben)] == [helping] * 2


@pytest.mark.parametrize(
    ("total", "ghost", "words"),
    [
        (10, True, f"Caught! It loses 2 Power. Now hold on. {CATCH}"),
        (6, False, "Miss! But the others hit, and it loses 1 Power"),
        (6, True, "Miss! But the others hit, and it loses 1 Power. And the Ghost came up"),
    ],
)
def test_the_last_shot_of_a_volley_keeps_its_miss_and_its_complication(firm, total, ghost, words):
    firm.bust([firm.ada, firm.ben], power=2)
    firm.shoot(firm.ada, 10)
    firm.shoot(firm.ben, total, ghost=ghost)
    assert said(firm, firm.ben) == words


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ("3 3 3 3 3 3", "Held! It slides toward the trap"),
        ("G 3 3 3 3 3", f"Held! It slides toward the trap. {CATCH}"),
        ("G 1 1 1 1 1", "Loose! It’s out of the streams. And the Ghost came up"),
    ],
)
def test_a_holding_roll_says_what_came_of_it(firm, faces, words):
    firm.bust([firm.ada], power=2)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada])
    firm.end_round()
    assert said(firm) == "It fights back! Holders need 6"
    firm.answer(firm.ada, faces)
    assert [said(firm), said(firm, firm.ada)] == [words] * 2


def test_rounds_of_standing_orders_are_headed_by_the_last_volley_and_named_by_their_undo(firm):
    firm.bust([firm.ada], power=3, known=("name",))
    rulings.set_power(firm.gm, firm.ghost, 4, 4)
    firm.end_round()
    give_orders(
        firm.players[0], firm.place(firm.ada), Intentions(target=firm.place(firm.ghost).id, holds=True)
    )
    cast_ghost(firm.gm, firm.ghost, by_the_app=False)
    let_rounds_end(firm.gm, firm.encounter)
    add_effect(firm.gm, firm.ghost, "Dazed", disables=True, rounds=5)
    # A hit for 1, a healing roll, and a hit for 3 that catches it.
    next_rolls(totalling(10, 6), "3 3 3", totalling(20, 6))
    entry = turns.pass_turn(firm.gm, firm.place(firm.ghost))
    assert said(firm, firm.ada) == "Caught! It loses 3 Power. Then the trap slams shut"
    assert said(firm) == "Trapped! The lid slams shut"
    assert headline(entry.lines) == "2 rounds of standing orders, after: Grimble passes."
    assert "2 rounds of standing orders, after" in sent(firm, firm.gm)["undo"]["undo"]
    seen = firm.log(firm.players[0])
    firm.undo()
    assert firm.log(firm.players[0]).removeprefix(seen).startswith("\n2 rounds of standing orders")


def test_each_players_log_heads_an_entry_with_their_own_roll(firm):
    firm.bust(power=6, abilities=("Paralyze",))
    use(firm, "Paralyze", firm.ada, firm.ben, total=10)
    resist(firm, firm.ada, 12)
    entry = resist(firm, firm.ben, 4)
    logs = [sent(firm, player)["log"][f"entry-{entry.id.hex}"] for player in firm.players[:2]]
    assert [re.search("<b>(.*?)</b>", each)[1] for each in logs] == ["Success!", "No luck."]
