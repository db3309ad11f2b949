"""Standing orders, and rounds that end by themselves."""

import pytest

from campaigns.engine.boundary import command
from campaigns.log.events import OrderFollowed
from characters import effects
from characters.commands import injuries, kit, rolls
from characters.commands.effects import add_effect
from characters.models import Character, Gear
from characters.models.effect import ENSLAVED, TRANSFORMED
from director.bots.casting import cast_ghost
from director.models import Intentions, Orders, SelfEndingRounds
from director.orders import following
from director.orders.commands import cancel_orders, give_orders, let_rounds_end
from encounters.behaviours import touch
from encounters.commands import quiet_rounds, rulings, staging, turns
from encounters.haunting import fates
from ghosts.commands import secrets
from ghosts.models import Ghost
from rules.refusal import Refusal
from screens.phone import pager
from tests.campaigns.test_random_play import state
from tests.support.dice import next_rolls, totalling
from tests.support.firm import fresh


def order(firm, star, **plan):
    return give_orders(firm.player_of(star), firm.place(star), Intentions(**plan))


def fire(firm, star, **plan):
    return order(firm, star, target=firm.place(firm.ghost).id, holds=True, dodges=True, **plan)


def followed(entry):
    return [line.event.star for line in entry.lines if isinstance(line.event, OrderFollowed)]


def let_rounds_end_but_keep_the_ghost(firm):
    cast_ghost(firm.gm, firm.ghost, by_the_app=False)
    let_rounds_end(firm.gm, firm.encounter)


def ghost_passes(firm):
    return turns.pass_turn(firm.gm, firm.place(firm.ghost))


@command("afflict_for_a_test")
def afflict(game, star, kind, source):
    effects.begin(game, game.get(Character, star.id), kind.title(), kind=kind, source_id=source.id)


def test_orders_wait_for_the_step_and_are_then_played_and_marked(firm):
    firm.bust(power=9)
    assert followed(fire(firm, firm.ada)) == []
    order(firm, firm.ben, passes=True)
    assert followed(ghost_passes(firm)) == [firm.ada.id, firm.ben.id]
    log = firm.log(firm.players[2])
    assert "By standing order, Ada fires at Grimble.\nAda rolls Fire Weapon to hit Grimble: 18" in log
    assert "By standing order, Ben stands by.\nBen passes." in log
    assert firm.up() == ["Cy"]


def test_a_plain_bust_takes_one_visit_from_each_player(firm):
    firm.bust(power=4, touch="slime")
    let_rounds_end_but_keep_the_ghost(firm)
    for star in firm.stars:
        fire(firm, star)
    next_rolls("1 1 1 1", "3 3 3", *[totalling(21, 6)] * 3)
    touch.touch(firm.gm, firm.ghost, firm.ada)
    assert fresh(firm.ghost).fate == Ghost.Fate.TRAPPED, firm.log()
    assert "Ada dodges" in firm.log()
    assert "lapse" not in firm.log()
    assert not Orders.objects.exists()
    assert firm.mismatches() == []


def test_an_order_has_only_the_players_rights_whoever_sets_it_off(firm, monkeypatch):
    firm.bust(power=9)
    fire(firm, firm.ada)
    shooters, shoot = [], following.attacks.shoot.play

    def watched(game, *arguments):
        shooters.append((game.member.id, game.member.is_ghostmaster, game.seat.is_ghostmaster))
        shoot(game, *arguments)

    monkeypatch.setattr(following.attacks.shoot, "play", watched)
    assert ghost_passes(firm).actor_id == firm.gm.id
    assert shooters == [(firm.players[0].id, False, False)]


def test_undo_takes_back_the_orders_played_and_does_not_play_them_again(firm):
    firm.bust(power=9)
    fire(firm, firm.ada)
    before = state(firm)
    undone = firm.undo(ghost_passes(firm))
    assert followed(undone) == followed(rolls.roll(firm.gm, firm.ben, is_secret=True)) == []
    assert state(firm) == before
    cancel_orders(firm.gm, firm.place(firm.ada))
    assert followed(ghost_passes(firm)) == []


@pytest.mark.parametrize(("total", "allowed", "spent"), [(9, 2, 0), (18, 5, 1), (26, 2, 2), (48, 1, 0)])
def test_a_holder_spends_only_what_helps_and_never_more_than_allowed(firm, total, allowed, spent):
    firm.bust([firm.ada], power=9)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ada], 0)
    order(firm, firm.ada, holds=True, points=allowed, explanation="Heels dug in")
    firm.end_round(totalling(total, 9))
    assert "By standing order, Ada holds on." in firm.log()
    assert (20 - fresh(firm.ada).points, Orders.objects.get().plan.points) == (spent, allowed - spent)
    assert firm.mismatches() == []


def test_a_quick_star_holds_fire_so_that_the_shots_combine(firm):
    firm.bust([firm.ada, firm.ben], power=9)
    rulings.set_initiative(firm.gm, firm.place(firm.ada), 5)
    for star in (firm.ada, firm.ben):
        fire(firm, star, waits_for_volley=True)
    next_rolls(*[totalling(21, 6)] * 2)
    ghost_passes(firm)
    assert "Ada holds fire" in firm.log()
    assert "The streams add up: 11 + 11 = 22" in firm.log()


