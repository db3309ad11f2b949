"""The Ghost came up: what might follow, and whether teammates get a say."""

from random import Random

from campaigns.engine.game import Game
from campaigns.log.wording import Throw
from campaigns.models import Campaign
from characters.models import Character, Complication, SuggestionBox

IDEAS = 3


def fitting(campaign: Campaign, roller: Character, throw: Throw | None) -> list[str]:
    failed = throw and throw.outcome and not throw.outcome.succeeded
    outcomes = Complication.Outcome
    table = outcomes.GHOST if roller.is_ghost else outcomes.BAD if failed else outcomes.MINOR
    return sorted(Complication.offered_in(campaign).filter(outcome=table).values_list("text", flat=True))


def suggestion_box(game: Game, roller: Character, throw: Throw, needs: str) -> SuggestionBox | None:
    """Only for a Star's roll that everyone saw. The ideas follow from nothing that is secret."""
    if needs or not roller.is_star or game.rules.suggestions != "on":
        return None
    ideas = fitting(game.campaign, roller, throw)
    Random(f"{roller.name} {throw.roll.faces} {game.campaign.clock}").shuffle(ideas)
    return SuggestionBox(game.entry.id, tuple(ideas[:IDEAS]))
