"""Building gadgets, and the dice that they and other gear add."""

import pytest

from adventures.case_files.commands import close_adventure
from adventures.tracks import standing
from campaigns.engine.table import Gone
from campaigns.log import history, plain_words
from characters import gear_dice, rolling
from characters.commands import kit, rolls
from characters.models import Ask, Decision, GadgetPhrase, Item
from characters.rolling import Choice
from director.models import Intentions
from director.orders.commands import give_orders
from encounters.commands import attacks, staging
from encounters.gear import inventing, loadout, playing, readings
from encounters.haunting.attempt import victim_ask
from rules.brownie_points import Grade
from rules.combat import Range
from rules.gadgets import Task
from rules.pools import Trait
from rules.refusal import Refusal
from tests.campaigns.test_random_play import state
from tests.support import tracks
from tests.support.dice import next_rolls, totalling
from tests.support.factories import GearFactory
from tests.support.firm import fresh
from tests.support.franchise import begin
from tests.support.gadgets import build, card, hand_over, propose


@pytest.fixture
def firm(firm):
    firm.house_rules(gadgets="on")
    firm.dot = firm.star("Dot", firm.players[0], brains=4)
    return firm


def headline(firm, star):
    seat = firm.seat(firm.player_of(star))
    lead = plain_words.lead(next(history.seen(seat, history.newest(seat.table))), star.id)
    return f"{lead.shout} {lead.rest}"


def test_two_dice_for_holding_need_15_and_the_ghost_adds_a_flaw(firm):
    before = firm.campaign.clock
    build(firm, firm.dot, "G 6 6 4")
    made = card(firm.dot)
    assert (made.kind, made.task, made.dice, made.toasted) == ("gadget", Task.HOLDING, 2, False)
    assert made.flaw in inventing.phrases(firm.campaign, "flaw")
    assert firm.campaign.clock == before + 120
    log = firm.log(firm.players[1])
    assert "Dot rolls Brains to build Lasso: 16 against 15." in log
    assert log.endswith(f"Dot builds it: Lasso (2 dice for holding). It has a flaw. {made.flaw}")
    assert made.flaw in firm.browser(firm.players[0], htmx=False).get(firm.url("play")).text
    assert not Decision.objects.exists()


@pytest.mark.parametrize(
    ("faces", "built", "told", "shout"),
    [
        ("5 4 3 3", True, "builds it: Lasso (2 dice for holding).", "It’s alive!"),
        ("5 3 3 3", False, "does nothing whatever.", "A dud."),
        ("G 6 6 2", False, "goes off! ", "Bang!"),
    ],
)
def test_the_other_three_outcomes(firm, faces, built, told, shout):
    build(firm, firm.dot, faces)
    assert bool(card(firm.dot)) == built
    assert told in firm.log().splitlines()[-1]
    assert "flaw" not in firm.log().splitlines()[-1]
    assert headline(firm, firm.dot).startswith(shout)


def test_the_tables_are_well_stocked(firm):
    stocked = {table: len(inventing.phrases(firm.campaign, table)) for table in GadgetPhrase.Table}
    assert stocked.pop("flaw") >= 30
    assert sum(stocked[task] for task in Task) >= 30
    assert all(stocked.values())


def test_the_figures_are_the_campaigns(firm):
    firm.house_rules(gadget_dice=4, gadget_hours=2, gadget_difficulty=1, gadget_difficulty_a_die=3)
    before = firm.campaign.clock
    inventing.agree_to_gadget(firm.gm, propose(firm, firm.dot, dice=1), dice=4)
    assert (firm.prompt(firm.dot).ask.difficulty, firm.campaign.clock - before) == (13, 480)
    with pytest.raises(Refusal, match="from 1 to 4 dice"):
        propose(firm, firm.ben, dice=5)


def test_a_star_tries_once_a_job_unless_the_ghostmaster_allows_more(firm):
    job = begin(firm)
    inventing.turn_down_gadget(firm.gm, propose(firm, firm.dot))
    inventing.agree_to_gadget(firm.gm, propose(firm, firm.dot))
    with pytest.raises(Refusal, match="yet to roll"):
        propose(firm, firm.dot)
    firm.answer(firm.dot, "1 1 1 1")
    with pytest.raises(Refusal, match="another gadget"):
        propose(firm, firm.dot)
    propose(firm, firm.dot, by=firm.gm)
    assert "By ruling, Dot may try one more gadget." in firm.log()
    close_adventure(firm.gm, job, Grade.BOTCHED, {})
    propose(firm, firm.dot, name="Tongs")
    assert [each.design.name for each in Decision.objects.all()] == ["Tongs"]


