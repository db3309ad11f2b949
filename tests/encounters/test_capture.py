import pytest

from characters.commands import kit, rolls
from characters.commands.effects import add_effect
from characters.models import Gear, Item
from characters.rolling import Choice
from encounters.commands import rulings, staging, turns
from ghosts.models import Ghost
from rules.pools import Trait
from rules.refusal import Refusal
from tests.support.dice import totalling
from tests.support.firm import fresh


def ambush(firm, *rolls, last=18, **shot):
    """12, 15 and `last` at Power 6; `rolls` follow."""
    firm.skip(firm.bust())
    firm.shoot(firm.ada, 12)
    firm.shoot(firm.ben, 15)
    firm.shoot(firm.cy, last, *rolls, **shot)


def holders(firm):
    hold = firm.place(firm.ghost).hold
    return [star.name for star in firm.stars if hold and star.id in hold.holders]


def trapped(firm):
    return fresh(firm.ghost).fate == Ghost.Fate.TRAPPED


@pytest.mark.parametrize(
    ("roll", "tie", "caught"),
    [(14, "free", True), (15, "free", False), (15, "caught", True), (16, "caught", False)],
)
def test_the_ghost_rolls_the_power_it_had_before_the_volley(firm, roll, tie, caught):
    firm.house_rules(capture_tie=tie)
    ambush(firm, totalling(roll, 6))
    assert fresh(firm.ghost).power == 1
    assert holders(firm) == (["Ada", "Ben", "Cy"] if caught else [])
    assert f"rolls Power to stay free: {roll} against 15" in firm.log()


def test_the_log_shows_the_arithmetic(firm):
    ambush(firm)
    for sums in ("15 against 10: over by 5, 2 Power", "1 + 2 + 2 = 5 Power, from 6 to 1", "2 + 5 + 8 = 15"):
        assert sums in firm.log(firm.players[0])


def test_at_power_zero_it_is_caught_without_a_roll(firm):
    ambush(firm, last=20)
    assert holders(firm) == ["Ada", "Ben", "Cy"]
    assert "to stay free" not in firm.log()


def test_a_shot_showing_the_ghost_takes_one_power(firm):
    ambush(firm, ghost=True)
    assert fresh(firm.ghost).power == 2
    assert "2 + 5 + 8 = 15" in firm.log()


def test_only_those_who_hit_hold(firm):
    ambush(firm, totalling(6, 6), last=9)
    assert holders(firm) == ["Ada", "Ben"]


def test_caught_at_zero_in_round_one_it_is_trapped_in_round_three(firm):
    ambush(firm, last=20)
    firm.end_round()
    assert not trapped(firm)
    firm.end_round()
    assert trapped(firm)
    assert fresh(firm.encounter).round == 3


@pytest.mark.parametrize(("count", "round_trapped"), [("current", 4), ("when_caught", 3)])
def test_healing_to_one_brings_holding_rolls_and_another_turn(firm, count, round_trapped):
    firm.house_rules(trap_count=count)
    ambush(firm, last=20)
    firm.end_round("5")
    firm.end_round("G", "4")
    while True:
        assert firm.prompt(firm.ada).ask.difficulty == 4
        for star in firm.stars:
            firm.answer(star)
        if trapped(firm):
            break
        firm.end_round("5", "4")
    assert fresh(firm.encounter).round == round_trapped


def test_one_slip_frees_the_ghost_and_starts_the_count_over(firm):
    ambush(firm, last=20)
    rulings.set_power(firm.gm, firm.ghost, 2)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), firm.stars, turns=2)
    firm.end_round("1 1", "5 5")
    firm.answer(firm.ada, totalling(10, 6))
    firm.answer(firm.ben, totalling(9, 6))
    assert firm.place(firm.ghost).hold is None
    assert firm.prompt(firm.cy) is None
    assert firm.up() == ["Grimble"]


def test_holders_may_spend_points_once_they_see_the_total(firm):
    ambush(firm, totalling(14, 6))
    firm.end_round("1", "5")
    firm.answer(firm.ada, points=2, explanation="Dug my heels in")
    assert fresh(firm.ada).points == 18
    assert "24 against 5" in firm.log()


def test_a_holder_may_let_go_before_the_ghost_rolls_but_not_after(firm):
    ambush(firm, totalling(14, 6))
    turns.let_go(firm.players[0], firm.place(firm.ada))
    firm.end_round()
    assert (holders(firm), firm.up()) == (["Ben", "Cy"], ["Ada"])
    with pytest.raises(Refusal, match="once the ghost has rolled"):
        turns.let_go(firm.players[1], firm.place(firm.ben))


