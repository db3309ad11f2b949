"""Turning solid, and sharing Power between Moves and Muscles."""

from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.wording import GHOSTMASTER_ONLY
from encounters.fight import fight_of
from encounters.haunting.using import check_at_large, spend_action
from ghosts.models import Ghost
from rules.abilities import Does, ways_to_share
from rules.refusal import Refusal


@command("materialize")
def materialize(game: Game, ghost: Ghost, moves: int, freely: bool = False) -> None:
    """Turning solid is an action. Sharing anew is not, but happens once a round."""
    check_at_large(ghost)
    shares = next((way for way in ways_to_share(ghost.power) if way[0] == moves), None)
    if shares is None:
        raise Refusal(f"Moves and Muscles need at least 1 each, out of Power {ghost.power}.")
    fight = fight_of(game, ghost.id)
    place = fight.place_of(ghost.id) if fight else None
    if not (ghost.shares or ghost.materialized):
        ability = ghost.ability_that(Does.MATERIALIZE)
        if ability is None or (ghost.is_demon and not ghost.power_for(ability)):
            raise Refusal(f"{ghost.name} cannot materialize{' until it has fed' if ability else ''}.")
        game.say(Kind.ABILITY, ghost, " turns solid.")
        spend_action(game, ghost, freely)
    elif place and place.shared and not freely:
        raise Refusal("It has already shared out its Power this round.")
    ghost.shares = shares
    if place:
        place.shared = True
    game.say(Kind.ABILITY, ghost, f" has Moves {shares[0]} and Muscles {shares[1]}.", needs=GHOSTMASTER_ONLY)


@command("dematerialize")
def dematerialize(game: Game, ghost: Ghost) -> None:
    if ghost.materialized or not ghost.shares:
        raise Refusal(f"{ghost.name} is {'solid for good' if ghost.materialized else 'not solid'}.")
    ghost.shares = ()
    game.say(Kind.ABILITY, ghost, " is no longer solid.")
