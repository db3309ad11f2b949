"""A correction ends where the right figure would have."""

import random

import pytest

from adventures.case_files.commands import edit_adventure
from campaigns.models import Adventure
from franchise import audit, downtime, reputation, shopping
from franchise.models import CashRow, FrontPage, Installed
from rules.brownie_points import Grade
from tests.support.dice import next_rolls
from tests.support.firm import Firm, fresh
from tests.support.franchise import cash, do_a_job, fit, franchise, pick

LADDERS, SIREN = "Ladders and dust sheets", "Siren and lights"


def correct(firm, job, **figures):
    job = fresh(job)
    return edit_adventure(firm.gm, job, {name: (getattr(job, name), new) for name, new in figures.items()})


def outcome(firm):
    assert list(audit.mismatches(firm.campaign)) == []
    pages = FrontPage.objects.filter(campaign=firm.id).order_by("created")
    return (
        cash(firm),
        franchise(firm).reputation,
        [(each.reputation, each.moved, each.facts) for each in pages],
    )


def test_correcting_the_damages_corrects_what_was_made_good_the_reputation_and_the_paper(shop):
    fit(shop, LADDERS)
    job = do_a_job(shop, title="Knocks", fee=1000, damages=3000)
    mistaken = outcome(shop)
    correct(shop, job, damages=300)
    assert outcome(shop) == (790, 1, [(1, 1, ("Damage: $300.",))])
    assert list(CashRow.objects.values_list("explanation", "amount"))[-2:] == [
        ("Correction to Knocks: now $1,000, less $300 in damages", 2700),
        ("Correction to the damage made good at Knocks", -810),
    ]
    shop.undo()
    assert outcome(shop) == mistaken


def test_a_correction_holds_with_the_business_since_switched_off_and_not_for_a_job_from_before_it(firm):
    early = do_a_job(firm, fee=1000, damages=3000)
    firm.house_rules(business="on")
    fit(firm, LADDERS)
    late = do_a_job(firm, fee=1000, damages=3000)
    correct(firm, early, damages=300)
    firm.house_rules(business="off")
    correct(firm, late, damages=300)
    assert outcome(firm)[:2] == (700 + 790, 1)


def a_history(seed, mistakes):
    """Jobs among upgrades, rulings and good press, near enough the top or the bottom to be stopped by it."""
    firm, chance, later = Firm(), random.Random(seed), []
    firm.house_rules(business="on")
    reputation.rule_on_reputation(firm.gm, chance.choice([-4, 13]), "Rumour")
    for number in range(4):
        for name in (LADDERS, SIREN):
            had = [each for each in firm.table.all(Installed) if each.name == name]
            if chance.random() < 0.5:
                shopping.remove_upgrade(firm.gm, had[0]) if had else fit(firm, name)
        right, wrong, closer = (
            {"fee": chance.randrange(3000), "damages": chance.choice([0, chance.randrange(4000)])}
            for _ in range(3)
        )
        job = do_a_job(
            firm, chance.choice(list(Grade)), title=f"Job {number}", **wrong if mistakes else right
        )
        later.append((job, closer, right))
        if chance.random() < 0.5:
            pick(firm, firm.ada, "press")
            next_rolls("5 6 6")
            downtime.pass_the_week(firm.gm)
    chance.shuffle(later)
    for attempt in (1, 2) if mistakes else ():
        for each in later:
            correct(firm, each[0], **each[attempt])
    assert Adventure.objects.filter(campaign=firm.id, state="closed").count() == 4
    return outcome(firm)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happened_in_between_corrections_end_where_the_right_figures_would_have(db, seed):
    assert a_history(seed, mistakes=True) == a_history(seed, mistakes=False)
