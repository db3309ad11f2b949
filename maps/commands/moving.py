"""Moving tokens by the rules, and by the Ghostmaster's say-so."""

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY, secret
from encounters.fight import Fight
from encounters.models import Participant
from maps.board import Board, Piece
from rules import hexes, words
from rules.hexes import Facing, Hex
from rules.refusal import Refusal


def _find(game: Game, participant: Participant) -> tuple[Board, Piece]:
    board = Board.of(Fight.around(game, participant))
    if not (board and (piece := board.piece(participant))):
        raise Refusal("They have no token on a map.")
    return board, piece


@command("move", players=True)
def move(game: Game, participant: Participant, to: Hex) -> None:
    game.check_controls(participant)
    board, piece = _find(game, participant)
    board.map.check_holds(to)
    steps = board.reach(piece, game.seat).get(to)
    if steps is None:
        ruling = " Use Place to put them there anyway." if game.member.is_ghostmaster else ""
        raise Refusal((board.hindrance(piece) or _obstacle(game, board, piece, to)) + ruling)
    piece.token.moved += steps
    _arrive(game, board, piece, to, f" {words.count(steps, 'hex', 'hexes')}")


def _obstacle(game: Game, board: Board, piece: Piece, to: Hex) -> str:
    if to in board.map.fogged and not game.member.is_ghostmaster:
        return f"{to} is in the fog. Ask the Ghostmaster what is there."
    if to in board.taken() or to == piece.token.hex:
        return f"{to} is taken."
    if to in board.map.walled and not piece.character.is_ghost:
        return f"{to} is a wall."
    left = words.count(board.steps_left(piece), "hex", "hexes")
    return f"{to} is out of reach: {piece.character.name} can move {left}."


@command("place")
def place(game: Game, participant: Participant, to: Hex) -> None:
    """Anywhere, at any time, and at no cost."""
    board, piece = _find(game, participant)
    board.map.check_holds(to)
    _arrive(game, board, piece, to, ", by ruling," if board.fight.encounter.running else "")


def _arrive(game: Game, board: Board, piece: Piece, to: Hex, how: str) -> None:
    token, character = piece.token, piece.character
    if token.hex and token.hex != to:
        token.facing = hexes.bearing(token.hex, to).value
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
    _, piece = _find(game, participant)
    piece.token.facing = facing.value
    game.say(Kind.MAP, piece.character, f" faces {facing}.", needs=GHOSTMASTER_ONLY)
