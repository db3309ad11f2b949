import re

import pytest

from encounters.commands import rulings, staging
from encounters.haunting import fates
from encounters.models import Encounter
from ghosts.commands.secrets import reveal_ghost
from ghosts.generator import GhostGenerator
from ghosts.models import Ghost
from rules.abilities import Does
from tests.support.firm import Firm, fresh
from tests.support.haunting import next_round, use

ABILITIES = [each for each in GhostGenerator.shipped().abilities if each.does != Does.MATERIALIZE]
PLAN = {"what": "things", "difficulty": 3, "form": "a frog"}


def sent_to_a_player(firm):
    client = firm.browser(firm.players[0], htmx=False)
    pages = "".join(client.get(firm.url(name)).text for name in ("play", "field-guide", "grid"))
    return re.sub(r'[0-9a-f-]{32,36}|datetime="[^"]*"|"\w{64}"', "", pages)


@pytest.mark.parametrize("ability", ABILITIES, ids=lambda ability: ability.name)
def test_a_hidden_ghosts_victims_learn_only_what_they_feel(firm, ability):
    firm.bust(known=(), power=12, abilities=(ability.name,), soul_scores={ability.name: 12})
    use(firm, ability.name, *[firm.ada] * ability.takes_victims, plan=PLAN)
    if firm.prompt(firm.ada):
        firm.answer(firm.ada)
    told = firm.log(firm.players[0]) + " ".join(firm.effects(firm.ada))
    assert not re.search(rf"Grimble|Captain Bedsheet|Power|against|{re.escape(ability.name)}\b", told)


def test_campaigns_that_differ_only_in_secrets_send_players_the_same_pages(firm):
    other = Firm()
    for each, power, more in ((firm, 6, ()), (other, 9, ("Zap", "Zip"))):
        each.house_rules(real_dice="always")
        each.bust(
            known=["seen"], power=power, abilities=("Terrorize", *more), touch="slime" if more else "stun"
        )
        if more:
            lurker = staging.add_ghost(each.gm, each.encounter, each.card("Lurker", power=12)).made(Ghost)
            rulings.set_power(each.gm, lurker, 11)
            caught = staging.add_ghost(each.gm, each.encounter, each.card("Inmate")).made(Ghost)
            rulings.trap_now(each.gm, each.place(caught))
            fates.empty_trap(each.gm, caught)
        next_round(each)
        use(each, "Terrorize", each.ada)
        each.answer(each.ghost)
        each.answer(each.ada)
    assert sent_to_a_player(firm) == sent_to_a_player(other)


def test_the_field_guide_holds_just_the_pieces_revealed(firm):
    ghost = firm.bust(known=(), touch="slime", abilities=("Zap", "Murphy"), goal="Win at bingo")
    player, known = firm.browser(firm.players[0]), []
    pieces = {
        "seen": "Captain Bedsheet",
        "name": "Grimble",
        "power": "6 of 6",
        "touch": "Slime",
        "ability:Zap": "Zap",
        "lore": "bingo",
    }
    for facet, text in pieces.items():
        assert text not in player.get(firm.url("field-guide")).text
        known.append(facet)
        reveal_ghost(firm.gm, ghost, known)
        assert text in player.get(firm.url("field-guide")).text
    assert "Murphy" not in player.get(firm.url("field-guide")).text


def test_an_alias_is_never_used_twice(firm):
    fates.meet_fate(firm.gm, firm.bust(), "destroyed")
    second = staging.add_ghost(firm.gm, firm.encounter, firm.card(), known=["seen"]).made(Ghost)
    assert fresh(second).alias == "Son of Bedsheet"


def test_players_cannot_reach_the_ghostmasters_pages(firm):
    ghost, card, player = firm.bust(), firm.card(), firm.browser(firm.players[0])
    addresses = [
        *(firm.url(name) for name in ("bestiary", "print-cards", "abilities", "at-large", "fail-grid")),
        *(firm.url(name, card) for name in ("card", "unleash", "copy-card")),
        *(firm.url(name, ghost) for name in ("use-ability", "touch", "meet-fate")),
    ]
    assert {ask(address).status_code for address in addresses for ask in (player.get, player.post)} == {404}


def test_ghosts_of_one_name_are_told_apart_without_counting_the_hidden_ones(firm):
    lurker, card = firm.bust(known=()), firm.card()
    staging.add_ghost(firm.gm, firm.encounter, card, power=4, known=["name"])
    assert not re.search(r"Grimble [#(]", sent_to_a_player(firm))
    assert "Grimble #2" in firm.browser().get(firm.url("play")).text
    elsewhere = staging.prepare_encounter(firm.gm, "The attic").subject
    offered = firm.browser().get(firm.url("add-participants", elsewhere)).text
    assert "Grimble #1 (Power 6, in The cellar)" in offered
    assert "Grimble #2 (Power 4, in The cellar)" in offered

    reveal_ghost(firm.gm, lurker, ["name"])
    assert "Grimble (Son of Bedsheet) appears!" in firm.log(firm.players[0])
    assert "Grimble #" not in firm.browser().get(firm.url("play")).text
    firm.undo()
    assert fresh(lurker).name == "Grimble"


def in_the_wings(firm, **entrance):
    firm.encounter = staging.prepare_encounter(firm.gm, "Later", firm.stars).made(Encounter)
    ghost = staging.add_ghost(firm.gm, firm.encounter, firm.card(abilities=("Zip",)), **entrance).made(Ghost)
    return firm.url("reveal-ghost", ghost)


@pytest.mark.parametrize("known", [["name"], ["power", "ability:Zip"], []])
def test_saving_reveal_in_a_prepared_encounter_tells_nobody_until_it_begins(firm, known):
    address, gm = in_the_wings(firm, known=["touch"]), firm.browser()
    before = sent_to_a_player(firm)
    assert gm.get(address).context["form"]["known"].value() == ["touch"]
    assert gm.post(address, {"known": known}).status_code == 204
    assert gm.get(address).context["form"]["known"].value() == known
    assert sent_to_a_player(firm) == before
    staging.start_encounter(firm.gm, firm.encounter)
    assert gm.get(address).context["form"]["known"].value() == ["seen"] * bool(known) + known
    assert ("appears" in firm.log(firm.players[0])) == bool(known)


def test_a_waiting_ghost_can_be_revealed_at_once_and_hidden_again_at_once(firm):
    address, gm = in_the_wings(firm), firm.browser()
    gm.post(address, {"known": ["name"], "at_once": "on"})
    assert "Grimble appears" in firm.log(firm.players[0])
    gm.post(address, {"known": ["seen", "power"]})
    assert "Captain Bedsheet appears" in firm.log(firm.players[0])
    assert "Power" not in firm.log(firm.players[0])