def test_a_disabled_holder_drops_out_and_the_others_carry_on(firm):
    ambush(firm, totalling(14, 6))
    firm.end_round()
    firm.answer(firm.ada)
    firm.answer(firm.ben)
    add_effect(firm.gm, firm.cy, "Slimed", disables=True, rounds=3)
    assert (holders(firm), firm.place(firm.ghost).hold.turns) == (["Ada", "Ben"], 1)


def test_with_no_holder_left_the_ghost_is_free(firm):
    ambush(firm, last=20)
    for star in firm.stars:
        staging.remove_participant(firm.gm, firm.place(star))
    assert firm.place(firm.ghost).hold is None


def test_a_later_hit_does_its_damage_and_makes_a_holder(firm):
    firm.skip(firm.bust())
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada])
    firm.skip(firm.ada, firm.cy)
    firm.shoot(firm.ben, 15)
    assert (fresh(firm.ghost).power, holders(firm)) == (4, ["Ada", "Ben"])


def test_a_fast_star_may_hold_fire_to_join_slower_teammates(firm):
    fast = firm.star("Fast")
    firm.bust([fast, firm.ada], power=2)
    rulings.set_initiative(firm.gm, firm.place(fast), 5)
    rulings.set_power(firm.gm, firm.ghost, 9, 9)
    turns.hold_fire(firm.gm, firm.place(fast), firm.place(firm.ghost))
    firm.shoot(firm.ada, 12)
    assert fresh(firm.ghost).power == 9
    firm.shoot(fast, 12)
    assert "2 + 2 = 4" in firm.log()


def test_shots_in_different_steps_do_not_combine(firm):
    firm.skip(firm.bust([firm.ada, firm.ben]))
    rulings.set_initiative(firm.gm, firm.place(firm.ben), 1)
    firm.shoot(firm.ada, 12)
    firm.shoot(firm.ben, 12)
    assert fresh(firm.ghost).power == 4
    assert "to stay free" not in firm.log()


@pytest.mark.parametrize("how", ["ruling", "round", "removal"])
def test_nobody_absent_can_stall_a_volley(firm, how):
    firm.skip(firm.bust([firm.ada, firm.ben]))
    firm.shoot(firm.ada, 15)
    assert fresh(firm.ghost).power == 6
    if how == "ruling":
        rulings.resolve_volley(firm.gm, firm.place(firm.ghost))
    elif how == "round":
        firm.end_round()
    else:
        staging.remove_participant(firm.gm, firm.place(firm.ben))
    assert fresh(firm.ghost).power == 4


def test_without_an_empty_working_trap_the_ghostmaster_decides(firm):
    for star in firm.stars:
        kit.toast_item(firm.gm, star, star.working("trap")[0].id)
    ambush(firm, last=20)
    firm.end_round()
    firm.end_round()
    assert not trapped(firm)
    assert "no empty, working trap" in firm.log(firm.players[0])
    rulings.trap_now(firm.gm, firm.place(firm.ghost))
    assert trapped(firm)


def test_a_trap_holds_one_ghost(firm):
    first = firm.bust([firm.ada])
    second = staging.add_ghost(firm.gm, firm.encounter, firm.card("Second"), known=["name"]).made(Ghost)
    for ghost in (first, second):
        rulings.set_hold(firm.gm, firm.place(ghost), [firm.ada], turns=8)
    assert [fresh(ghost).at_large for ghost in (first, second)] == [False, True]


def test_a_toasted_pack_does_not_fire(firm):
    firm.skip(firm.bust())
    kit.toast_item(firm.gm, firm.ada, firm.ada.working("stream")[0].id)
    with pytest.raises(Refusal, match="no working proton pack"):
        firm.shoot(firm.ada, 12)


def test_the_ghostmaster_can_roll_real_dice_for_capture_and_healing_too(firm):
    firm.house_rules(real_dice="always")
    ambush(firm)
    rolls.answer_prompt(firm.gm, firm.prompt(firm.ghost), Choice(faces=(5, 5, 5, 5, 5, 5)))
    firm.end_round()
    assert fresh(firm.encounter).round == 1
    rolls.answer_prompt(firm.gm, firm.prompt(firm.ghost), Choice(faces=(6,)))
    assert (fresh(firm.ghost).power, fresh(firm.encounter).round) == (2, 2)


def test_an_effect_on_power_changes_the_rolls_that_the_app_makes(firm):
    firm.skip(firm.bust())
    add_effect(firm.gm, firm.ghost, "Salted", (Trait.POWER,), -3)
    for star in firm.stars:
        firm.shoot(star, 12)
    assert "(Power 6 − 3 Salted) to stay free: 9 against 6" in firm.log()


def test_players_cannot_issue_themselves_a_trap(firm):
    with pytest.raises(Refusal, match="issue packs and traps"):
        kit.add_item(firm.players[0], firm.ada, Item.of(Gear.objects.get(name="Ghost trap")))
