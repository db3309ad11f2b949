import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.engine.table import Table
from campaigns.members import presence
from characters.commands import rolls
from characters.models import Decision
from characters.rolling import Choice
from encounters.behaviours import touch
from encounters.commands import rulings, staging
from encounters.models import Encounter
from screens import tv
from tests.support.dice import next_rolls
from tests.support.maps import MappedBust, sent


def next_step(firm, encounter=None):
    return sent(firm, firm.gm, query=f"encounter={encounter.id}" if encounter else "")["next"]["next"]


def prepare(firm, name, team):
    return staging.prepare_encounter(firm.gm, name, team).made(Encounter)


def test_the_next_step_leads_from_a_quiet_table_to_a_resumed_encounter(firm):
    assert "Set up an encounter" in next_step(firm)
    attic = prepare(firm, "The attic", [])
    assert f"?encounter={attic.id}" in next_step(firm)
    assert "Send in the team" in next_step(firm, attic)
    staging.add_participants(firm.gm, attic, [firm.ada])
    assert "Begin the encounter" in next_step(firm, attic)
    staging.start_encounter(firm.gm, attic)
    assert "Ada passes" in next_step(firm)
    firm.skip(firm.ada)
    assert "End round 1" in next_step(firm)
    staging.pause_encounter(firm.gm, attic)
    assert "Resume the encounter" in next_step(firm)


def test_the_next_step_offers_to_free_a_star_who_is_busy_elsewhere(firm):
    firm.bust()
    step = next_step(firm, prepare(firm, "The attic", [firm.ada]))
    assert "Ada is still in The cellar" in step
    assert firm.url("pause-encounter", firm.encounter) in step


def test_a_split_team_has_two_tabs_and_each_player_follows_their_own_half(firm):
    firm.bust(team=[firm.ada])
    attic = prepare(firm, "The attic", [firm.ben])
    staging.start_encounter(firm.gm, attic)
    for encounter in (firm.encounter, attic):
        firm.browser().post(firm.url("lay-out-map", encounter), {"columns": 8, "metres": 3})

    assert "Ben is up" in next_step(firm, attic)
    bens, television = sent(firm, firm.players[1]), sent(firm, None, "screen")
    assert "The attic" in str(bens["map"])
    assert not bens["second-map"]
    assert "The cellar" in str(television["map"])
    assert "The attic" in str(television["second-map"])


def test_stars_turns_are_folded_but_for_the_first_absent_players(firm, monkeypatch):
    firm.bust(power=2)
    monkeypatch.setattr(presence, "connected", lambda campaign: {firm.players[0].id})
    turns = str(sent(firm, firm.gm)["turns"])
    assert [f"Act for {name}" in turns for name in ("Ada", "Ben", "Cy")] == [True, False, True]


def test_a_trapped_ghost_stays_on_the_dashboard_after_its_encounter(firm):
    ghost = firm.bust()
    rulings.trap_now(firm.gm, firm.place(ghost))
    staging.end_encounter(firm.gm, firm.encounter)
    assert firm.url("empty-trap", ghost) in str(sent(firm, firm.gm)["ghosts"])


def test_view_as_is_sent_exactly_what_the_player_is(firm):
    MappedBust(firm, known=["seen"]).paint("fog", "H5")
    player = firm.players[0]
    assert sent(firm, firm.gm, "view-as", player) == sent(firm, player)
    page = firm.browser(htmx=False).get(firm.url("view-as", player)).text
    assert "Grimble" not in page
    assert "Map tool" not in page
    assert firm.browser(firm.players[1]).get(firm.url("view-as", player)).status_code == 404
    assert firm.browser().get(firm.url("view-as", firm.gm)).status_code == 404


def test_the_screen_opens_only_with_its_current_link(firm):
    gm, television = firm.browser(), Client()
    assert television.get(firm.url("screen") + "?screen=").status_code == 404
    gm.post(firm.url("issue-screen-link"))
    first = tv.address(firm.table)
    assert first in gm.get(firm.url("screen-link")).text
    assert television.get(first).status_code == 200
    assert gm.get(firm.url("screen")).status_code == 404

    gm.post(firm.url("issue-screen-link"))
    second = tv.address(firm.table)
    assert [television.get(each).status_code for each in (first, second)] == [404, 200]
    gm.post(firm.url("revoke-screen-link"))
    assert television.get(second).status_code == 404
    assert second.split("=")[1] not in firm.log()


