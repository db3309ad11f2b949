import pytest

from characters.clock import advance_clock
from characters.commands.effects import add_effect
from characters.commands.people import retire
from encounters.commands import rulings, staging, turns
from encounters.haunting import fates, using
from encounters.models import Encounter, Participant
from ghosts.commands import secrets
from rules.pools import Trait
from rules.refusal import Refusal
from tests.support.firm import fresh


def stun(firm, character, rounds=1):
    add_effect(firm.gm, character, "Stunned", disables=True, rounds=rounds)


def test_moves_five_three_three_two_give_three_steps(firm):
    fast, slow = firm.star("Fast", moves=5), firm.star("Slow", moves=2)
    staging.prepare_encounter(firm.gm, "Race", [firm.ada, slow, fast, firm.ben], start=True)
    assert firm.up() == ["Fast"]
    firm.skip(fast)
    assert firm.up() == ["Ada", "Ben"]
    firm.skip(firm.ben)
    assert firm.up() == ["Ada"]
    firm.skip(firm.ada)
    assert firm.up() == ["Slow"]


def test_nobody_acts_out_of_turn_or_twice_unless_the_ghostmaster_allows_it(firm):
    firm.bust()
    with pytest.raises(Refusal, match="not Ada’s turn"):
        firm.shoot(firm.ada, 12)
    rulings.set_acted(firm.gm, firm.place(firm.ada), acted=False)
    firm.shoot(firm.ada, 12)
    assert firm.up() == ["Grimble"]
    with pytest.raises(Refusal, match="already acted"):
        firm.shoot(firm.ada, 12)


def test_a_star_stunned_after_acting_loses_the_next_rounds_action(firm):
    ghost = firm.bust(power=1)
    firm.skip(*firm.stars)
    stun(firm, firm.ada)
    firm.skip(ghost)
    firm.end_round()
    assert firm.up() == ["Ben", "Cy"]
    assert firm.effects(firm.ada) == []
    firm.end_round()
    assert firm.up() == ["Ada", "Ben", "Cy"]


def test_nothing_done_in_a_step_costs_another_in_it_their_action(firm):
    firm.bust(power=3)
    stun(firm, firm.ada)
    assert "Ada" in firm.up()
    firm.shoot(firm.ada, 8)
    firm.end_round()
    assert "Ada" not in firm.up()


def test_ending_a_round_early_still_costs_the_stunned_their_action(firm):
    firm.bust()
    stun(firm, firm.ada)
    firm.end_round()
    assert firm.effects(firm.ada) == []


def test_a_boost_in_rounds_lasts_through_the_action_and_ends_with_the_round(firm):
    ghost = firm.bust()
    add_effect(firm.gm, firm.ada, "Coffee", (Trait.MOVES,), dice=2, rounds=1)
    firm.skip(ghost)
    assert firm.pools(firm.ada)["Fire Weapon"] == 8
    firm.end_round()
    assert firm.pools(firm.ada)["Fire Weapon"] == 6


@pytest.mark.parametrize("ending", ["encounter", "clock"])
def test_effects_in_rounds_end_with_the_encounter_or_the_clock(firm, ending):
    firm.bust()
    stun(firm, firm.ada, 5)
    staging.end_encounter(firm.gm, firm.encounter) if ending == "encounter" else advance_clock(firm.gm, 1)
    assert firm.effects(firm.ada) == []


def test_the_order_is_counted_afresh_each_round(firm):
    ghost = firm.bust()
    rulings.set_power(firm.gm, ghost, 2)
    assert firm.up() == ["Grimble"]
    firm.end_round()
    assert firm.up() == ["Ada", "Ben", "Cy"]


def test_a_late_arrival_whose_step_has_passed_acts_next(firm):
    firm.bust(power=1)
    staging.add_participants(firm.gm, firm.encounter, [firm.star("Late", moves=5)])
    assert firm.up() == ["Ada", "Ben", "Cy"]
    firm.skip(*firm.stars)
    assert firm.up() == ["Late"]


