"""Makes up a whole card. The pages and `firehouse ghost` both come here."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

from campaigns.content import shipped_rows
from campaigns.models import Campaign
from faces.face import Face, Sort
from ghosts.models import Ability, GhostCard, Phrase
from rules import ghosts
from rules.abilities import Terms
from rules.dice import Dice
from rules.house import HouseRules
from rules.pools import HIGHEST_SCORE

WORDS = tuple(Phrase.Table.values)
ROLLED = (*WORDS, "power", "brains", "cool", "touch", "abilities")
# Brains and Cool are 1 to 3, and one more for this much Power.
POWER_FOR_A_DIE = 6


@dataclass(frozen=True)
class GhostGenerator:
    abilities: Collection[Terms]
    phrases: Mapping[str, list[str]]
    rules: HouseRules

    @classmethod
    def shipped(cls) -> Self:
        """Needs no database."""
        abilities = [Ability(**values).terms() for _, values in shipped_rows(Ability)]
        phrases = ((values["table"], values["text"]) for _, values in shipped_rows(Phrase))
        return cls(abilities, _by_table(phrases), HouseRules())

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        """Leaves out the phrases that the campaign's cards have used, until a table runs dry."""
        phrases = _by_table(Phrase.offered_in(campaign).values_list("table", "text"))
        used = {text for row in GhostCard.offered_in(campaign).values_list(*WORDS) for text in row}
        fresh = {
            table: [each for each in rows if each not in used] or rows for table, rows in phrases.items()
        }
        return cls(list(Ability.terms_in(campaign).values()), fresh, campaign.house_rules)

    def roll(
        self, dice: Dice, chance: random.Random, toughness: int | None = None, **kept: Any
    ) -> dict[str, Any]:
        """A card's fields, but for those `kept`. The game's tables use `dice`, and the rest is `chance`."""
        card, tables = dict(kept), ghosts.Tables(self.abilities, dice, self.rules)
        if "power" not in card:
            level = chance.randrange(len(ghosts.TOUGHNESS)) if toughness is None else toughness
            powers = ghosts.powers_of(level, self.rules) or [self.rules.toughness[level]]
            card["power"] = min(max(chance.choice(powers), 1), HIGHEST_SCORE)
        for trait in ("brains", "cool"):
            card.setdefault(trait, chance.randint(1, 3) + card["power"] // POWER_FOR_A_DIE)
        if "touch" not in card:
            card["touch"] = tables.touch()
        if "abilities" not in card:
            card["abilities"] = tables.abilities(card["brains"], card["cool"], card["power"], card["touch"])
        for table in WORDS:
            card.setdefault(table, chance.choice(self.phrases.get(table) or [""]))
        # A copy, so that a seed gives the same ghosts as it did before they had faces.
        face = Face.seeded(Sort.GHOST, copy(chance).random())
        card = {"face": face.code, "looks_like": face.in_words()} | card
        return card | {"name": card["name"] or "A nameless horror", "lookups": tuple(tables.lookups)}


def _by_table(phrases: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    tables = defaultdict(list)
    for table, text in phrases:
        tables[table].append(text)
    return tables
