from characters.models.catalogue import CatalogueTalent, Complication, GadgetPhrase, Gear, Goal
from characters.models.character import Character, Item, Person
from characters.models.effect import Effect
from characters.models.ledger import LedgerRow, Offer
from characters.models.particular import Particular
from characters.models.prompt import Answer, Ask, Decision, Design, Prompt, Suggestion, SuggestionBox

__all__ = [
    "Answer",
    "Ask",
    "CatalogueTalent",
    "Character",
    "Complication",
    "Decision",
    "Design",
    "Effect",
    "GadgetPhrase",
    "Gear",
    "Goal",
    "Item",
    "LedgerRow",
    "Offer",
    "Particular",
    "Person",
    "Prompt",
    "Suggestion",
    "SuggestionBox",
]
