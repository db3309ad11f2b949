"""Presses of the big button that stand for several commands."""

from typing import cast
from uuid import UUID

from adventures.case_files.commands import open_adventure
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from campaigns.models import Adventure
from encounters.haunting.fates import empty_trap
from exchange.adventures.shipped import add_shipped_adventure
from ghosts.commands.secrets import NAME, disclose, has_secrets, reveal_whole_card
from ghosts.models import Ghost
from rules.refusal import Refusal


def trapped(state: State) -> list[Ghost]:
    return [each for each in state.all(Ghost) if each.fate == Ghost.Fate.TRAPPED]


def recap_key(adventure: UUID) -> str:
    return f"recap:{adventure.hex}"


@command("take_ready_made")
def take_ready_made(game: Game, slug: str) -> Adventure:
    adventure = cast(Adventure, add_shipped_adventure.play(game, slug))
    open_adventure.play(game, adventure)
    return adventure


@command("reveal_the_catch")
def reveal_the_catch(game: Game) -> None:
    if not (unknown := [each for each in trapped(game) if has_secrets(game, each)]):
        raise Refusal("The players know all about what is in the traps.")
    for ghost in unknown:
        reveal_whole_card.play(game, ghost)


@command("name_ghost")
def name_ghost(game: Game, ghost: Ghost) -> None:
    """Only its name, since one that was dispelled may be back."""
    if game.is_revealed(ghost.name_key):
        raise Refusal("The players already know its name.")
    disclose(game, ghost, [NAME])


@command("empty_the_traps")
def empty_the_traps(game: Game) -> None:
    if not (caught := trapped(game)):
        raise Refusal("The traps are empty.")
    for ghost in caught:
        empty_trap.play(game, ghost)


@command("file_recap")
def file_recap(game: Game, adventure: Adventure) -> None:
    if adventure.state != Adventure.State.CLOSED or game.is_revealed(recap_key(adventure.id)):
        raise Refusal("That recap is not waiting to be filed.")
    game.reveal(recap_key(adventure.id))
    game.say(Kind.JOURNAL, f"The recap of {adventure.title} is in the case files.")
