"""Where to stand, on hexes or squares. With no map, everyone is within reach."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from campaigns.members.seats import Seat
from director.moves import Move, move
from encounters.fight import Fight
from encounters.models import Participant
from maps.board import Board, Piece
from maps.commands import doors, moving
from rules.floors import Floor, floor_of
from rules.grids import Space
from rules.walls import DoorState, Edge

# Lines of sight are slow to trace, so only the likeliest spaces are tried.
SPACES_TRIED = 24


@dataclass(frozen=True)
class Walker:
    board: Board
    piece: Piece
    start: Space

    @classmethod
    def of(cls, fight: Fight, place: Participant) -> Self | None:
        board = Board.of(fight)
        piece = board.piece(place) if board else None
        return cls(board, piece, piece.token.space) if board and piece and piece.token.space else None

    def sees(self, place: Participant) -> Space | None:
        """As the players do: a token in the fog is nowhere."""
        other = self.board.piece(place)
        return other.token.space if other and self.board.in_sight(other) else None

    def apart(self, here: Space, there: Space) -> int:
        return self.board.map.grid.distance(here, there)

    def has_a_view(self, here: Space, there: Space) -> bool:
        return here == there or not self.board.map.floor.is_walled_off(here, there)

    def to(self, space: Space) -> list[Move]:
        return [] if space == self.start else [move("Move", moving.move, self.piece.participant, space)]

    def _stops(self) -> dict[Space, int]:
        """A ghost passes through fog and walls, but stops where the players can see it if it can."""
        table, chart = self.board.fight.state.table, self.board.map
        if not self.piece.character.is_ghost:
            return {self.start: 0} | self.board.reach(self.piece, Seat(table))
        chair = next(each for each in table.members.values() if each.is_ghostmaster)
        stops = {self.start: 0} | self.board.reach(self.piece, Seat(table, chair))
        stops = {each: steps for each, steps in stops.items() if each not in chart.walled} or stops
        return {each: steps for each, steps in stops.items() if each not in chart.fogged} or stops

    def near(self, goal: Space, nearest: int, furthest: int) -> Space:
        """The least walk that leaves it so far off and in plain view, or else a start on the way there."""
        stops = self._stops()

        def amiss(space: Space) -> tuple[int, int, Space]:
            apart = self.apart(space, goal)
            return max(nearest - apart, apart - furthest, 0), stops[space], space

        likeliest = sorted(stops, key=amiss)[:SPACES_TRIED]
        if in_view := next((each for each in likeliest if self.has_a_view(each, goal)), None):
            return in_view
        if self.piece.character.is_ghost:
            return likeliest[0]
        left = self._steps_from(goal)
        on_the_way = sorted(stops.keys() & left.keys())
        return min(on_the_way, key=lambda each: (left[each], not self._door_beside(each)), default=self.start)

    def _door_beside(self, space: Space) -> Edge | None:
        shut = (door for door in self.board.map.doors if door.state == DoorState.CLOSED)
        return next((edge for door in shut for edge in door.edges if space in edge.spaces), None)

    def _with_doors_open(self) -> Floor:
        chart = self.board.map
        swung = (
            replace(each, state=DoorState.OPEN) if each.state == DoorState.CLOSED else each
            for each in chart.doors
        )
        return floor_of(chart.grid, chart.walls, chart.edges, tuple(swung))

    def _steps_from(self, goal: Space) -> dict[Space, int]:
        chart = self.board.map
        return self._with_doors_open().reach(goal, chart.grid.columns * chart.grid.rows, chart.fogged)

    def open_the_door(self, at: Space, goal: Space) -> Iterable[Move]:
        """One that they stand beside, if they cannot see past it."""
        if (edge := self._door_beside(at)) and not self.has_a_view(at, goal):
            yield move("Open the door", doors.use_door, self.board.map, edge, True)