def test_nothing_is_built_by_the_book_in_an_encounter_or_for_another_players_star(firm):
    with pytest.raises(Refusal):
        propose(firm, firm.dot, by=firm.players[1])
    waiting = propose(firm, firm.dot)
    firm.bust()
    with pytest.raises(Refusal, match="no time for soldering"):
        propose(firm, firm.ada)
    with pytest.raises(Refusal, match="an encounter is running"):
        inventing.agree_to_gadget(firm.gm, waiting)
    assert firm.url("agree-to-gadget", waiting) not in firm.browser(htmx=False).get(firm.url("play")).text
    staging.end_encounter(firm.gm, firm.encounter)
    assert firm.url("agree-to-gadget", waiting) in firm.browser(htmx=False).get(firm.url("play")).text
    firm.house_rules(gadgets="off")
    with pytest.raises(Refusal, match="Gadgets are off"):
        propose(firm, firm.ada)
    assert "Build a gadget" not in firm.browser(firm.players[1], htmx=False).get(firm.url("play")).text


def test_a_second_tab_cannot_agree_again_and_every_step_can_be_undone(firm):
    before = state(firm)
    waiting = propose(firm, firm.dot)
    inventing.agree_to_gadget(firm.gm, waiting)
    with pytest.raises(Gone):
        inventing.agree_to_gadget(firm.gm, waiting)
    firm.answer(firm.dot, "G 6 6 4")
    for _ in range(3):
        firm.undo()
    assert state(firm) == before


def test_the_form_shows_the_odds_and_thinks_of_a_gadget_for_whoever_cannot(firm):
    player, address = firm.browser(firm.players[0]), firm.url("propose-gadget", firm.ada)
    odds = player.post(address, {"dice": 1, "preview": "part"}).text
    assert "3 dice against 10" in odds
    assert "50.0%" in odds
    assert (
        "Give it a name" in player.post(address, {"task": "dodging", "dice": 1, "workings": "Magnets"}).text
    )
    assert player.post(address, {"task": "dodging", "dice": 1}).status_code == 204
    waiting = Decision.objects.get()
    assert f"{waiting.design.name}: {waiting.design.workings}" in inventing.phrases(firm.campaign, "dodging")
    assert player.post(firm.url("agree-to-gadget", waiting), {"dice": 1}).status_code == 404
    assert firm.browser().post(firm.url("agree-to-gadget", waiting), {"dice": 3}).status_code == 204
    assert firm.prompt(firm.ada).ask.difficulty == 20


def fire(firm, star, faces, *then, **choice):
    next_rolls(faces, *then)
    return attacks.shoot(firm.player_of(star), firm.place(star), firm.place(firm.ghost), Choice(**choice))


def test_a_shot_takes_the_best_card_alone_and_the_ghost_toasts_it(firm):
    hand_over(firm, firm.ada, Task.SHOOTING, 1, "Sights")
    hand_over(firm, firm.ada, Task.SHOOTING, 2)
    hand_over(firm, firm.ada, Task.HOLDING, 3, "Tongs")
    firm.skip(firm.bust(power=9))
    fire(firm, firm.ada, totalling(12, 8, ghost=True))
    assert "(Moves 3 + 3 Fire Weapon + 2 Lasso)" in firm.log()
    assert [each.name for each in fresh(firm.ada).kit if each.toasted] == ["Lasso"]
    assert headline(firm, firm.ada).startswith("Hit!")
    assert "The gadget is toasted" in headline(firm, firm.ada)
    assert rolling.open_pools(firm.table, fresh(firm.ada), attacks.shot_at(firm.ghost, 10))[0].dice == 7
    firm.undo()
    assert not card(firm.ada).toasted


def test_a_gadget_left_in_the_pocket_adds_nothing_and_is_safe(firm):
    hand_over(firm, firm.ada, Task.SHOOTING)
    tongs = hand_over(firm, firm.ada, Task.HOLDING, name="Tongs")
    firm.skip(firm.bust(power=9))
    player, address = (
        firm.browser(firm.players[0]),
        firm.url("shoot", firm.place(firm.ada), firm.place(firm.ghost)),
    )
    form = player.get(address).text
    assert "Lasso +2" in form
    assert "8 dice" in form
    assert "Tongs" not in form
    assert "6 dice" in player.post(address, {"gear": gear_dice.NONE, "preview": "part"}).text
    with pytest.raises(Refusal, match="no good for this roll"):
        attacks.shoot(firm.gm, firm.place(firm.ada), firm.place(firm.ghost), Choice(gear=str(tongs.id)))
    fire(firm, firm.ada, totalling(12, 6, ghost=True), gear=gear_dice.NONE)
    assert not card(firm.ada).toasted


