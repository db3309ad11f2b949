"""The map's answers to an encounter's questions."""

from campaigns.engine.game import Game
from campaigns.engine.table import State
from encounters.fight import Fight
from encounters.ground import Distance, Ground
from encounters.models import Participant
from maps.board import Board


class MappedGround(Ground):
    def distance(self, state: State, here: Participant, there: Participant) -> Distance | None:
        board = Board.of(Fight.around(state, here))
        if not (board and (near := board.piece(here)) and (far := board.piece(there))):
            return None
        if isinstance(state, Game):
            state.read(board.map, near.token, far.token)
        # A figure in metres would tell a player where in the fog their target stands.
        if near.character.is_star and not board.in_sight(far):
            return None
        if not (near.token.space and far.token.space):
            return None
        apart = board.map.grid.distance(near.token.space, far.token.space)
        return Distance(apart, round(apart * board.map.metres, 2))

    def in_front(self, state: State, participant: Participant) -> list[Participant] | None:
        board = Board.of(Fight.around(state, participant))
        if not (board and (piece := board.piece(participant)) and (here := piece.token.space)):
            return None
        return [
            other.participant
            for other in board.pieces()
            if other != piece
            and (there := other.token.space)
            and board.map.grid.is_in_front(here, board.facing(piece), there)
            and not board.map.floor.is_walled_off(here, there)
        ]
