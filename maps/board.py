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
from maps.models import HexMap, Token
from rules import hexes
from rules.hexes import Hex, HexGrid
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
    def showing(cls, state: State, hex_map: HexMap) -> Self:
        return cls(Fight(state, state.get(Encounter, hex_map.encounter_id)), hex_map)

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
        return piece.character.is_star or piece.token.hex not in self.map.fogged

    def shown_to(self, seat: Seat) -> list[Piece]:
        return self.pieces() if seat.is_ghostmaster else list(self._in_sight())

    def _in_sight(self) -> list[Piece]:
        return self.fight.state.once(
            ("in sight", self.map.id), lambda: [*filter(self.in_sight, self.pieces())]
        )

    def taken(self) -> set[Hex | None]:
        """A hidden token takes up no room, or bumping into it would give it away."""
        hexes_taken = self.fight.state.once(
            ("taken", self.map.id), lambda: {each.token.hex for each in self._in_sight()}
        )
        return set(hexes_taken)

    def speed(self, character: Character) -> int:
        dice = best(roster.pools_of(self.fight.state, character), use=Use.MOVEMENT).dice
        return dice + (hexes.ZIP if isinstance(character, Ghost) and character.zips else 0)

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

    def reach(self, piece: Piece, seat: Seat) -> dict[Hex, int]:
        """Where it can stop. Fog bars a player's way, so that their reach outlines nothing beneath it."""
        start, steps = piece.token.hex, self.steps_left(piece)
        if start is None or not steps:
            return {}
        solid = Trait.MUSCLES in piece.character.scores(self.fight.state)
        walls, fog = self.map.walls if solid else (), () if seat.is_ghostmaster else self.map.fog
        taken = self.taken() | {start}
        within = _within(self.map.grid, start, steps, walls, fog)
        return {each: cost for each, cost in within.items() if each not in taken}


@lru_cache(maxsize=64)
def _within(grid: HexGrid, start: Hex, steps: int, *barred: tuple[str, ...]) -> dict[Hex, int]:
    return grid.reach(start, steps, frozenset().union(*map(hexes.from_chart, barred)))
