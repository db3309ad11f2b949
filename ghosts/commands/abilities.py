"""Abilities of the Ghostmaster's own making."""

from typing import Any

from django.core.exceptions import ValidationError

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.web.forms import Edits, apply_edits
from ghosts.models import Ability, GhostCard
from rules.refusal import Refusal


def _check(game: Game, ability: Ability) -> None:
    try:
        ability.clean_fields(exclude=["campaign"])
        ability.clean()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    others = [each for each in game.all(Ability) if each.id != ability.id]
    game.read(*others)
    if any(each.name.casefold() == ability.name.casefold() for each in others):
        raise Refusal(f"This campaign already has an ability called {ability.name}.")


@command("write_ability")
def write_ability(game: Game, /, **fields: Any) -> Ability:
    ability = game.add(Ability(**fields))
    _check(game, ability)
    game.say(Kind.GHOST, f"New Ghostly Ability: {ability.name}.", needs=GHOSTMASTER_ONLY)
    return ability


@command("edit_ability")
def edit_ability(game: Game, ability: Ability, edits: Edits) -> None:
    old = ability.name
    apply_edits(ability, edits)
    _check(game, ability)
    if ability.name != old:
        for card in game.all(GhostCard):
            card.rename_ability(old, ability.name)
    game.say(Kind.GHOST, f"Ghostly Ability edited: {ability.name}.", needs=GHOSTMASTER_ONLY)


@command("remove_ability")
def remove_ability(game: Game, ability: Ability) -> None:
    game.remove(ability)
    game.say(Kind.GHOST, f"Ghostly Ability removed: {ability.name}.", needs=GHOSTMASTER_ONLY)
