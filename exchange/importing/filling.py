"""Supplies what a record lacks, when the Ghostmaster asks: by dice for a ghost, the usual for a person."""

import secrets
from collections import defaultdict
from dataclasses import replace
from typing import Any

from msgspec import structs

from campaigns.wording import fold
from characters.commands.people import BYSTANDER
from characters.models import Goal
from exchange import reading
from exchange.importing.fitting import Fitting
from exchange.models import Slip
from ghosts.models import Phrase
from rules.dice import Dice, d3, d6
from rules.ghosts import Tables
from rules.pools import TRAITS, Trait


class Filler:
    def __init__(self, fitting: Fitting, dice: Dice) -> None:
        self.fitting = fitting
        self.dice = dice
        self.goals = list(Goal.offered_in(fitting.campaign).values_list("name", flat=True))
        self.phrases: dict[str, list[str]] = defaultdict(list)
        for table, text in Phrase.offered_in(fitting.campaign).values_list("table", "text"):
            self.phrases[table].append(text)

    def fill(self, slip: Slip) -> Slip:
        record = slip.record
        offered = self._ghost(record) if isinstance(record, reading.Ghost) else self._person(record)
        found = {
            name: offered[name]
            for name in record.missing
            if offered.get(name) not in (None, getattr(record, name))
        }
        filled_in = tuple(dict.fromkeys([*slip.filled_in, *found]))
        return structs.replace(slip.holding(replace(record, **found)), filled_in=filled_in)

    def _ghost(self, ghost: reading.Ghost) -> dict[str, Any]:
        tables = Tables(self.fitting.abilities.values(), self.dice, self.fitting.rules)
        brains = d3(self.dice) if ghost.brains is None else ghost.brains
        cool = d3(self.dice) if ghost.cool is None else ghost.cool
        power = d6(self.dice) + 2 if ghost.power is None else ghost.power
        needs_slime = any(
            terms.needs_slime for each in ghost.abilities if (terms := self.fitting.abilities.get(each.name))
        )
        touch = ghost.touch or ("slime" if needs_slime else tables.touch())
        names = () if ghost.abilities else tables.abilities(brains, cool, power, touch)
        return {
            "brains": brains,
            "cool": cool,
            "power": power,
            "touch": touch,
            "abilities": tuple(map(reading.Ability, names)),
            "name": _any_of(self.phrases[Phrase.Table.NAME]),
            "goal": _any_of(self.phrases[Phrase.Table.GOAL]),
            "mannerisms": _any_of(self.phrases[Phrase.Table.MANNERISMS]),
        }

    def _person(self, person: reading.Person) -> dict[str, Any]:
        rules = self.fitting.rules
        even_share = max(rules.trait_points // len(TRAITS), 1)
        usual = dict.fromkeys(TRAITS, even_share) if person.kind == "star" else BYSTANDER
        scores = {trait: getattr(person, trait) or usual[trait] for trait in TRAITS}
        return {trait.value: score for trait, score in scores.items()} | {
            "goal": _any_of(self.goals),
            "brownie_points": rules.starting_points,
            "talents": tuple(self._talent(talent, scores) for talent in person.talents),
        }

    def _talent(self, talent: reading.Talent, scores: dict[Trait, int]) -> reading.Talent:
        """Only the catalogue can supply a Trait."""
        trait: Any = talent.trait or getattr(self.fitting.talents.get(fold(talent.name)), "trait", None)
        usual = scores[Trait(trait)] + self.fitting.rules.talent_bonus if trait else None
        return reading.Talent(talent.name, trait, talent.dice or usual)


def _any_of(rows: list[str]) -> str | None:
    return secrets.choice(rows) if rows else None