def test_standing_orders_hold_with_the_gadget_for_holding(firm):
    hand_over(firm, firm.ada, Task.HOLDING)
    firm.skip(firm.bust([firm.ada, firm.ben], power=9))
    give_orders(firm.players[0], firm.place(firm.ada), Intentions(holds=True))
    firm.shoot(firm.ada, 20)
    firm.shoot(firm.ben, 20, totalling(9, 9))
    firm.end_round()
    assert "Ada rolls Fire Weapon to hit" in firm.log()
    assert "Ada rolls Fire Weapon (Moves 3 + 3 Fire Weapon + 2 Lasso) to hold Grimble" in firm.log()


@pytest.mark.parametrize("task", Task)
def test_each_use_adds_dice_to_its_own_rolls_and_no_others(firm, task):
    hand_over(firm, firm.ada, task)
    asks = {
        Task.SHOOTING: attacks.shot_at(firm.ben, 10),
        Task.HOLDING: Ask(task=Task.HOLDING),
        Task.DODGING: victim_ask(firm.table, firm.ada, Trait.MOVES, "to dodge"),
        Task.BRAWLING: attacks.brawl_with(firm.ben),
        Task.READINGS: readings.to_read(None),
        Task.TRACK: Ask(task=Task.TRACK),
        None: Ask(),
    }
    pools = {name: rolling.open_pools(firm.table, fresh(firm.ada), ask)[0] for name, ask in asks.items()}
    assert [name for name, pool in pools.items() if ("Lasso", 2) in pool.parts] == [task]


def test_deflecting_a_shot_takes_the_gadget_for_brawling(firm):
    hand_over(firm, firm.ben, Task.DODGING, 1, "Braces")
    hand_over(firm, firm.ben, Task.BRAWLING, 2, "Handbag")
    firm.skip(firm.bust())
    aim = attacks.Aim(range=Range.POINT_BLANK)
    attacks.shoot(firm.gm, firm.place(firm.ada), firm.place(firm.ben), aim=aim)
    pools = rolling.open_pools(firm.table, fresh(firm.ben), firm.prompt(firm.ben).ask)
    assert [pool.breakdown for pool in pools] == ["Moves 3 + 1 Braces", "Muscles 3 + 2 Handbag"]


def test_sealed_dice_toast_nothing_until_they_are_shown(firm):
    hand_over(firm, firm.ada, Task.BRAWLING)
    rolls.oppose(firm.gm, firm.ada, firm.ben, ("brawling",), ("brawling",))
    firm.answer(firm.ada, "G 1 1 1 1")
    assert not card(firm.ada).toasted
    firm.answer(firm.ben)
    assert card(firm.ada).toasted


def test_a_gadget_for_a_track_counts_in_its_chance_and_its_rolls(firm):
    hand_over(firm, firm.ada, Task.TRACK)
    firm.house_rules(tracks="on")
    track = tracks.start(firm)
    ada, ben = standing.best_pools(firm.table, track, [fresh(firm.ada), firm.ben])
    assert ada == ben + 2
    tracks.go(firm, track, firm.ada, "G 4 4 4 4")
    assert "(Brains 3 + 2 Lasso)" in firm.log()
    assert card(firm.ada).toasted


def test_a_secret_roll_leaves_gadgets_alone(firm):
    hand_over(firm, firm.ada, Task.TRACK)
    ask = Ask(task=Task.TRACK, needs="a secret")
    assert rolling.open_pools(firm.table, fresh(firm.ada), ask)[0].dice == 3


def test_the_ghostmasters_own_gear_adds_dice_and_survives_the_ghost(firm):
    aerial = GearFactory(by=firm.gm, name="Aerial", dice=1, task="readings")
    loadout.pack(firm.players[0], firm.ada, [*(each.id for each in fresh(firm.ada).kit), aerial.id])
    next_rolls("G 6 6 6")
    readings.take_reading(firm.players[0], firm.ada)
    assert "(Brains 3 + 1 Aerial) for a PKE reading: 18" in firm.log()
    assert not card(firm.ada, "Aerial").toasted


def test_a_ready_made_gadget_is_not_for_the_taking_and_lends_its_dice_to_nothing_else(firm):
    ready = GearFactory(by=firm.gm, name="Lasso", kind="gadget", dice=3, task="holding")
    assert ready not in loadout.freely_issued(firm.table)
    with pytest.raises(Refusal, match="ready-made gadget"):
        kit.add_item(firm.players[0], firm.ada, Item.of(ready))
    kit.add_item(firm.gm, firm.ada, Item.of(ready))
    with pytest.raises(Refusal, match="are for holding"):
        playing.roll_with_item(firm.players[0], firm.ada, card(firm.ada).id, "Picks the lock")


@pytest.mark.parametrize(
    "fields",
    [{"task": "holding"}, {"kind": "gadget", "dice": 1}, {"kind": "melee", "dice": 1, "task": "brawling"}],
)
def test_gear_whose_dice_make_no_sense_is_refused(firm, fields):
    with pytest.raises(Refusal, match="dice"):
        GearFactory(by=firm.gm, **fields)
