"""A map as layers of plain data. Each layer is a fragment, so a move sends the tokens and not the ground."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypedDict
from uuid import UUID

from campaigns.members.seats import Seat
from characters.models import Character
from characters.panels import name_of, portrait_of, shows_upload
from encounters.fight import Fight
from live.regions import Fragment, Regions
from maps import marks, plans, svg
from maps.board import Board, Piece
from maps.models import Chart
from rules import hexes
from rules.hexes import Facing, Hex, Point

# A page has room for this many maps: two, for a team that has split up.
SLOTS = ("map", "second-map")
# How far each further token on one hex is set off from the one beneath.
FAN = 9
# What tells apart those who may share a face: Ghost B, Lint #2, Bystander 3.
_LETTERED = re.compile(r" #?([A-Z]?\d{1,2}|[A-Z])$")


@dataclass(frozen=True)
class OnTheMap:
    """Someone on a map. `id` is what the commands that move them go by."""

    id: UUID
    character: Character
    at: Hex
    hidden: bool = False
    up: bool = False
    facing: Facing | None = None


class TokenName(TypedDict):
    id: UUID
    name: str
    initials: str
    kind: str
    at: str


class TokenShown(TokenName):
    portrait: str
    drawn: bool
    letter: str
    x: int
    y: int
    up: bool
    hidden: bool
    facing: int | None


class Mover(TokenName):
    left: int
    reach: str
    free: bool
    is_ghostmaster: bool


def regions(seat: Seat, fights: Iterable[Fight]) -> Regions:
    boards = filter(None, map(Board.of, fights))
    found: dict[str, list[Fragment]] = {}
    for slot in SLOTS:
        board = next(boards, None)
        found[slot] = _layers(seat, board) if board else []
        found[f"{slot}-movers"] = []
        if board and (movers := _movers(seat, board)):
            found[slot].insert(2, _layer("reach", board.map, movers=movers))
            found[f"{slot}-movers"].append(_layer("movers", board.map, movers=movers))
    return found


def _layer(name: str, chart: Chart, /, **context: object) -> Fragment:
    context["view_box"] = svg.view_box(chart.grid)
    return Fragment(f"{name}-{chart.id.hex}", f"maps/{name}.html", context)


def _layers(seat: Seat, board: Board) -> list[Fragment]:
    def build() -> list[Fragment]:
        name = board.fight.encounter.name
        return _lasting(seat, board.map, name, _figures(seat, board), _streams(seat, board))

    return [*seat.table.from_rows(("map", board.map.id, seat.audience), build), _pings(seat, board.map)]


def drawn(
    seat: Seat, chart: Chart, name: str, figures: Iterable[OnTheMap], streams: Iterable[dict[str, Point]] = ()
) -> list[Fragment]:
    """The ground and whoever stands on it. The caller leaves out those whom the seat may not see."""
    return [*_lasting(seat, chart, name, figures, streams), _pings(seat, chart)]


def _pings(seat: Seat, chart: Chart) -> Fragment:
    """These fade by the clock, so they cannot be kept with the table."""
    point = seat.address("ping", chart.id) if seat.member else ""
    return _layer("pings", chart, pings=marks.pings(seat, chart), point=point)


def _lasting(
    seat: Seat, chart: Chart, name: str, figures: Iterable[OnTheMap], streams: Iterable[dict[str, Point]]
) -> list[Fragment]:
    write = seat.address("write-label", chart.id) if seat.is_ghostmaster else ""
    walls = chart.walled if seat.is_ghostmaster else chart.walled - chart.fogged
    return [
        _floor(seat, chart, name),
        _layer("terrain", chart, walls=svg.path(walls), fog=svg.path(chart.fogged)),
        _layer("labels", chart, labels=marks.labels(seat, chart), write=write),
        _layer("tokens", chart, tokens=list(_tokens(seat, figures)), streams=list(streams)),
    ]


def _floor(seat: Seat, chart: Chart, name: str) -> Fragment:
    grid = chart.grid
    width, height = svg.scaled(grid.extent)
    return _layer(
        "floor",
        chart,
        id=chart.id,
        name=name,
        metres=f"{chart.metres:g}",
        width=width,
        height=height,
        outline=svg.floor(grid),
        picture=plans.address(seat, chart),
        columns=[(hexes.column_name(at), svg.scaled(Hex(at, 0).centre)[0]) for at in range(grid.columns)],
        rows=[(at + 1, svg.scaled(Hex(0, at).centre)[1]) for at in range(grid.rows)],
        paint=seat.address("paint-map", chart.id) if seat.is_ghostmaster else "",
    )


def initials(name: str) -> str:
    parts = ["".join(filter(str.isalnum, part)) for part in name.removeprefix("The ").split()]
    first, *rest = [part for part in parts if part] or [name]
    return (first[0] + rest[-1][0]).upper() if rest else first[:2]


def _figures(seat: Seat, board: Board) -> Iterator[OnTheMap]:
    for piece in board.shown_to(seat):
        if at := piece.token.hex:
            up = piece.participant.may_act and board.fight.encounter.running
            facing = Facing(piece.token.facing) if seat.is_ghostmaster and piece.character.is_ghost else None
            yield OnTheMap(piece.participant.id, piece.character, at, not board.in_sight(piece), up, facing)


def _tokens(seat: Seat, figures: Iterable[OnTheMap]) -> Iterator[TokenShown]:
    beneath: Counter[Hex] = Counter()
    for figure in figures:
        at = figure.at
        name, (x, y) = name_of(seat, figure.character), svg.scaled(at.centre)
        yield {
            "id": figure.id,
            "name": name,
            "initials": initials(name),
            "kind": figure.character.kind,
            "portrait": portrait_of(seat, figure.character),
            "drawn": not shows_upload(seat, figure.character),
            "letter": found[1] if (found := _LETTERED.search(name)) else "",
            "at": str(at),
            "x": x + FAN * (beneath[at] % 3),
            "y": y - FAN * (beneath[at] % 3),
            "up": figure.up,
            "hidden": figure.hidden,
            "facing": figure.facing.degrees if figure.facing else None,
        }
        beneath[at] += 1


def _streams(seat: Seat, board: Board) -> Iterator[dict[str, Point]]:
    shown = board.shown_to(seat)
    places = {each.character.id: svg.scaled(each.token.hex.centre) for each in shown if each.token.hex}
    for piece in shown:
        if (hold := piece.participant.hold) and (ghost := places.get(piece.character.id)):
            yield from ({"from": places[each], "to": ghost} for each in hold.holders if each in places)


def _movers(seat: Seat, board: Board) -> list[Mover]:
    """The tokens that this seat may move. No player is ever sent a ghost's reach."""
    return [
        _mover(seat, board, each) for each in board.shown_to(seat) if each.participant.controlled_by(seat)
    ]


def _mover(seat: Seat, board: Board, piece: Piece) -> Mover:
    name, by_the_rules = name_of(seat, piece.character), board.fight.encounter.running and piece.token.at
    return {
        "id": piece.participant.id,
        "name": name,
        "initials": initials(name),
        "kind": piece.character.kind,
        "at": piece.token.at,
        "left": board.steps_left(piece),
        "reach": svg.path(board.reach(piece, seat)),
        "free": seat.is_ghostmaster and not by_the_rules,
        "is_ghostmaster": seat.is_ghostmaster,
    }