def test_a_hidden_ghost_may_act_but_never_holds_up_the_order(firm):
    ghost = firm.bust(known=())
    assert firm.up() == ["Ada", "Ben", "Cy", "Grimble"]
    secrets.show_ghost(firm.gm, ghost)
    firm.shoot(firm.ada, 12)
    assert "Ada rolls Fire Weapon to hit Captain Bedsheet" in firm.log(firm.players[1])


def test_the_ghostmaster_can_reorder_for_a_round_or_for_good(firm):
    firm.bust()
    rulings.set_initiative(firm.gm, firm.place(firm.ada), 9)
    rulings.set_initiative(firm.gm, firm.place(firm.ben), 8, lasting=True)
    assert firm.up() == ["Ada"]
    firm.end_round()
    assert firm.up() == ["Ben"]


def test_a_stale_end_round_ends_nothing(firm):
    firm.bust()
    firm.end_round()
    with pytest.raises(Refusal, match="Round 1 is already over"):
        turns.end_round(firm.gm, firm.encounter, 1)


def test_a_paused_encounter_resumes_where_it_stopped_but_nobody_is_in_two_at_once(firm):
    ghost = firm.bust()
    firm.skip(ghost, firm.ada)
    with pytest.raises(Refusal, match="Ada is in The cellar"):
        staging.prepare_encounter(firm.gm, "The attic", [firm.ada], start=True)
    pause = staging.pause_encounter(firm.gm, firm.encounter)
    with pytest.raises(Refusal, match="not running"):
        firm.skip(firm.ben)
    attic = staging.prepare_encounter(firm.gm, "The attic", [firm.ada], start=True).made(Encounter)
    with pytest.raises(Refusal, match="depends on it"):
        firm.undo(pause)
    staging.end_encounter(firm.gm, attic)
    staging.start_encounter(firm.gm, firm.encounter)
    assert (firm.up(), fresh(firm.encounter).round) == (["Ben", "Cy"], 1)


def test_a_star_who_retires_leaves_the_encounter(firm):
    firm.bust()
    retire(firm.players[0], firm.ada)
    assert not Participant.objects.filter(character=firm.ada).exists()


def test_moving_someone_else_in_the_order_costs_nobody_their_step(firm):
    firm.bust(power=1)
    stun(firm, firm.ada)
    rulings.set_initiative(firm.gm, firm.place(firm.ghost), 2)
    assert firm.up() == ["Ada", "Ben", "Cy"]


def test_a_ghost_caught_in_its_own_step_keeps_that_action(firm):
    firm.bust(power=3, abilities=("Terrorize",))
    for star in firm.stars:
        firm.shoot(star, 12)
    using.use_ability(firm.gm, firm.ghost, "Terrorize", [firm.ada])
    assert firm.place(firm.ghost).hold
    assert firm.prompt(firm.ada)


def test_ending_a_paused_encounter_cures_nobody_in_the_running_one(firm):
    firm.bust()
    paused = firm.encounter
    staging.pause_encounter(firm.gm, paused)
    firm.bust()
    stun(firm, firm.ada, 3)
    staging.end_encounter(firm.gm, paused)
    assert firm.effects(firm.ada) == ["Stunned"]


def test_a_fled_ghost_returns_when_its_next_encounter_begins_and_not_when_it_is_prepared(firm):
    fates.meet_fate(firm.gm, firm.bust(), "fled")
    later = staging.prepare_encounter(firm.gm, "Later", [firm.ghost]).made(Encounter)
    assert fresh(firm.ghost).fate == "fled"
    staging.start_encounter(firm.gm, later)
    assert (fresh(firm.ghost).fate, firm.place(firm.ghost).encounter) == ("at large", later)


@pytest.mark.parametrize("how", ["retiring", "removal"])
def test_one_victim_leaving_does_not_spare_the_others(firm, how):
    using.use_ability(firm.gm, firm.bust(power=10, abilities=("Zap",)), "Zap", [firm.ada, firm.ben])
    firm.answer(firm.ben)
    with pytest.raises(Refusal, match="middle of a roll"):
        retire(firm.players[0], firm.ada)
    retire(firm.gm, firm.ada) if how == "retiring" else staging.remove_participant(
        firm.gm, firm.place(firm.ada)
    )
    assert (firm.effects(firm.ada), firm.effects(firm.ben)) == ([], ["Owes 21 days in hospital"])
