import random
import re

import pytest

from campaigns.engine.boundary import command
from characters.commands import effects, kit
from characters.models import Effect, Gear
from characters.models.effect import ENSLAVED, TRANSFORMED
from characters.rolling import Choice
from encounters.commands import attacks, staging
from encounters.models import Encounter
from encounters.sizing import team_of
from encounters.teamwork import commands as teamwork
from rules.dice import RandomDice
from rules.forecast import forecast
from rules.house import HouseRules
from tests.screens.office.simulation import SWITCHED, bust
from tests.support import dice
from tests.support.firm import fresh
from tests.support.franchise import fit
from tests.support.gadgets import hand_over
from tests.support.maps import MappedBust


def chart(firm, target="dialog-body", **figures):
    address = firm.url("forecast", firm.encounter)
    return firm.browser().get(address, figures, headers={"HX-Target": target}).text


def starting(shown, field):
    return re.search(rf'name="{field}"\s+value="(.*?)"', shown)[1]


def test_the_chart_starts_from_the_encounters_own_team_and_ghost(firm):
    firm.bust([firm.ada, firm.star("Dot", talents=(), moves=4), firm.extra()], power=9)
    shown = chart(firm)
    assert 'value="6, 4"' in shown
    assert forecast((6, 4), 9, 10, 20, firm.campaign.house_rules).verdict in shown
    assert "Nobody spends Brownie Points" in shown
    assert "<html" not in shown
    assert "<html" in firm.browser(htmx=False).get(firm.url("forecast", firm.encounter)).text


def test_the_chart_follows_the_figures_typed_and_the_campaigns_switches(firm):
    firm.bust()
    assert "82.3%" in chart(firm, "forecast-outlook", team="5 4 3", power=6)
    assert "Power 8</strong>" in chart(firm, "forecast-sizing", team="5 4 3", length=5)
    firm.house_rules(trap_count="when_caught")
    shown = chart(firm, team="5 4 3", power=6)
    assert "Its Power when caught" in shown
    assert "82.3%" not in shown


def test_the_chart_starts_from_the_difficulty_that_each_shot_has_on_the_map(firm):
    bust = MappedBust(firm, columns=60)
    assert starting(chart(firm), "difficulty") == "10"
    bust.place(firm.ben, "BF5")
    shown = chart(firm)
    assert starting(shown, "difficulty") == "10, 15, 10"
    assert shown.count("at long range") == 1
    chance = forecast((6, 6, 6), 3, (10, 15, 10), 20, firm.campaign.house_rules).trapped_by_round[1]
    assert f"Round 2: {chance:.1%}" in shown


def test_the_chart_measures_to_a_ghost_that_the_players_cannot_see(firm):
    bust = MappedBust(firm, known=())
    bust.place(firm.ghost, "O5")
    assert starting(chart(firm), "difficulty") == "15"


def test_the_chart_and_a_rolled_job_count_an_upgrades_die_and_no_passing_help(firm):
    firm.house_rules(business="on", teamwork="on")
    fit(firm, "Stream tuner")
    firm.bust(power=2)
    teamwork.help_teammate(
        firm.gm, firm.place(firm.ada), firm.place(firm.ben), "Aiming", Choice("Fire Weapon")
    )
    assert firm.effects(firm.ben)
    assert (starting(chart(firm), "team"), team_of(firm.table)) == ("7, 7, 7", (7, 7, 7))


def test_each_star_is_forecast_at_their_own_difficulty():
    def chances(team, difficulty):
        return forecast(team, 6, difficulty, 8, HouseRules()).trapped_by_round

    assert chances((5, 4, 3), (10, 10, 10)) == chances((5, 4, 3), 10)
    assert chances((5, 4, 4), (10, 99, 10)) == pytest.approx(chances((5, 4, 1), 10))


def test_the_chart_counts_only_stars_who_can_fire(firm):
    dot = firm.star("Dot", talents=(), moves=4)
    firm.bust([*firm.stars, dot])
    effects.add_effect(firm.gm, firm.ada, "Out cold", disables=True)
    kit.toast_item(firm.gm, firm.ben, fresh(firm.ben).working(Gear.Kind.STREAM)[0].id)
    assert starting(chart(firm), "team") == "6, 4"


@command("afflict_for_the_chart")
def afflict(game, star, ghost, kind):
    game.add(Effect(character_id=star.id, source_id=ghost.id, kind=kind, name="Afflicted"))


