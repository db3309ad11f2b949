"""A turn is a few moves in one entry: a walk, a word and an action stand or fall together."""

from collections.abc import Callable, Sequence

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from characters.models import Character
from director.moves import Move, move

# Whether the app is playing this character.
Plays = Callable[[Character], bool]


@command("take_a_turn")
def take_a_turn(game: Game, moves: Sequence[Move]) -> None:
    for each in moves:
        each.command.within(game, **each.arguments)


def leading_up_to(action: Move, *first: Move) -> Move:
    return move(action.label, take_a_turn, (*first, action)) if first else action