def ada_waits_for_a_team_with_no_orders(firm):
    """Ada's step comes first, then Ben's and then Cy's."""
    firm.bust(power=9)
    for star, count in ((firm.ada, 5), (firm.ben, 4)):
        rulings.set_initiative(firm.gm, firm.place(star), count)
    fire(firm, firm.ada, waits_for_volley=True)
    ghost_passes(firm)
    assert ("Ada holds fire" in firm.log(), "Ada fires" in firm.log()) == (True, False)


def test_fire_is_held_for_teammates_who_have_yet_to_leave_their_orders(firm):
    ada_waits_for_a_team_with_no_orders(firm)
    next_rolls(*[totalling(16, 6)] * 3)
    for star in (firm.ben, firm.cy):
        fire(firm, star, waits_for_volley=True)
    assert "The streams add up: 6 + 6 + 6 = 18" in firm.log()


def test_fire_is_held_no_longer_once_the_last_teammate_means_to_pass(firm):
    ada_waits_for_a_team_with_no_orders(firm)
    assert firm.ada.id in followed(order(firm, firm.cy, passes=True))


def test_ending_the_round_on_absent_teammates_does_not_cost_the_shot_that_waited_for_them(firm):
    ada_waits_for_a_team_with_no_orders(firm)
    next_rolls(totalling(21, 6))
    turns.end_round(firm.gm, firm.encounter, 1)
    assert (fresh(firm.ghost).power, fresh(firm.encounter).round) == (6, 2)


def test_the_form_has_the_tick_that_it_asks_for(firm):
    firm.bust(power=9)
    browser, address = firm.browser(firm.players[0]), firm.url("give-orders", firm.place(firm.ada))
    sent = {"step": "pass", "holds": "on", "points": 3}
    assert "tick “Explained aloud”" in browser.post(address, sent).text
    assert 'name="aloud"' in browser.get(address).text
    browser.post(address, sent | {"aloud": "on"})
    assert Orders.objects.get().plan.points == 3


@pytest.mark.parametrize(("keeps_firing", "does"), [(False, "Ada stands by"), (True, "Ada fires")])
def test_orders_say_what_to_do_once_a_teammate_has_caught_it(firm, keeps_firing, does):
    firm.bust(power=9)
    fire(firm, firm.ada, fires_once_caught=keeps_firing)
    rulings.set_hold(firm.gm, firm.place(firm.ghost), [firm.ben], 0)
    if firm.up() == ["Grimble"]:
        ghost_passes(firm)
    assert f"By standing order, {does}" in firm.log()


def toast(firm):
    kit.toast_item(firm.gm, firm.ada, fresh(firm.ada).working(Gear.Kind.STREAM)[0].id)


def join(firm):
    staging.add_ghost(firm.gm, firm.encounter, firm.card("Second"), known=["seen"])


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda firm: injuries.injure(firm.gm, firm.ada, 2), "something has happened to Ada"),
        (lambda firm: touch.touch(firm.gm, firm.ghost, firm.ada, avoids=False), "Ada (Slimed)"),
        (lambda firm: afflict(firm.gm, firm.ada, TRANSFORMED, firm.ghost), "Ada (Transformed)"),
        (lambda firm: afflict(firm.gm, firm.ada, ENSLAVED, firm.ghost), "Ada (Enslaved)"),
        (toast, "Ada has no working proton pack"),
        (lambda firm: fates.meet_fate(firm.gm, firm.ghost, "fled"), "no longer there"),
        (lambda firm: secrets.reveal_ghost(firm.gm, firm.ghost, []), "no longer there"),
        (join, "another ghost is here"),
    ],
)
def test_orders_lapse_when_the_situation_changes_and_the_player_is_told(firm, change, why):
    firm.bust(power=9, touch="slime")
    fire(firm, firm.ada)
    change(firm)
    firm.end_round()
    assert why in firm.log(firm.players[0]).split("Ada’s standing orders lapse: ")[1].split("\n")[0]
    assert why[1:] in firm.browser(firm.players[0]).get(firm.url("play")).text.split('"docket lapsed"')[1]
    if firm.place(firm.ghost).may_act and fresh(firm.ghost).at_large:
        ghost_passes(firm)
    assert "By standing order" not in firm.log()
    assert "By ruling" not in firm.log()


def test_orders_rest_in_a_pause_and_end_with_the_encounter(firm):
    firm.bust(power=9)
    fire(firm, firm.ada)
    let_rounds_end_but_keep_the_ghost(firm)
    staging.pause_encounter(firm.gm, firm.encounter)
    assert followed(rolls.call_for_roll(firm.gm, [firm.ada], ["dodging"], 10)) == []
    assert followed(staging.start_encounter(firm.gm, firm.encounter)) == [firm.ada.id]
    staging.end_encounter(firm.gm, firm.encounter)
    assert Orders.objects.count() == SelfEndingRounds.objects.count() == 0


