import pytest

from characters.clock import advance_clock
from characters.commands import injuries
from encounters.commands import rulings, staging
from encounters.fight import fight_of
from encounters.haunting import fates
from encounters.models import Encounter
from ghosts.models import Ghost
from rules.refusal import Refusal
from tests.support.firm import fresh


def trapped(firm, name):
    ghost = staging.add_ghost(firm.gm, firm.encounter, firm.card(name), known=["name", "power"]).made(Ghost)
    rulings.set_power(firm.gm, ghost, 1)
    rulings.set_hold(firm.gm, firm.place(ghost), [firm.ada], turns=9)
    return fresh(ghost)


@pytest.fixture
def inmates(firm):
    firm.bust([firm.ada])
    ghosts = []
    for name in ("Drip", "Drop"):
        ghosts.append(trapped(firm, name))
        fates.empty_trap(firm.players[1], ghosts[-1])
    return ghosts


def test_emptying_a_trap_frees_it_and_cannot_be_undone_once_it_is_full_again(firm):
    firm.bust([firm.ada])
    first = trapped(firm, "Drip")
    emptied = fates.empty_trap(firm.gm, first)
    assert trapped(firm, "Drop").trap == first.trap
    with pytest.raises(Refusal, match="Something later"):
        firm.undo(emptied)


def test_the_page_shows_who_caught_each_and_how_it_heals(firm, inmates):
    player = firm.browser(firm.players[0])
    advance_clock(firm.gm, 40)
    page = player.get(firm.url("grid")).text
    assert all(
        part in page for part in ("2 inmates", "Drip", "Caught by Ada on Day 1", "full Power in 20 minutes")
    )
    assert "Drop is emptied into the Containment Grid" in page
    assert "Time passes" not in page
    advance_clock(firm.gm, 20)
    assert [fresh(ghost).power for ghost in inmates] == [6, 6]


def test_the_clock_heals_no_ghost_that_is_in_an_encounter(firm):
    rulings.set_power(firm.gm, firm.bust(), 1)
    advance_clock(firm.gm, 600)
    assert fresh(firm.ghost).power == 1
    fates.meet_fate(firm.gm, firm.ghost, "fled")
    advance_clock(firm.gm, 60)
    assert fresh(firm.ghost).power == 6


def test_a_power_failure_releases_some_straight_into_an_encounter(firm, inmates):
    entry = fates.fail_grid(firm.gm, "power failure", inmates[:1], "Breakout", [firm.ben])
    assert [fresh(ghost).fate for ghost in inmates] == ["at large", "contained"]
    assert fight_of(firm.table, inmates[0].id).encounter == entry.made(Encounter)
    firm.undo()
    assert [fresh(ghost).fate for ghost in inmates] == ["contained"] * 2


def test_destruction_releases_all_and_nothing_goes_in_until_it_is_rebuilt(firm, inmates):
    fates.fail_grid(firm.gm, "destroyed")
    assert [fresh(ghost).fate for ghost in inmates] == ["at large"] * 2
    another = trapped(firm, "Drab")
    with pytest.raises(Refusal, match="not running"):
        fates.empty_trap(firm.gm, another)
    fates.restore_grid(firm.gm)
    fates.empty_trap(firm.gm, another)
    assert fresh(another).fate == "contained"


def test_a_ghost_that_fled_stays_within_the_ghostmasters_reach(firm):
    ghost = firm.bust()
    fates.meet_fate(firm.gm, ghost, "fled")
    fates.set_loose(firm.gm, ghost)
    assert (fresh(ghost).fate, firm.place(ghost).status) == ("at large", "waiting")
    fates.meet_fate(firm.gm, ghost, "fled")
    staging.end_encounter(firm.gm, firm.encounter)
    assert "It comes back" in firm.browser().get(firm.url("at-large")).text
    staging.prepare_encounter(firm.gm, "Round two", [ghost, firm.ada], start=True)
    assert firm.up() == ["Grimble"]


def test_the_failure_form_gives_each_inmates_power_now_and_leaves_the_ward_alone(firm, inmates):
    injuries.admit(firm.gm, firm.ben, 3)
    form = firm.browser().get(firm.url("fail-grid")).context["form"]
    assert form.fields["freed"].choices[0][1] == "Drip (Power 1 of 6)"
    assert form["people"].value() == [firm.cy.id]
