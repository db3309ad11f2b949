"""Look-ups on one map, for pages and commands alike."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from campaigns.engine.table import State
from campaigns.members.seats import Seat
from characters import roster
from characters.models import Character
from encounters.fight import Fight
from encounters.models import Encounter, Participant
from ghosts.models import Ghost
from maps import entering
from maps.models import HexMap, Token
from rules import grids
from rules.floors import Floor, floor_of
from rules.grids import Facing, Rows, Space
from rules.pools import Trait, Use, best


@dataclass(frozen=True)
class Piece:
    """A token, with whom it stands for."""

    token: Token
    participant: Participant
    character: Character


@dataclass(frozen=True)
class Board:
    fight: Fight
    map: HexMap

    @classmethod
    def of(cls, fight: Fight) -> Self | None:
        found = (each for each in fight.state.all(HexMap) if each.encounter_id == fight.encounter.id)
        return next((cls(fight, each) for each in found), None)

    @classmethod
    def showing(cls, state: State, chart: HexMap) -> Self:
        return cls(Fight(state, state.get(Encounter, chart.encounter_id)), chart)

    def tokens(self) -> list[Token]:
        return self.fight.state.all(Token, map_id=self.map.id)

    def pieces(self) -> list[Piece]:
        return list(self.fight.state.once(("pieces", self.map.id), self._pieces))

    def _pieces(self) -> list[Piece]:
        tokens = {each.participant_id: each for each in self.tokens()}
        return [
            Piece(tokens[each.id], each, self.fight.character(each))
            for each in self.fight.in_play()
            if each.id in tokens
        ]

    def piece(self, participant: Participant) -> Piece | None:
        return next((each for each in self.pieces() if each.participant.id == participant.id), None)

    def in_sight(self, piece: Piece) -> bool:
        """Whether the players see this token. The team always knows where its own Stars are."""
        if not (piece.token.at and self.fight.is_seen(piece.participant)):
            return False
        return piece.character.is_star or piece.token.space not in self.map.fogged

    def shown_to(self, seat: Seat) -> list[Piece]:
        return self.pieces() if seat.is_ghostmaster else list(self._in_sight())

    def _in_sight(self) -> list[Piece]:
        return self.fight.state.once(
            ("in sight", self.map.id), lambda: [*filter(self.in_sight, self.pieces())]
        )

    def taken(self) -> set[Space | None]:
        """A hidden token takes up no room, or bumping into it would give it away."""
        taken = self.fight.state.once(
            ("taken", self.map.id), lambda: {each.token.space for each in self._in_sight()}
        )
        return set(taken)

    def speed(self, character: Character) -> int:
        dice = best(roster.pools_of(self.fight.state, character), use=Use.MOVEMENT).dice
        return dice + (grids.ZIP if isinstance(character, Ghost) and character.zips else 0)

    def hindrance(self, piece: Piece) -> str:
        """Why this token cannot move at all now, or nothing if it can."""
        encounter, name = self.fight.encounter, piece.character.name
        if not encounter.running:
            return "This encounter is not running."
        if not piece.token.at:
            return f"{name} is not on the map."
        if piece.participant.hold:
            return f"{name} is held in the streams."
        if piece.token.round != encounter.round or encounter.phase != Encounter.Phase.ACTING:
            return f"It is not {name}’s turn."
        if roster.is_disabled(self.fight.state, piece.character) and not piece.participant.may_act:
            return f"{name} is in no state to move."
        return f"{name} has no move left this round." if self._unspent(piece) < 1 else ""

    def _unspent(self, piece: Piece) -> int:
        return self.speed(piece.character) - piece.token.moved

    def steps_left(self, piece: Piece) -> int:
        return 0 if self.hindrance(piece) else self._unspent(piece)

    def _footing(self, piece: Piece) -> Floor:
        """A ghost goes through walls and doors, unless it has a body."""
        solid = Trait.MUSCLES in piece.character.scores(self.fight.state)
        return self.map.floor if solid else floor_of(self.map.grid)

    def reach(self, piece: Piece, seat: Seat) -> dict[Space, int]:
        """Where it can stop. Fog bars a player's way, so that their reach outlines nothing beneath it."""
        start, steps = piece.token.space, self.steps_left(piece)
        if start is None or not steps:
            return {}
        within = _within(self._footing(piece), start, steps, () if seat.is_ghostmaster else self.map.fog)
        taken = self.taken() | {start}
        return {each: cost for each, cost in within.items() if each not in taken}

    def stars(self) -> dict[Character, Space]:
        return {
            each.character: at
            for each in self.pieces()
            if each.character.is_star and (at := each.token.space)
        }

    def facing(self, piece: Piece) -> Facing:
        """Until it is turned, or play moves it, a ghost faces the team."""
        if piece.token.facing in self.map.grid.STEPS or not piece.token.space:
            return Facing(piece.token.facing or Facing.WEST)
        return entering.towards_the_team(self.map, piece.token.space, self.stars().values())


@lru_cache(maxsize=64)
def _within(floor: Floor, start: Space, steps: int, fog: Rows) -> dict[Space, int]:
    return floor.reach(start, steps, grids.marked(fog))
