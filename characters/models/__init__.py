from characters.models.catalogue import CatalogueTalent, Complication, Gear, Goal
from characters.models.character import Character, Item, Person
from characters.models.effect import Effect
from characters.models.ledger import LedgerRow, Offer
from characters.models.particular import Particular
from characters.models.prompt import Answer, Ask, Decision, Prompt

__all__ = [
    "Answer",
    "Ask",
    "CatalogueTalent",
    "Character",
    "Complication",
    "Decision",
    "Effect",
    "Gear",
    "Goal",
    "Item",
    "LedgerRow",
    "Offer",
    "Particular",
    "Person",
    "Prompt",
]
