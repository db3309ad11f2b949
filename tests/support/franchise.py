"""Shortcuts to the business's commands."""

from adventures.case_files.commands import close_adventure, plan_adventure
from campaigns.engine.boundary import command
from campaigns.models import Adventure
from franchise import cash_book, downtime, shopping
from franchise.models import Activity, Franchise
from ghosts.commands import cards
from ghosts.models import Ghost
from rules.brownie_points import Grade


@command("jail_for_a_test")
def jail(game, card, seen=True):
    ghost = cards.summon(game, card, None)
    ghost.fate = Ghost.Fate.CONTAINED
    if seen:
        game.reveal(ghost.presence_key)


def cash(firm):
    return cash_book.cash(firm.table)


def franchise(firm):
    return Franchise.of(firm.table)


def fund(firm, dollars):
    return cash_book.enter_by_hand(firm.gm, dollars, "A rich aunt")


def ware(firm, name):
    return next(each for each in shopping.wares(firm.table) if name in each.name)


def fit(firm, name):
    return shopping.buy(firm.gm, ware(firm, name), free=True)


def activity(firm, does):
    return next(each for each in Activity.in_force(firm.campaign) if each.does == does).undertaking


def pick(firm, star, does):
    return downtime.pick(firm.player_of(star), star, activity(firm, does))


def begin(firm, title="A job", **particulars):
    return plan_adventure(firm.gm, title, begin=True, **particulars).made(Adventure)


def do_a_job(firm, grade=Grade.COMPLETED, damages=0, **particulars):
    job = begin(firm, **particulars)
    close_adventure(firm.gm, job, grade, {}, damages=damages)
    return job
