from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters.commands.faces import Look
from ghosts.models import Ghost, GhostCard
from toolkit import private


@command("set_card_face")
def set_card_face(game: Game, card: GhostCard, look: Look, looks_like: str) -> None:
    look.put_on(game, card)
    card.looks_like = looks_like
    game.say(Kind.GHOST, f"Ghost card has a new look: {card.name}.", needs=GHOSTMASTER_ONLY)


@command("set_ghost_face")
def set_ghost_face(game: Game, ghost: Ghost, look: Look, looks_like: str) -> None:
    look.put_on(game, ghost)
    ghost.looks_like = private.for_players(looks_like)
    game.say(Kind.GHOST, ghost, " has a new look.", needs=GHOSTMASTER_ONLY)
