"""Shortcuts for making a ghost do things."""

from characters.models import Effect
from encounters.haunting import using
from encounters.haunting.attempt import Plan
from tests.support.dice import next_rolls, totalling
from tests.support.firm import fresh


def use(firm, ability, *victims, total=None, ghost=False, dice=None, plan=None, **options):
    """The ghost uses an ability, and rolls this total."""
    if total is not None:
        next_rolls(totalling(total, dice or fresh(firm.ghost).power, ghost))
    return using.use_ability(firm.gm, firm.ghost, ability, victims, Plan(**plan or {}), **options)


def resist(firm, victim, total, ghost=False, dice=3):
    return firm.answer(victim, totalling(total, dice, ghost))


def effect_on(character):
    return Effect.objects.filter(character=character).last()


def next_round(firm, rounds=1):
    for _ in range(rounds):
        firm.end_round()
