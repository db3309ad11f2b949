import random

import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from adventures.case_files.commands import close_adventure
from campaigns.members import membership
from campaigns.models import Adventure
from characters.clock import advance_clock
from characters.commands import injuries, kit, people, rolls
from characters.models import Ask, Effect, Gear, Item
from characters.rolling import Choice, open_pools
from encounters.commands import rulings, staging
from encounters.haunting import fates
from franchise import downtime, reputation, shopping
from franchise.models import Bill, CashRow, FrontPage, Headline, Proposal, Upgrade
from ghosts.commands import secrets
from ghosts.models import Ghost
from jobs import circumstances
from jobs.circumstances import circumstances_of
from jobs.commands import take_job
from jobs.generator import JobGenerator
from rules import franchise as rules
from rules.brownie_points import Grade
from rules.house import HouseRules
from rules.pools import Trait, Use
from rules.refusal import Refusal
from rules.time import DAY, WEEK
from screens.game_night import page
from screens.settings.content import add_content
from tests.support.dice import next_rolls
from tests.support.firm import fresh
from tests.support.franchise import begin, cash, do_a_job, fit, franchise, fund, pick, ware

WEEKLY = 450 + 300 + 60


def catch(firm, known=("name",), **card):
    ghost = firm.bust(known=known, power=1, **card)
    rulings.set_hold(firm.gm, firm.place(ghost), [firm.ada], turns=3)
    staging.end_encounter(firm.gm, firm.encounter)
    fates.empty_trap(firm.gm, ghost)
    return ghost


def propose(firm, name, star=None):
    star = star or firm.ada
    return shopping.propose(firm.player_of(star), star, ware(firm, name)).made(Proposal)


def toast(firm, star):
    kit.toast_item(firm.gm, star, next(each for each in fresh(star).kit if each.name == "Proton pack").id)


def test_a_campaign_founded_as_a_business_starts_with_what_is_left_of_the_loan(db):
    founder = membership.found_campaign(None, "Us", rules=HouseRules(business="on"))
    founder.campaign.refresh_from_db()
    assert founder.campaign.house_rules.business == "on"
    assert CashRow.objects.get().balance == 1500


def test_the_same_money_is_not_spent_twice_but_anything_can_be_given(shop):
    fund(shop, 1000)
    goggles, trap = propose(shop, "Ecto-goggles"), propose(shop, "Ghost trap", shop.ben)
    shopping.approve(shop.gm, goggles)
    with pytest.raises(Refusal, match=r"That costs \$600, and the firm has \$300"):
        shopping.approve(shop.gm, trap)
    assert "Approve" not in shop.browser().get(shop.url("play")).text
    shopping.approve(shop.gm, trap, free=True)
    assert cash(shop) == 300
    assert [fresh(star).kit[-1].name for star in (shop.ada, shop.ben)] == ["Ecto-goggles", "Ghost trap"]


def test_a_player_who_reaches_for_priced_gear_proposes_it(shop):
    for name in ("Chainsaw", "Chair"):
        kit.add_item(shop.players[0], shop.ada, Item.of(Gear.objects.get(name=name)))
    assert fresh(shop.ada).kit[-1].name == "Chair"
    proposal = Proposal.objects.get()
    assert (proposal.ware.name, proposal.ware.dollars) == ("Chainsaw", 220)
    for command in (shopping.approve, shopping.decline):
        with pytest.raises(Refusal):
            command(shop.players[1], proposal)


def test_a_proposal_goes_when_its_wish_comes_true_or_its_star_leaves(shop):
    toast(shop, shop.ada)
    propose(shop, "Repairing"), propose(shop, "Windmill"), propose(shop, "Rope", shop.ben)
    fit(shop, "Repairing"), fit(shop, "Windmill"), people.retire(shop.gm, shop.ben)
    assert not Proposal.objects.exists()


