import pytest

from characters.clock import advance_clock
from characters.commands import rolls
from characters.commands.effects import end_effect
from characters.models import Decision, Person
from characters.rolling import Choice
from encounters.behaviours import touch
from encounters.commands import rulings, staging
from encounters.haunting import fates, resisting
from ghosts.commands.abilities import edit_ability
from rules.refusal import Refusal
from tests.support.dice import next_rolls, totalling
from tests.support.factories import AbilityFactory
from tests.support.firm import fresh
from tests.support.haunting import effect_on, next_round, resist, use


def lasts_exactly(firm, character, minutes):
    advance_clock(firm.gm, minutes - 1)
    before = firm.effects(character)
    advance_clock(firm.gm, 1)
    return bool(before) and not firm.effects(character)


def test_slime_costs_a_round_for_each_point_of_power_at_the_touch(firm):
    ghost = firm.bust(power=4, touch="slime")
    next_rolls(totalling(9, 4))
    touch.touch(firm.gm, ghost, firm.ada)
    resist(firm, firm.ada, 9)
    assert firm.up() == ["Ben", "Cy"]
    next_round(firm, 4)
    assert firm.log().count("Ada loses this action: Slimed") == 4
    assert firm.effects(firm.ada) == []


def test_a_touch_can_be_avoided_with_brownie_points(firm):
    touch.touch(firm.gm, firm.bust(power=4, touch="slime"), firm.ada)
    firm.answer(firm.ada, points=2, explanation="I duck")
    assert (firm.effects(firm.ada), fresh(firm.ada).points) == ([], 18)


@pytest.mark.parametrize(("face", "ghost_loses"), [("2", True), ("3", False), ("6", False)])
def test_the_stun_die_says_who_loses_a_round(firm, face, ghost_loses):
    ghost = firm.bust(power=2, touch="stun")
    firm.skip(*firm.stars)
    firm.skip(ghost)
    next_rolls(face)
    touch.touch(firm.gm, ghost, firm.ada, avoids=False)
    next_round(firm, 2)
    assert firm.log().count("loses this action") == 1
    assert f"{'Grimble' if ghost_loses else 'Ada'} loses this action: Stunned" in firm.log()


def test_with_real_dice_always_the_stun_die_waits_for_the_ghostmaster(firm):
    firm.house_rules(real_dice="always")
    touch.touch(firm.gm, firm.bust(touch="stun"), firm.ada, avoids=False)
    assert firm.effects(firm.ada) == []
    rolls.answer_prompt(firm.gm, firm.prompt(firm.ghost), Choice(faces=(5,)))
    assert firm.effects(firm.ada) == ["Stunned"]


def test_a_touch_of_nothing_does_nothing_and_takes_no_action_when_declared(firm):
    touch.touch(firm.gm, firm.bust(), firm.ada, avoids=False)
    assert (firm.effects(firm.ada), firm.up()) == ([], ["Grimble"])


@pytest.mark.parametrize("how", ["slime", "stun", "Paralyze", "Frog 'n Prince"])
def test_a_disabled_holder_lets_go(firm, how):
    ghost = firm.bust(power=10, **{"touch": how} if how.islower() else {"abilities": (how,)})
    rulings.set_hold(firm.gm, firm.place(ghost), [firm.ada, firm.ben])
    if how.islower():
        touch.touch(firm.gm, ghost, firm.ada, avoids=False)
    else:
        firm.skip(ghost)
        with pytest.raises(Refusal, match="can only struggle"):
            use(firm, how, firm.ada, plan={"form": "a frog"})
        use(firm, how, firm.ada, plan={"form": "a frog"}, freely=True)
        resist(firm, firm.ada, 5)
    assert firm.place(ghost).hold.holders == (firm.ben.id,)


def test_an_ability_is_the_ghosts_action(firm):
    firm.bust(abilities=("Eerie Light/Sound",))
    use(firm, "Eerie Light/Sound", plan={"what": "green light"})
    with pytest.raises(Refusal, match="already acted"):
        use(firm, "Eerie Light/Sound", plan={"what": "red light"})
    assert firm.effects(firm.ghost) == ["Something uncanny: green light"]
    fates.meet_fate(firm.gm, firm.ghost, "dispelled")
    assert firm.effects(firm.ghost) == []


def test_zip_is_always_on_and_costs_no_action(firm):
    assert firm.bust(abilities=("Zip",)).zips
    use(firm, "Zip")
    assert firm.up() == ["Grimble"]


