"""Which moments the table screen is sent, for what happens in play."""

import pytest

from campaigns.members.seats import Seat
from characters.commands import rolls
from characters.rolling import Choice
from encounters.behaviours import touch
from encounters.commands import rulings, staging
from encounters.haunting import fates
from ghosts.commands.secrets import show_ghost
from screens.tv.moments import moments_in
from screens.tv.room import Room
from tests.support.dice import next_rolls, totalling
from tests.support.maps import sent


def latest(firm):
    room = Room(Seat(firm.table))
    return moments_in(room, room.standing[0])


def told(firm):
    return [f"{each.kind}: {each.shout} {each.detail}".strip() for each in latest(firm)]


def streams(moment):
    return {each.who.name: each.hits for each in moment.picture.crew}


def test_a_ghost_enters_under_the_name_that_the_players_know(firm):
    ghost = firm.bust(known=[], looks_like="A wet sock")
    assert told(firm) == []
    show_ghost(firm.gm, ghost)
    assert told(firm) == ["entrance: Soggy Sock A wet sock"]


def test_a_volley_shows_its_own_shots_and_no_earlier_ones(firm):
    firm.skip(firm.bust(power=12))
    firm.shoot(firm.ada, 15)
    assert told(firm) == ["dice: Hit! Ada"]
    firm.shoot(firm.ben, 7)
    firm.shoot(firm.cy, 18, totalling(40, 12))
    assert told(firm) == ["volley: Hit! Grimble loses 4 Power, but twists free"]
    assert streams(latest(firm)[0]) == {"Ada": True, "Ben": False, "Cy": True}

    firm.end_round()
    firm.skip(firm.ghost, firm.ada, firm.cy)
    firm.shoot(firm.ben, 7, ghost=True)
    assert told(firm) == [
        "ghost-die: The Ghost! Ben fails, and it gets worse",
        "volley: Missed! Not a scratch on Grimble",
    ]
    assert streams(latest(firm)[1]) == {"Ben": False}


@pytest.mark.parametrize(("known", "count"), [(["name"], "turn 1"), (["name", "power"], "turn 1 of 6")])
def test_a_hold_is_a_tug_of_war_that_counts_only_what_is_known(firm, known, count):
    ghost = firm.bust([firm.ada], known=known, power=4)
    rulings.set_hold(firm.gm, firm.place(ghost), [firm.ada])
    assert told(firm) == ["hold: Caught! Grimble is in the streams"]
    firm.end_round()
    assert told(firm) == ["hold: Hold on! Grimble fights back. Holders need 12"]
    firm.answer(firm.ada)
    assert told(firm)[-1].startswith("hold: ")
    assert f"slides toward the trap: {count}<" in str(sent(firm, None, "screen")["moments"])


def test_each_way_of_leaving_and_coming_back_has_its_moment(firm):
    ghost = firm.bust()
    place = firm.place(ghost)
    rulings.set_hold(firm.gm, place, [firm.ada])
    rulings.set_hold(firm.gm, place, [])
    assert told(firm) == ["escape: Loose! Grimble is out of the streams"]
    rulings.trap_now(firm.gm, place)
    assert told(firm) == ["trap: Trapped! Grimble is in the box"]
    assert [each.name for each in latest(firm)[0].team] == ["Ada", "Ben", "Cy"]
    fates.set_loose(firm.gm, ghost)
    assert told(firm) == ["escape: Breakout! Grimble is out of the trap"]
    fates.meet_fate(firm.gm, ghost, "fled")
    assert told(firm) == ["escape: Gone! Grimble has fled"]
    fates.set_loose(firm.gm, ghost)
    assert told(firm) == ["entrance: Grimble"]
    fates.meet_fate(firm.gm, ghost, "dispelled")
    assert told(firm) == ["banish: Dispelled! Grimble"]


def test_a_sliming_shows_its_victim_until_it_is_undone(firm):
    touch.touch(firm.gm, firm.bust(touch="slime"), firm.ben, avoids=False)
    assert told(firm) == ["slime: Slimed! Ben"]
    assert "moment-slime" in str(sent(firm, None, "screen")["moments"])
    assert "Slimed" in str(sent(firm, None, "screen")["order"])
    firm.undo()
    assert "moment-slime" not in str(sent(firm, None, "screen")["moments"])


def test_the_ghost_coming_up_in_secret_is_no_moment(firm):
    next_rolls("G 1 1")
    rolls.roll(firm.gm, firm.ada, Choice("Brains"), 10, is_secret=True)
    assert sent(firm, None, "screen")["moments"] == {}


def test_a_ghost_that_is_taken_out_of_play_leaves_the_screen_whole(firm):
    ghost = firm.bust([firm.ada], power=2)
    firm.shoot(firm.ada, 25)
    rulings.trap_now(firm.gm, firm.place(ghost))
    fates.empty_trap(firm.gm, ghost)
    staging.end_encounter(firm.gm, firm.encounter)
    assert "standing-by" in str(sent(firm, None, "screen")["exhibit"])


@pytest.mark.parametrize("fate", ["dispelled", "exorcised", "destroyed"])
def test_a_ghost_that_is_seen_off_goes_under_its_nickname(firm, fate):
    fates.meet_fate(firm.gm, firm.bust(known=["seen"]), fate)
    assert told(firm) == [f"banish: {fate.capitalize()}! Captain Bedsheet"]