def test_repairs_and_the_hospital_cost_money_and_less_with_their_upgrades(shop):
    fund(shop, 1000)
    toast(shop, shop.ada)
    assert ware(shop, "Repairing").dollars == 500
    fit(shop, "Repair bench"), fit(shop, "Sick bay")
    shopping.buy(shop.gm, ware(shop, "Repairing"))
    assert not any(item.toasted for item in fresh(shop.ada).kit)
    injuries.admit(shop.gm, shop.ben, 3)
    injuries.admit(shop.gm, shop.extra(), 3)
    assert cash(shop) == 1000 - 250 - 180


def test_years_of_bills_are_three_rows_and_cost_the_same_as_day_by_day(shop):
    entry = advance_clock(shop.gm, 999 * WEEK)
    assert (entry.cash_rows.count(), cash(shop)) == (3, -999 * WEEKLY)
    assert len(entry.lines) < 8
    shop.undo()
    for _ in range(15):
        advance_clock(shop.gm, DAY)
    assert cash(shop) == -2 * WEEKLY


def test_the_electricity_grows_with_inmates_and_upgrades_bring_the_bills_down(shop):
    catch(shop)
    fit(shop, "Windmill"), fit(shop, "lodger")
    advance_clock(shop.gm, WEEK)
    assert [row.amount for row in CashRow.objects.all()] == [-270, -300, -36]


def test_debt_brings_a_letter_a_visit_and_then_a_job_that_cannot_be_refused(shop):
    for expected in ("A letter from", "A visit from", "which cannot be refused"):
        advance_clock(shop.gm, WEEK)
        assert expected in shop.log(shop.players[0])
    assert "Cut off the Grid" in shop.browser().get(shop.url("play")).text
    assert "Cut off the Grid" not in shop.browser(shop.players[0]).get(shop.url("home")).text

    creditor, generator = franchise(shop).notice.sender, JobGenerator.of(shop.table)
    jobs = [generator.job(generator.roll(random.Random(seed))) for seed in range(3)]
    assert {job.client.name for job in jobs} == {creditor}
    script = jobs[0].script()
    assert (script.client, f"It is {creditor}, ringing about" in script.briefing) == (
        f"{creditor}, creditor",
        True,
    )
    assert "me again" not in script.briefing
    assert "Cannot be refused" in shop.browser().get(shop.url("phone-rings")).text
    job = take_job(shop.gm, jobs[0]).made(Adventure)
    close_adventure(shop.gm, job, Grade.COMPLETED, {}, fee=10)
    assert not circumstances_of(shop.table).returning_client
    fund(shop, 5000)
    assert not franchise(shop).power_unpaid


@pytest.mark.parametrize(("balance", "weeks"), [(0, 0), (-1, 1), (-800, 1), (-801, 2), (-99_999, 10)])
def test_a_long_wait_counts_only_the_weeks_that_ended_in_debt(balance, weeks):
    assert rules.weeks_in_debt(0, 10 * WEEK, balance, 8000) == weeks


def test_a_campaign_replaces_or_withdraws_a_shared_row_for_itself_alone(shop):
    add_content(shop.gm, model=Bill, name="rent", kind="rent", dollars=5)
    add_content(shop.gm, model=Bill, name="The loan", withdrawn=True)
    with pytest.raises(Refusal, match="already has"):
        add_content(shop.gm, model=Bill, name="Rent")
    with pytest.raises(Refusal, match="from 0 to 10,000,000"):
        add_content(shop.gm, model=Bill, name="Tribute", dollars=10**9)
    advance_clock(shop.gm, WEEK)
    assert cash(shop) == -65
    assert Bill.objects.get(campaign=None, name="Rent").dollars == 450


def test_an_upgrade_adds_its_die_to_stars_and_cannot_be_undone_from_under_a_roll(shop):
    bought = fit(shop, "Occult library")
    rolls.roll(shop.gm, shop.ada, Choice("Brains"))
    begin(shop)
    rolls.roll(shop.gm, shop.extra(), Choice("Brains"))
    rolls.roll(shop.gm, shop.ada, Choice("Cool"))
    assert "+ 1 Occult library" not in shop.log()
    rolls.roll(shop.gm, shop.ada, Choice("Brains"))
    assert "Brains 3 + 1 Occult library" in shop.log()
    with pytest.raises(Refusal, match="depends on it"):
        shop.undo(bought)