def test_slime_attack_slimes_an_extra_until_the_encounter_ends(firm):
    janitor = firm.extra()
    firm.bust([*firm.stars, janitor], touch="slime", abilities=("Slime Attack",))
    use(firm, "Slime Attack", janitor)
    firm.answer(janitor)
    assert (effect_on(janitor).name, effect_on(janitor).rounds) == ("Slimed", 6)
    staging.end_encounter(firm.gm, firm.encounter)
    assert firm.effects(janitor) == []


@pytest.mark.parametrize(("ghost", "fate"), [(False, "Fleeing in panic"), (True, "Fainted")])
def test_terrorize_lasts_half_an_hour(firm, ghost, fate):
    firm.bust(abilities=("Terrorize",))
    use(firm, "Terrorize", firm.ada, total=10)
    resist(firm, firm.ada, 10, ghost)
    assert (firm.effects(firm.ada), firm.up()) == ([fate], ["Ben", "Cy"])
    assert lasts_exactly(firm, firm.ada, 30)


def test_a_host_lends_their_body_and_may_roll_again_each_hour(firm):
    host = firm.star("Dot", muscles=5, moves=2)
    ghost = firm.bust([host], abilities=("Possess",))
    use(firm, "Possess", host)
    resist(firm, host, 5)
    assert (firm.pools(ghost)["Muscles"], firm.pools(ghost)["Moves"]) == (5, 2)
    advance_clock(firm.gm, 59)
    assert firm.prompt(host) is None
    advance_clock(firm.gm, 61)
    firm.answer(host, totalling(5, 3), totalling(6, 6))
    assert firm.effects(host)
    resist(firm, host, 7)
    assert (firm.effects(host), firm.prompt(host), "Muscles" in firm.pools(ghost)) == ([], None, False)


def test_an_open_roll_is_called_off_when_its_effect_ends(firm):
    firm.bust(abilities=("Possess",))
    use(firm, "Possess", firm.ada)
    resist(firm, firm.ada, 5)
    advance_clock(firm.gm, 60)
    end_effect(firm.gm, effect_on(firm.ada))
    assert (firm.prompt(firm.ada), firm.up()) == (None, ["Ben", "Cy"])


def test_control_mind_holds_until_an_allowed_roll_succeeds(firm):
    firm.bust(power=10, abilities=("Control Mind",))
    use(firm, "Control Mind", firm.ada)
    resist(firm, firm.ada, 5)
    advance_clock(firm.gm, 10_000)
    for total, left in ((12, ["Obeying a voice"]), (13, [])):
        next_rolls(totalling(12, 10))
        resisting.allow_a_roll(firm.gm, effect_on(firm.ada))
        resist(firm, firm.ada, total)
        assert firm.effects(firm.ada) == left


def test_read_mind_lays_thoughts_bare_for_the_round(firm):
    firm.bust(abilities=("Read Mind",))
    use(firm, "Read Mind", firm.ada)
    assert firm.prompt(firm.ada).ask.traits == ("brains",)
    resist(firm, firm.ada, 5)
    assert firm.effects(firm.ada) == ["Thoughts laid bare"]
    next_round(firm)
    assert firm.effects(firm.ada) == []


def test_an_illusion_can_be_seen_through_and_ends_with_the_ghost(firm):
    ghost = firm.bust(power=10, abilities=("Illusion",))
    use(firm, "Illusion", total=15, plan={"what": "a pit", "difficulty": 15})
    next_rolls(totalling(12, 10), totalling(12, 10))
    resisting.allow_a_roll(firm.gm, effect_on(ghost), [firm.ada, firm.ben])
    resist(firm, firm.ada, 13)
    resist(firm, firm.ben, 12)
    assert effect_on(ghost).details["seen_through"] == ["Ada"]
    rulings.trap_now(firm.gm, firm.place(ghost))
    assert effect_on(ghost) is None


def test_poltergeist_throws_people_and_things(firm):
    firm.bust(abilities=("Poltergeist",))
    use(firm, "Poltergeist", firm.ada, total=15)
    resist(firm, firm.ada, 5)
    assert Decision.objects.get(kind="injury").level == 3
    use(firm, "Poltergeist", total=9, plan={"what": "a piano", "difficulty": 10}, freely=True)
    use(firm, "Poltergeist", total=10, plan={"what": "a sofa", "difficulty": 10}, freely=True)
    assert "Flying across the room: a sofa" in firm.log(firm.players[0])
    assert "piano" not in firm.log(firm.players[0])


