from typing import Any

from campaigns.boundary import command
from campaigns.forms import Edits, apply_edits
from campaigns.game import Game
from campaigns.wording import GHOSTMASTER_ONLY
from characters.models import Character
from ghosts.models import Ability, Ghost, GhostCard
from rules.abilities import Terms

COPIED = (
    "name",
    "brains",
    "cool",
    "touch",
    "ghost_class",
    "materialized",
    "goal",
    "mannerisms",
    "history",
    "notes",
    "victim_form",
    "soul_scores",
    "portrait_id",
)


@command()
def write_card(game: Game, /, **fields: Any) -> GhostCard:
    card = game.add(GhostCard(**fields))
    game.say("ghost", f"New ghost card: {card.name}.", needs=GHOSTMASTER_ONLY)
    return card


@command()
def edit_card(game: Game, card: GhostCard, edits: Edits) -> GhostCard:
    apply_edits(card, edits)
    game.say("ghost", f"Ghost card edited: {card.name}.", needs=GHOSTMASTER_ONLY)
    return card


def summon(game: Game, card: GhostCard, power: int | None = None) -> Ghost:
    """A new ghost from the card, unknown to the players."""
    power = card.power if power is None else power
    copied = {name: getattr(card, name) for name in COPIED}
    known = Ability.terms_in(game.campaign)
    copied["repertoire"] = tuple(known.get(name) or Terms(name) for name in card.abilities)
    return game.add(Ghost(kind=Character.Kind.GHOST, card=card.id, power=power, full_power=power, **copied))