@pytest.mark.parametrize(
    ("name", "use"), [("Stream tuner", "shooting"), ("Fire pole", "dodging"), ("Punchbag", "brawling")]
)
def test_each_fighting_upgrade_helps_its_own_roll_while_the_switch_is_on(shop, name, use):
    def helped():
        return [
            each for each in Use if open_pools(shop.table, shop.ada, Ask(use=each))[0].parts[-1] == (name, 1)
        ]

    fit(shop, name)
    assert helped() == [use]
    shop.house_rules(business="off")
    assert helped() == []


def test_every_shipped_upgrade_does_a_thing_of_its_own_and_is_drawn(shop):
    upgrades = Upgrade.in_force(shop.campaign)
    assert sorted(each.does for each in upgrades) == sorted(Upgrade.Does.values)
    assert "data-upgrade" not in shop.browser().get(shop.url("home")).text
    for each in upgrades:
        fit(shop, each.name)
    office = shop.browser(shop.players[0]).get(shop.url("home")).text
    assert all(f'data-upgrade="{part}"' in office for part in Upgrade.DRAWINGS)


@pytest.mark.parametrize(
    ("grade", "damages", "earned"),
    [("excellent", 0, 2), ("completed", 500, 1), ("completed", 501, 0), ("botched", 1001, -4)],
)
def test_reputation_follows_the_grade_and_the_damages(shop, grade, damages, earned):
    do_a_job(shop, Grade(grade), damages, fee=1000)
    assert franchise(shop).reputation == earned


def test_reputation_and_the_car_and_the_sign_move_what_rings_and_what_it_pays(shop):
    assert circumstances_of(shop.table).standing == "seedy"
    fit(shop, "Siren"), fit(shop, "Ladders"), fit(shop, "Neon")
    do_a_job(shop, Grade.EXCELLENT, 100, fee=1000)
    assert (franchise(shop).reputation, cash(shop)) == (3, 930)
    assert circumstances_of(shop.table).standing == "respectable"
    reputation.rule_on_reputation(shop.gm, 20, "Saved the city")
    grand = circumstances_of(shop.table)
    assert (grand.standing, grand.fee_factor) == ("grand", 1.4)


def test_the_front_page_tells_what_the_players_saw_and_not_what_was_undone_or_hidden(shop):
    job = begin(shop, fee=1000, client="Mrs Pell, owner")
    shop.bust(known=["seen"], name="Secret Name")
    lurker = staging.add_ghost(shop.gm, shop.encounter, shop.card("Lurker")).made(Ghost)
    injuries.injure(shop.gm, shop.ben, 1)
    shop.undo()
    fates.meet_fate(shop.gm, lurker, "fled")
    fates.meet_fate(shop.gm, shop.ghost, "fled")
    close_adventure(shop.gm, job, Grade.BOTCHED, {}, damages=900)
    paper = FrontPage.objects.get()
    occasions = [Headline.objects.get(name=story.source).occasion for story in paper.stories]
    assert occasions == ["botched", "wreckage", "fled"]
    assert paper.facts == ("Still at large: Captain Bedsheet.", "Damage: $900.")
    printed = shop.browser().get(shop.url("front-page", job)).text
    assert not any(each in printed for each in ("Secret Name", "Lurker", "{ghost}"))
    shop.undo()
    assert not FrontPage.objects.exists()


