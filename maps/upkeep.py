"""After every command, each map catches up with its encounter."""

from campaigns.engine.game import Game
from characters.models import Character
from encounters.fight import Fight
from encounters.models import Encounter, Participant
from maps.board import Board
from maps.models import HexMap, Token
from rules import hexes
from rules.hexes import Hex


def keep_up(game: Game) -> None:
    for hex_map in game.all(HexMap):
        board = Board.showing(game, hex_map)
        if board.fight.encounter.state == Encounter.State.OVER:
            put_away(game, board)
        else:
            _match_the_order(game, board)
            _grant_moves(board)


def put_away(game: Game, board: Board) -> None:
    for row in (*board.tokens(), board.map):
        game.remove(row)


def _match_the_order(game: Game, board: Board) -> None:
    present = {each.id: each for each in board.fight.everyone()}
    for token in board.tokens():
        if present.pop(token.participant_id, None) is None:
            game.remove(token)
    for participant in present.values():
        at = way_in(board, board.fight.character(participant))
        game.add(Token(map_id=board.map.id, participant_id=participant.id, at=at))


def way_in(board: Board, character: Character) -> str:
    """People join the first Star, or enter on the left. Ghosts start right of the middle."""
    grid = board.map.grid
    place = board.fight.place_of(character.id)
    lurks = character.is_ghost and not (place and _expected(board, place))
    # Where the players see someone enter must not depend on ghosts that they cannot see.
    others = [
        each
        for each in board.pieces()
        if lurks
        or not each.character.is_ghost
        or board.in_sight(each)
        or (character.is_ghost and _expected(board, each.participant))
    ]
    team = (each.token.hex for each in others if each.character.is_star)
    door = next(filter(None, team), Hex(1, grid.rows // 2))
    near = Hex(2 * grid.columns // 3, grid.rows // 2) if character.is_ghost else door
    taken = board.map.walled | {each.token.hex for each in others}
    free = [each for each in grid if each not in taken]
    return str(min(free, key=lambda each: hexes.distance(near, each), default=""))


def _expected(board: Board, participant: Participant) -> bool:
    return bool(participant.known) or board.fight.is_seen(participant)


def grant_a_move(game: Game, participant: Participant) -> None:
    """As their turn begins, since a drain or a standing order takes the action at once."""
    fight = Fight.around(game, participant)
    if (board := Board.of(fight)) and not fight.held_by(participant.character_id):
        _grant_moves(board, only=participant)


def _grant_moves(board: Board, only: Participant | None = None) -> None:
    """A move comes with the step, so whoever loses their action loses their move too."""
    encounter = board.fight.encounter
    for piece in filter(None, [board.piece(only)]) if only else board.pieces():
        if piece.participant.may_act and piece.token.round != encounter.round:
            piece.token.round, piece.token.moved = encounter.round, 0