def test_a_round_does_not_end_itself_while_anyone_has_a_choice(firm):
    firm.bust(power=9)
    let_rounds_end_but_keep_the_ghost(firm)
    order(firm, firm.ada, passes=True)
    order(firm, firm.ben, passes=True)
    ghost_passes(firm)
    turns.hold_fire(firm.players[2], firm.place(firm.cy), firm.place(firm.ghost))
    assert fresh(firm.encounter).round == 1
    firm.skip(firm.cy)
    assert (fresh(firm.encounter).round, firm.up()) == (2, ["Grimble"])


def test_a_stalemate_stops_after_so_many_rounds_and_stays_stopped(firm):
    firm.bust([firm.ada], power=9)
    order(firm, firm.ada, passes=True)
    add_effect(firm.gm, firm.ghost, "Stunned", disables=True)
    let_rounds_end_but_keep_the_ghost(firm)
    ghost_passes(firm)
    rolls.roll(firm.gm, firm.ada, is_secret=True)
    assert fresh(firm.encounter).round == 1 + quiet_rounds.MOST_ROUNDS
    assert firm.log(firm.players[0]).endswith("each round now waits for the Ghostmaster to end it.")


def test_running_the_rounds_on_gives_way_to_rounds_that_end_themselves(firm):
    firm.bust([firm.ada], power=9)
    order(firm, firm.ada, passes=True)
    add_effect(firm.gm, firm.ghost, "Stunned", disables=True)
    let_rounds_end_but_keep_the_ghost(firm)
    quiet_rounds.run_rounds(firm.gm, firm.encounter, 1)
    assert fresh(firm.encounter).round == 1 + quiet_rounds.MOST_ROUNDS


def test_orders_that_cannot_stand_are_refused(firm):
    firm.bust(power=9)
    lurker = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker")).made(Ghost)
    for plan, why in [
        ({"target": firm.place(lurker).id}, "cannot fire at that"),
        ({"target": firm.place(firm.ben).id}, "cannot fire at that"),
        ({}, "at least one"),
        ({"dodges": True, "points": 1, "explanation": "Luck"}, "Points are for holding"),
        ({"holds": True, "points": 21, "explanation": "Luck"}, "20"),
    ]:
        with pytest.raises(Refusal, match=why):
            order(firm, firm.ada, **plan)
    with pytest.raises(Refusal, match="someone else"):
        give_orders(firm.players[1], firm.place(firm.ada), Intentions(passes=True))
    assert firm.browser().get(firm.url("give-orders", firm.place(firm.ghost))).status_code == 422


def test_orders_are_left_from_the_form_and_listed_for_the_ghostmaster(firm):
    firm.bust(power=9)
    chosen = {"step": firm.place(firm.ghost).id, "holds": "on", "points": 2, "explanation": "Heels dug in"}
    sent = firm.browser(firm.players[0]).post(firm.url("give-orders", firm.place(firm.ada)), chosen)
    assert sent.status_code == 204
    listed = firm.browser().get(firm.url("by-post", firm.encounter)).text
    assert "Fire at Grimble, until it is caught" in listed
    assert "Keep holding, and spend up to 2 Brownie Points" in listed


def test_each_pager_tells_its_own_stars_result_when_one_entry_holds_several(firm):
    firm.bust(power=9)
    fire(firm, firm.ada)
    fire(firm, firm.ben)
    next_rolls(totalling(21, 6), totalling(6, 6))
    ghost_passes(firm)
    results = [pager.regions(firm.seat(each))["notes"][-1].context["result"] for each in firm.players[:2]]
    assert [each.lead.shout for each in results] == ["Hit!", "Miss!"]


def offered_orders(firm):
    return "Leave standing orders" in firm.browser(firm.players[1], htmx=False).get(firm.url("play")).text


def test_orders_are_offered_only_in_a_game_by_post(firm):
    firm.bust(power=9)
    assert not offered_orders(firm)
    assert firm.url("play-by-post") in firm.browser().get(firm.url("by-post", firm.encounter)).text
    firm.browser().post(firm.url("play-by-post"))
    assert offered_orders(firm)


def test_a_campaign_that_has_used_orders_keeps_them_until_they_are_switched_off(firm):
    firm.bust(power=9)
    order(firm, firm.ada, dodges=True)
    cancel_orders(firm.players[0], firm.place(firm.ada))
    assert offered_orders(firm)
    firm.house_rules(by_post="off")
    assert not offered_orders(firm)


def test_with_orders_left_and_rounds_ending_themselves_a_bust_needs_no_ghostmaster(firm):
    firm.bust(power=4, abilities=("Summon Pests",), touch="slime")
    let_rounds_end(firm.gm, firm.encounter)
    for star in firm.stars:
        fire(firm, star, resists=True)
    assert "crawling with" in firm.log(firm.players[0])
    assert fresh(firm.ghost).fate == Ghost.Fate.TRAPPED
