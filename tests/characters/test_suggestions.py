"""Teammates suggest the complication."""

import html

import pytest

from campaigns.engine.table import Gone
from characters.commands import rolls
from characters.commands.suggestions import pick_suggestion, suggest_complication
from characters.models import Complication, Decision
from characters.rolling import Choice
from rules.refusal import Refusal
from tests.support.firm import fresh


@pytest.fixture
def firm(firm):
    firm.house_rules(suggestions="on")
    return firm


def ghost_comes_up(firm, roller=None, faces=(6, 6, 6), **terms):
    rolls.roll(firm.gm, roller or firm.ada, Choice("Brains", faces=faces), 10, **terms)
    return Decision.objects.last()


def invited(firm):
    pages = [firm.browser(each, htmx=False).get(firm.url("play")).text for each in firm.players]
    return ["Suggest what happens" in page for page in pages]


@pytest.mark.parametrize(("faces", "outcome"), [((6, 6, 6), "minor"), ((6, 1, 1), "bad")])
def test_the_other_players_are_offered_three_that_fit(firm, faces, outcome):
    decision = ghost_comes_up(firm, faces=faces)
    assert invited(firm) == [False, True, True]
    form = html.unescape(firm.browser(firm.players[1]).get(firm.url("suggest-complication", decision)).text)
    assert [each.outcome for each in Complication.objects.all() if each.text in form] == [outcome] * 3


def test_the_ghostmaster_picks_one_with_a_click_and_may_tip_its_author(firm):
    decision, gm = ghost_comes_up(firm), firm.browser()
    address = firm.url("suggest-complication", decision)
    firm.browser(firm.players[1]).post(address, {"text": "Her <b>boots</b> melt."})
    firm.browser(firm.players[2]).post(address, {"suggestion": decision.box.ideas[0]})
    assert invited(firm) == [False] * 3
    bens, cys = fresh(decision).box.suggestions
    desk = firm.browser(htmx=False).get(firm.url("play")).text
    assert firm.url("pick-and-tip", decision, bens) in desk
    assert "<b>boots" not in desk

    gm.post(firm.url("pick-and-tip", decision, bens))
    assert firm.log(firm.players[0]).endswith(
        "Complication for Ada: Her <b>boots</b> melt.\nBen gains 1 Brownie Point: thinking of it"
    )
    with pytest.raises(Gone):
        pick_suggestion(firm.gm, decision, cys.id, tip=True)
    assert [fresh(each).points for each in firm.stars] == [20, 21, 20]

    firm.undo()
    gm.post(firm.url("pick-suggestion", decision, cys))
    assert firm.log().endswith(f"Complication for Ada: {cys.text}")
    assert [fresh(each).points for each in firm.stars] == [20, 20, 20]
    assert not firm.mismatches()


def test_a_second_suggestion_replaces_the_first_which_can_no_longer_be_picked(firm):
    decision = ghost_comes_up(firm)
    suggest_complication(firm.players[1], decision, "Bees")
    [first] = fresh(decision).box.suggestions
    suggest_complication(firm.players[1], decision, "Wasps")
    assert [each.text for each in fresh(decision).box.suggestions] == ["Wasps"]
    with pytest.raises(Refusal, match="has been changed"):
        pick_suggestion(firm.gm, decision, first.id)


def test_nobody_suggests_for_their_own_star(firm):
    with pytest.raises(Refusal, match="other players"):
        suggest_complication(firm.players[0], ghost_comes_up(firm), "I find a tenner.")


@pytest.mark.parametrize("why", ["secret", "an Extra", "by the book"])
def test_some_rolls_offer_nothing(firm, why):
    if why == "by the book":
        firm.house_rules(suggestions="off")
    roller = firm.extra(brains=3) if why == "an Extra" else firm.ada
    decision = ghost_comes_up(firm, roller, is_secret=why == "secret")
    assert invited(firm) == [False] * 3
    assert firm.browser(firm.players[1]).get(firm.url("suggest-complication", decision)).status_code == 404


def test_a_roll_left_to_the_ghostmaster_invites_suggestions_once_it_is_judged(firm):
    rolls.roll(firm.players[0], firm.ada, Choice("Brains", faces=(6, 1, 1)))
    assert invited(firm) == [False] * 3
    rolls.judge(firm.gm, Decision.objects.get())
    assert invited(firm) == [False, True, True]


def test_play_does_not_wait_and_the_call_goes_with_the_log(firm):
    firm.skip(firm.bust(power=9))
    firm.shoot(firm.ada, 8, ghost=True)
    assert invited(firm) == [False, True, True]
    for _ in range(21):
        firm.end_round()
    assert fresh(firm.encounter).round == 22
    assert invited(firm) == [False] * 3