def test_each_activity_does_what_it_says_when_the_week_passes(shop):
    fund(shop, 2 * WEEKLY + 60)
    ghost, dee = catch(shop), shop.star("Dee")
    toast(shop, shop.cy)
    injuries.injure(shop.gm, shop.cy, 3)
    injuries.take_injury(shop.gm, Effect.objects.get(kind=injuries.WOUND), {Trait.MOVES: 2, Trait.COOL: 1})
    for star, does in (
        (shop.ada, "goal"),
        (shop.ada, "mend"),
        (shop.ben, "study"),
        (shop.cy, "recover"),
        (dee, "earn"),
    ):
        pick(shop, star, does)
    downtime.pass_the_week(shop.gm)
    assert not shopping.toasted(shop.table)
    assert not secrets.has_secrets(shop.table, fresh(ghost))
    assert shop.effects(shop.cy) == []

    pick(shop, shop.ada, "goal"), pick(shop, shop.ben, "press"), pick(shop, dee, "earn")
    fit(shop, "Coffee")
    next_rolls("3 3 3 3", "3 3 3 3", "G 1 1 1")
    downtime.pass_the_week(shop.gm)
    assert (fresh(shop.ada).points, franchise(shop).reputation) == (22, 1)
    assert cash(shop) == 100 + 400 - 80
    assert shop.campaign.clock // WEEK == 2


def test_plans_that_no_longer_make_sense_are_not_rolled_and_none_are_made_on_a_job(shop):
    with pytest.raises(Refusal, match="nothing to recover from"):
        pick(shop, shop.ada, "recover")
    pick(shop, shop.ada, "earn")
    injuries.admit(shop.gm, shop.ada, 9)
    downtime.pass_the_week(shop.gm)
    assert "Ada had plans (Moonlight), but is in no state to." in shop.log()
    begin(shop)
    for attempt in (lambda: pick(shop, shop.ben, "earn"), lambda: downtime.pass_the_week(shop.gm)):
        with pytest.raises(Refusal, match="between jobs"):
            attempt()


def test_with_real_dice_the_weeks_roll_waits_for_its_player(shop):
    shop.house_rules(real_dice="always")
    pick(shop, shop.ada, "earn")
    downtime.pass_the_week(shop.gm)
    shop.answer(shop.ada, faces=(5, 5, 5))
    assert cash(shop) == 400 - WEEKLY


@pytest.mark.parametrize("switch", ["off", "on"])
def test_a_roll_asks_nothing_of_the_franchises_tables(firm, switch):
    firm.house_rules(business=switch)
    do_a_job(firm, fee=100)

    def roll_and_redraw():
        rolls.roll(firm.players[0], firm.ada, Choice("Brains"))
        return [page.regions(firm.seat(member), QueryDict()) for member in (firm.gm, firm.players[0])]

    if switch == "on":
        roll_and_redraw()
    with CaptureQueriesContext(connection) as queries:
        roll_and_redraw()
    assert queries
    assert not [each for each in queries if "franchise_" in each["sql"]]


def test_loose_ends_come_back_until_they_are_tied_up_and_can_be_let_lie(firm, monkeypatch):
    monkeypatch.setattr(circumstances, "LOOSE_ENDS_RETURN", 1)
    assert not circumstances_of(firm.table).loose_end
    do_a_job(firm, Grade.BOTCHED, client="Mrs Pell, owner")
    assert circumstances_of(firm.table).returning_client == "Mrs Pell"
    gm, phone = firm.browser(), firm.url("phone-rings")
    assert "<strong>Mrs Pell" in gm.get(phone).text
    assert (
        "<strong>Mrs Pell" not in gm.post(phone, {"preview": "part", "roll": "all", "let_it_lie": "on"}).text
    )
    do_a_job(firm, client="Mrs Pell, manager")

    fates.meet_fate(firm.gm, firm.bust(), "fled")
    staging.end_encounter(firm.gm, firm.encounter)
    generator = JobGenerator.of(firm.table)
    job = generator.job(generator.roll(random.Random(1)))
    assert job.apparition.name == "Grimble"
    take_job(firm.gm, job)
    assert not circumstances_of(firm.table).loose_end


def test_a_crowded_grid_leaks_until_it_has_an_annexe(shop, monkeypatch):
    monkeypatch.setattr(circumstances, "LOOSE_ENDS_RETURN", 1)
    monkeypatch.setattr("franchise.business.CELLS", 1)
    catch(shop, name="First")
    assert not circumstances_of(shop.table).loose_end
    catch(shop, name="Second")
    assert circumstances_of(shop.table).returning_ghost.name == "First"
    fit(shop, "annexe")
    assert not circumstances_of(shop.table).loose_end