@pytest.mark.parametrize("route", ["screen-link", "issue-screen-link", "revoke-screen-link"])
def test_players_have_no_say_over_the_screen(firm, route):
    assert firm.browser(firm.players[0]).post(firm.url(route)).status_code == 404


def test_the_screen_keeps_secrets_even_in_the_ghostmasters_browser_and_its_link_changes_nothing(firm):
    MappedBust(firm, known=["seen"])
    tv.issue_screen_link(firm.gm)
    page = firm.browser().get(tv.address(firm.table)).text
    assert "Captain Bedsheet" in page
    assert "Grimble" not in page
    assert "hx-post" not in page
    passing = f"{firm.url('pass', firm.place(firm.ada))}?screen={firm.campaign.screen_token}"
    assert Client().post(passing).status_code == 404


def test_the_big_dice_are_the_latest_that_players_saw_and_still_stand(firm):
    ghost = firm.bust(known=["seen"])
    next_rolls("1 2 3")
    seen = rolls.roll(firm.players[0], firm.ada, Choice("Brains"), 5)
    rolls.roll(firm.gm, ghost, Choice("Power"), 5)
    assert "Dice: 1, 2, 3." in str(sent(firm, None, "screen")["dice"])
    firm.undo(seen)
    assert not sent(firm, None, "screen")["dice"]


def test_the_dashboards_queries_do_not_grow_with_the_cast(firm):
    MappedBust(firm)
    gm = firm.browser(htmx=False)

    def queries():
        Table(firm.campaign).keep()
        with CaptureQueriesContext(connection) as made:
            assert gm.get(firm.url("play")).status_code == 200
        return len(made)

    few = queries()
    staging.add_participants(firm.gm, firm.encounter, [firm.star(name) for name in ("Di", "Ed", "Flo")])
    staging.add_ghost(firm.gm, firm.encounter, firm.card("Second"))
    assert queries() == few


def test_a_new_encounter_begins_at_once_only_if_somebody_is_free_to_be_in_it(firm):
    def begins_now():
        return firm.browser().get(firm.url("prepare-encounter")).context["form"]["start"].value()

    assert begins_now()
    firm.bust()
    assert not begins_now()


def test_with_several_ghosts_holding_fire_moves_into_the_menu(firm):
    firm.bust(power=2)
    staging.add_ghost(firm.gm, firm.encounter, firm.card("Second", power=1), known=["name"])
    buttons, _, menu = "".join(sent(firm, firm.players[0])["demands"].values()).partition("<details")
    assert (buttons.count("Fire at"), buttons.count("Hold fire"), menu.count("Hold fire for")) == (2, 0, 2)


def test_with_the_team_split_each_tab_puts_its_own_stars_and_rolls_first(firm):
    touch.touch(firm.gm, firm.bust([firm.ada, firm.ben]), firm.ada)
    roof = staging.prepare_encounter(firm.gm, "The roof", [firm.cy], start=True).subject
    cellar, above = (sent(firm, firm.gm, query=f"encounter={each}") for each in (firm.encounter.id, roof))
    roll = [f"prompt-{firm.prompt(firm.ada).id.hex}"]
    assert (list(cellar["demands"]), list(above["demands"]), list(above["judgements"])) == (roll, [], roll)
    assert next(iter(above["people"])) == f"person-{firm.cy.id.hex}"


def test_the_desk_keeps_every_ruling_and_shows_the_older_ones_in_turn(firm):
    def desk(**query):
        page = firm.browser(htmx=False).get(firm.url("play"), query).text
        return [
            int(each) for each in re.findall(r">Ada rolled .*\(try (\d+)\)</p>", page)
        ], "Show 2 older" in page

    for number in range(14):
        rolls.roll(firm.players[0], firm.ada, reason=f"try {number}")
    assert desk() == (list(range(13, 1, -1)), True)
    assert desk(desk="all") == (list(range(13, -1, -1)), False)
    rolls.dismiss(firm.gm, Decision.objects.latest("created"))
    assert desk()[0] == list(range(12, 0, -1))
