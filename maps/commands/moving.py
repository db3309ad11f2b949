"""Moving tokens by the rules, and by the Ghostmaster's say-so."""

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY, secret
from encounters.fight import Fight
from encounters.models import Participant
from maps import fog
from maps.board import Board, Piece
from rules import words
from rules.grids import Facing, Space
from rules.refusal import Refusal


def _find(game: Game, participant: Participant) -> tuple[Board, Piece]:
    board = Board.of(Fight.around(game, participant))
    if not (board and (piece := board.piece(participant))):
        raise Refusal("They have no token on a map.")
    return board, piece


@command("move", players=True)
def move(game: Game, participant: Participant, to: Space) -> None:
    game.check_controls(participant)
    board, piece = _find(game, participant)
    board.map.check_holds(to)
    steps = board.reach(piece, game.seat).get(to)
    if steps is None:
        ruling = " Use Place to put them there anyway." if game.member.is_ghostmaster else ""
        raise Refusal((board.hindrance(piece) or _obstacle(game, board, piece, to)) + ruling)
    piece.token.moved += steps
    if piece.character.is_star and piece.token.space:
        fog.look_on_the_way(game, board.map, piece.token.space, to)
    _arrive(game, board, piece, to, f" {words.count(steps, 'space')}")


def _obstacle(game: Game, board: Board, piece: Piece, to: Space) -> str:
    if to in board.map.fogged and not game.member.is_ghostmaster:
        return fog.in_the_way(board.map, to)
    if to in board.taken() or to == piece.token.space:
        return f"{to} is taken."
    if to in board.map.walled and not piece.character.is_ghost:
        return f"{to} is a wall."
    floor, start = board.map.floor, piece.token.space
    barred = () if game.member.is_ghostmaster else board.map.fogged
    if start and not piece.character.is_ghost and not floor.route(start, to, barred):
        return f"There is no way through to {to}."
    left = words.count(board.steps_left(piece), "space")
    return f"{to} is out of reach: {piece.character.name} can move {left}."


@command("place")
def place(game: Game, participant: Participant, to: Space) -> None:
    """Anywhere, at any time, and at no cost."""
    board, piece = _find(game, participant)
    board.map.check_holds(to)
    _arrive(game, board, piece, to, ", by ruling," if board.fight.encounter.running else "")


def _arrive(game: Game, board: Board, piece: Piece, to: Space, how: str) -> None:
    token, character = piece.token, piece.character
    if token.space and token.space != to:
        token.facing = board.map.grid.bearing(token.space, to).value
    if character.is_ghost and not (token.at and board.fight.encounter.running):
        token.facing = ""
    token.at = str(to)
    # Decided now rather than by a key, so that revealing a ghost does not reveal where it has been.
    watched = board.fight.encounter.running and board.in_sight(piece)
    manner = secret("" if character.is_star else GHOSTMASTER_ONLY, how)
    game.say(Kind.MAP, character, " moves", manner, f" to {to}.", needs="" if watched else GHOSTMASTER_ONLY)


@command("lift")
def lift(game: Game, participant: Participant) -> None:
    _, piece = _find(game, participant)
    if not piece.token.at:
        raise Refusal("That token is already off the map.")
    piece.token.at = ""
    game.say(Kind.MAP, piece.character, " is off the map.", needs=GHOSTMASTER_ONLY)


@command("turn")
def turn(game: Game, participant: Participant, facing: Facing) -> None:
    board, piece = _find(game, participant)
    if facing not in board.map.grid.STEPS:
        raise Refusal(f"A hex has no side to the {facing}.")
    piece.token.facing = facing.value
    game.say(Kind.MAP, piece.character, f" faces {facing}.", needs=GHOSTMASTER_ONLY)
