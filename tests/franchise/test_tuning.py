"""Seeded campaigns of ten jobs, a week apart, played through the real commands, fees and content.

`CAMPAIGNS=12 scripts/test -s tests/franchise/test_tuning.py` prints the figures. Only the busts are made up:
a grade, some damages, and now and then toasted gear or a stay in hospital. Each team has three Stars with 3
in every Trait, pays for repairs, and buys the cheapest upgrade that it can spare the money for.
"""

import os
import random
from dataclasses import dataclass, field, replace
from statistics import median

from django.db import transaction

from adventures.case_files.commands import close_adventure
from characters import roster
from characters.commands import injuries, kit
from characters.models import Gear
from franchise import bills, downtime, shopping
from franchise.models import Installed, Upgrade
from jobs.circumstances import circumstances_of
from jobs.generator import JobGenerator
from rules.brownie_points import Grade
from rules.dice import RandomDice
from rules.money import dollars
from tests.support import dice
from tests.support.franchise import begin, cash, jail, pick

CAMPAIGNS, JOBS = int(os.environ.get("CAMPAIGNS", "5")), 10
KEPT_BACK = 1500


@dataclass
class Result:
    # After each week's bills.
    balances: list = field(default_factory=list)
    upgrades: int = 0

    @property
    def weeks_in_debt(self):
        return sum(balance < 0 for balance in self.balances)

    @property
    def got_out(self):
        return any(
            before < 0 <= after for before, after in zip(self.balances, self.balances[1:], strict=False)
        )


def average(number, chance):
    return chance.choices(list(Grade), weights=(1, 7, 2))[0]


def botching(number, chance):
    return Grade.COMPLETED if number % 2 else Grade.BOTCHED


def play_a_job(firm, generator, grade, chance):
    botched = grade == Grade.BOTCHED
    generator = replace(generator, circumstances=circumstances_of(firm.table))
    # Its own dice, so that a new table of parts does not change the team's luck.
    offer = generator.job(generator.roll(random.Random(chance.random())))
    job = begin(firm, client=offer.client.name, fee=offer.fee)
    if not botched:
        jail(firm.gm, firm.catch)
    if chance.random() < 0.3:
        packs = [(star, star.working(Gear.Kind.STREAM)) for star in roster.stars(firm.table)]
        for star, working in [each for each in packs if each[1]][:1]:
            kit.toast_item(firm.gm, star, working[0].id)
    if chance.random() < (0.5 if botched else 0.2):
        injuries.admit(firm.gm, firm.cy, chance.randint(1, 4))
    damages = round(offer.fee * (chance.uniform(0.2, 0.6) if botched else chance.uniform(0, 0.4)))
    close_adventure(firm.gm, job, grade, {}, fee=offer.fee // (1 + botched), damages=damages)


def spend_the_week(firm):
    """Repairs first, then the cheapest upgrades. One Star moonlights, and all do when the tin is empty."""
    for ware in shopping.wares(firm.table):
        if ware.kind != "gear" and ware.dollars <= cash(firm) - KEPT_BACK * (ware.kind == "upgrade"):
            shopping.buy(firm.gm, ware)
    wishes = ["earn"] * 3 if cash(firm) < 0 else ["earn", "goal", "goal"]
    if shopping.toasted(firm.table):
        wishes[1] = "mend"
    for star, does in zip(firm.stars, wishes, strict=True):
        if not downtime.obstacle(firm.table, star, does):
            pick(firm, star, does)
    downtime.pass_the_week(firm.gm)


def campaign(firm, generator, team, seed, monkeypatch):
    chance, result = random.Random(seed), Result()
    monkeypatch.setattr(dice.script, "then", RandomDice(chance))
    with transaction.atomic():
        for number in range(JOBS):
            play_a_job(firm, generator, team(number, chance), chance)
            spend_the_week(firm)
            result.balances.append(cash(firm))
        result.upgrades = Installed.objects.count()
        assert firm.mismatches() == []
        transaction.set_rollback(True)
    return result


def test_an_average_team_gets_half_the_upgrades_and_a_botching_one_into_debt_and_out(firm, monkeypatch):
    bills.open_for_business(firm.gm)
    firm.catch, generator = firm.card(power=8), JobGenerator.shipped()
    steady, shaky = teams = [
        [campaign(firm, generator, team, seed, monkeypatch) for seed in range(CAMPAIGNS)]
        for team in (average, botching)
    ]
    for results in teams:
        upgrades = [each.upgrades for each in results]
        print(
            f"\nupgrades {upgrades}, median {median(upgrades)}",
            f"ever in debt {sum(bool(each.weeks_in_debt) for each in results)}",
            f"got out {sum(each.got_out for each in results)}",
            f"in debt at the end {sum(each.balances[-1] < 0 for each in results)}",
            f"lowest {dollars(round(median(min(each.balances) for each in results)))}",
            sep=" | ",
        )
    assert abs(median(each.upgrades for each in steady) - Upgrade.objects.count() / 2) <= 1.5
    assert median(each.weeks_in_debt for each in steady) == 0
    assert median(each.weeks_in_debt for each in shaky) > 0
    assert sum(each.got_out for each in shaky) > CAMPAIGNS / 2