@pytest.mark.parametrize(("kind", "at_another"), [(TRANSFORMED, "6, 6"), (ENSLAVED, "6, 6, 6")])
def test_the_chart_leaves_out_a_frog_and_the_ghosts_own_slave(firm, kind, at_another):
    afflict(firm.gm, firm.ada, firm.bust(), kind)
    other = staging.add_ghost(firm.gm, firm.encounter, firm.card("Mumble")).subject
    assert starting(chart(firm), "team") == "6, 6"
    assert starting(chart(firm, ghost=other), "team") == at_another


def test_each_ghost_in_an_encounter_has_a_forecast(firm):
    firm.bust()
    other = staging.add_ghost(firm.gm, firm.encounter, firm.card("Mumble", power=11)).subject
    assert "Grimble has Power 6" in chart(firm)
    assert "Mumble has Power 11" in chart(firm, ghost=other)


def test_an_empty_encounter_borrows_the_campaigns_stars(firm):
    firm.encounter = staging.prepare_encounter(firm.gm, "Nothing yet").made(Encounter)
    shown = chart(firm)
    assert 'value="6, 6, 6"' in shown
    assert "There is no ghost yet" in shown


@pytest.mark.parametrize(
    ("figures", "problem"),
    [
        ({"team": "lots"}, "whole number"),
        ({"power": 31}, "1 to 30"),
        ({"team": "5," * 11}, "1 to 10 Stars"),
        ({"difficulty": "10 15"}, "one for each of its 3"),
    ],
)
def test_figures_that_cannot_be_used_are_explained(firm, figures, problem):
    firm.bust()
    assert problem in chart(firm, "forecast-outlook", **figures)


def test_players_cannot_open_the_chart(firm):
    firm.bust()
    assert firm.browser(firm.players[0]).get(firm.url("forecast", firm.encounter)).status_code == 404


@pytest.mark.parametrize("seed", range(4))
def test_busts_played_through_the_commands_last_as_long_as_the_simulated_ones(firm, monkeypatch, seed):
    """The simulation that checks the forecast is itself checked against the app, on the same dice."""
    rules = SWITCHED[seed]
    firm.house_rules(**{name: getattr(rules, name) for name in ("capture_tie", "trap_count")})
    team = [firm.star(name, talents=(), moves=4) for name in ("Dot", "Eve")]
    ghost = firm.bust(team, power=7)
    monkeypatch.setattr(dice.script, "then", RandomDice(random.Random(seed)))

    while fresh(ghost).at_large:
        if waiting := next(filter(firm.prompt, team), None):
            firm.answer(waiting)
        elif up := next((each for each in [ghost, *team] if firm.place(each).may_act), None):
            if up != ghost and started_free(firm):
                attacks.shoot(firm.gm, firm.place(up), firm.place(ghost))
            else:
                firm.skip(up)
        else:
            firm.end_round()

    assert fresh(firm.encounter).round == bust(RandomDice(random.Random(seed)), (4, 4), 7, 10, rules, 100)


def started_free(firm):
    this_round = firm.log().rpartition(" of The cellar.")[2]
    return not firm.place(firm.ghost).hold and "breaks free" not in this_round


def test_gadgets_count_for_shooting_and_for_holding_apart(firm):
    firm.bust([firm.ada, firm.ben], power=9)
    assert 'name="holding"' not in chart(firm)
    hand_over(firm, firm.ada, "shooting", 1)
    hand_over(firm, firm.ben, "holding", 3)
    shown = chart(firm)
    assert (starting(shown, "team"), starting(shown, "holding")) == ("7, 6", "6, 9")
    assert "No gadget is toasted." in shown
    assert chart(firm, "forecast-outlook") != chart(firm, "forecast-outlook", holding="")
    assert "for each of the 3 Stars" in chart(firm, team="5, 4, 3")


def test_a_forecast_with_dice_for_holding_agrees_with_busts_played_out():
    team, holding, rules, thrown = (6, 5), (2, 1), HouseRules(), RandomDice(random.Random(1984))
    over = sum(bust(thrown, team, 7, 10, rules, 6, holding) <= 6 for _ in range(3000)) / 3000
    assert forecast(team, 7, 10, 6, rules, holding).trapped_by_round[-1] == pytest.approx(over, abs=0.025)
    assert forecast(team, 7, 10, 6, rules).trapped_by_round[-1] > over + 0.05
