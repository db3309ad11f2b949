import pytest

from campaigns.engine.undo import undo
from campaigns.members import membership
from characters.clock import advance_clock
from characters.commands import advancement, people, rolls
from characters.commands.effects import add_effect, end_effect
from characters.models import Effect, Person
from characters.rolling import Choice
from encounters.commands import staging, turns
from maps.commands import laying
from maps.models import HexMap
from maps.scripts import MapScript
from rules.refusal import Refusal
from tests.support.firm import fresh


def spend(firm, star):
    return rolls.roll(firm.gm, star, Choice(points=3, explanation="Luck"), 10)


def test_points_return_by_an_opposite_row_and_the_reversal_is_logged(firm):
    entry = spend(firm, firm.ada)
    reversal = firm.undo()
    assert list(firm.ada.ledger.values_list("amount", "balance")) == [(20, 20), (-3, 17), (3, 20)]
    assert reversal.undoes == entry


def test_an_older_action_can_be_undone_if_nothing_later_depends_on_it(firm):
    older = spend(firm, firm.ada)
    spend(firm, firm.ben)
    firm.undo(older)
    assert [fresh(star).points for star in firm.stars] == [20, 17, 20]


def test_otherwise_the_refusal_names_what_does(firm):
    older = advancement.award(firm.gm, firm.ada, 5, "Snacks")
    later = spend(firm, firm.ada)
    with pytest.raises(Refusal, match="Undo this first: “Ada spends 3 Brownie Points"):
        firm.undo(older)
    firm.undo(later)
    firm.undo(older)
    assert fresh(firm.ada).points == 20


def test_a_roll_depends_on_the_effects_that_were_gone_when_it_was_made(firm):
    add_effect(firm.gm, firm.ada, "Cursed")
    ended = end_effect(firm.gm, Effect.objects.get())
    rolls.roll(firm.gm, firm.ada)
    with pytest.raises(Refusal, match="depends on it"):
        firm.undo(ended)


def test_a_timed_effect_depends_on_the_clock(firm):
    older = advance_clock(firm.gm, 60)
    add_effect(firm.gm, firm.ada, "Dizzy", minutes=5)
    with pytest.raises(Refusal, match="Dizzy"):
        firm.undo(older)


def test_nothing_is_undone_twice_and_neither_reversals_nor_membership_at_all(firm):
    entry = spend(firm, firm.ada)
    reversal = firm.undo(entry)
    for again in (entry, reversal, membership.add_member(firm.gm, "Dot")):
        with pytest.raises(Refusal):
            firm.undo(again)
    assert fresh(firm.ada).points == 20


def test_players_cannot_undo(firm):
    with pytest.raises(Refusal, match="Only the Ghostmaster"):
        undo(firm.players[0], spend(firm, firm.ada).id)


def test_undo_leaves_a_handed_over_star_with_their_new_player(firm):
    spend(firm, firm.ada)
    people.hand_star(firm.gm, firm.ada, firm.players[1].id)
    firm.undo()
    assert (fresh(firm.ada).points, fresh(firm.ada).player) == (20, firm.players[1])


def test_undoing_a_stars_making_removes_them_and_zeroes_their_ledger(firm):
    dot = firm.star("Dot")
    firm.undo()
    assert not Person.objects.filter(pk=dot.pk).exists()
    assert dot.ledger.last().balance == 0


def is_refused(firm, entry):
    with pytest.raises(Refusal, match="depends on it"):
        firm.undo(entry)


def test_an_effect_ended_by_hand_stays_ended_once_time_has_passed(firm):
    add_effect(firm.gm, firm.ada, "Fainted", minutes=30)
    ended = end_effect(firm.gm, Effect.objects.get())
    award = advancement.award(firm.gm, firm.ben, 1, "Snacks")
    advance_clock(firm.gm, 60)
    is_refused(firm, ended)
    firm.undo(award)


def test_an_arrival_that_the_order_waits_for_cannot_vanish(firm):
    firm.bust(power=2)
    arrival = staging.add_participants(firm.gm, firm.encounter, [firm.star("Dee")])
    firm.skip(*firm.stars)
    is_refused(firm, arrival)


def test_a_pass_can_be_undone_within_its_step_but_not_from_a_later_round(firm):
    firm.bust(power=2)
    passed = turns.pass_turn(firm.gm, firm.place(firm.ada))
    firm.skip(firm.ben)
    firm.undo(passed)
    assert firm.up() == ["Ada", "Cy"]
    add_effect(firm.gm, firm.ada, "Slimed", disables=True, rounds=3)
    passed = turns.pass_turn(firm.gm, firm.place(firm.ada))
    firm.end_round()
    is_refused(firm, passed)


def test_the_roll_that_introduced_an_extra_stays_while_they_are_on_stage(firm):
    janitor = firm.extra()
    introduction = rolls.roll(firm.gm, janitor)
    firm.bust([janitor])
    is_refused(firm, introduction)


def test_an_old_map_cannot_come_back_beside_a_new_one(firm):
    firm.bust()
    removal = laying.remove_map(
        firm.gm, laying.lay_out_map(firm.gm, firm.encounter, MapScript(5, 5)).made(HexMap)
    )
    laying.lay_out_map(firm.gm, firm.encounter, MapScript(6, 6))
    is_refused(firm, removal)