def test_animated_objects_double_on_a_ghost_share_its_power_and_fall_with_it(firm):
    ghost = firm.bust(power=7, abilities=("Animate",))
    use(firm, "Animate", total=11, ghost=True, plan={"what": "chairs"})
    chairs = Person.objects.get(name="Animated chairs ×22")
    assert (chairs.muscles, bool(firm.place(chairs))) == (7, True)
    fates.meet_fate(firm.gm, ghost, "destroyed")
    assert fresh(chairs).gone
    next_round(firm)
    assert firm.up() == ["Ada", "Ben", "Cy"]


def test_a_dematerialized_thing_returns_after_five_minutes_a_point(firm):
    ghost, item = firm.bust(abilities=("Dematerialize Object",)), firm.ada.kit[0]
    use(firm, "Dematerialize Object", plan={"item": item.id, "difficulty": 5})
    assert item not in fresh(firm.ada).kit
    assert lasts_exactly(firm, ghost, 30)
    assert item in fresh(firm.ada).kit
    firm.undo()
    assert item not in fresh(firm.ada).kit


def test_murphy_toasts_gear_only_on_a_success(firm):
    firm.bust(abilities=("Murphy",))
    for total, toasted in ((9, False), (10, True)):
        use(firm, "Murphy", total=total, plan={"item": firm.ada.kit[0].id, "difficulty": 10}, freely=True)
        assert fresh(firm.ada).kit[0].toasted == toasted


def test_as_many_pests_come_as_it_rolls(firm):
    ghost = firm.bust(abilities=("Summon Pests",))
    use(firm, "Summon Pests", total=17, plan={"what": "moths"})
    assert firm.effects(ghost) == ["The place is crawling with moths: 17 of them"]
    end_effect(firm.gm, effect_on(ghost))
    assert "Over now" in firm.log(firm.players[0])


def test_a_custom_ability_runs_from_its_data_and_later_edits_leave_the_ghost_alone(firm):
    terms = {
        "contest": "victim",
        "against": "brains",
        "does": "condition",
        "feels": "Drowsy",
        "hinders": "moves",
    }
    lullaby = AbilityFactory(by=firm.gm, name="Lullaby", dice_lost=2, lasts="hour", per_power=True, **terms)
    firm.bust(abilities=("Lullaby",))
    edit_ability(firm.gm, lullaby, {"dice_lost": (2, 1)})
    use(firm, "Lullaby", firm.ada)
    resist(firm, firm.ada, 5)
    assert firm.pools(firm.ada)["Moves"] == 1
    assert lasts_exactly(firm, firm.ada, 6 * 60)


def test_an_unknown_ability_is_an_action_to_describe(firm):
    firm.bust(abilities=("Flight",))
    use(firm, "Flight", plan={"what": "It circles the chandelier"})
    assert "It circles the chandelier." in firm.log(firm.players[0])
    assert firm.up() == ["Ada", "Ben", "Cy"]


def test_an_ability_can_be_undone_step_by_step(firm):
    firm.bust(abilities=("Terrorize",))
    use(firm, "Terrorize", firm.ada)
    firm.answer(firm.ada, points=1, explanation="I hum")
    firm.undo()
    assert (firm.effects(firm.ada), fresh(firm.ada).points, bool(firm.prompt(firm.ada))) == ([], 20, True)
    firm.undo()
    assert (firm.prompt(firm.ada), firm.up()) == (None, ["Grimble"])


@pytest.mark.parametrize(("power", "still_up"), [(3, True), (4, False)])
def test_a_quicker_hidden_ghost_costs_its_victim_this_action_and_an_equal_one_does_not(firm, power, still_up):
    firm.bust(known=(), power=power, abilities=("Terrorize",))
    use(firm, "Terrorize", firm.ada)
    resist(firm, firm.ada, 3)
    assert ("Ada" in firm.up()) == still_up


def test_years_of_possession_owe_only_so_many_rolls_and_the_next_is_still_an_hour_off(firm):
    firm.bust(abilities=("Possess",))
    use(firm, "Possess", firm.ada)
    resist(firm, firm.ada, 5)
    advance_clock(firm.gm, 10_000_000)
    possession = effect_on(firm.ada)
    assert (possession.amount, possession.due) == (resisting.MOST_CHANCES_OWED, firm.campaign.clock + 60)
    rolls.decline_prompt(firm.players[0], firm.prompt(firm.ada))
    assert (firm.prompt(firm.ada), effect_on(firm.ada).amount) == (None, 0)
