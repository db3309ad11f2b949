"""Laying out a map, and painting its walls and fog."""

from collections.abc import Collection
from enum import StrEnum

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Picture
from campaigns.web.forms import Edits, apply_edits
from encounters.fight import Fight
from encounters.models import Encounter
from maps import upkeep
from maps.board import Board
from maps.models import Chart, HexMap
from rules import hexes, words
from rules.hexes import Hex
from rules.refusal import Refusal


class Brush(StrEnum):
    WALL = "wall"
    FLOOR = "floor"
    FOG = "fog"
    REVEAL = "reveal"


# The chart that each brush changes, whether it adds to it, and what the log says.
STROKES = {
    Brush.WALL: ("walls", True, "Walls go up on"),
    Brush.FLOOR: ("walls", False, "Walls come down on"),
    Brush.FOG: ("fog", True, "Fog covers"),
    Brush.REVEAL: ("fog", False, "Fog lifts from"),
}


@command("lay_out_map")
def lay_out_map(
    game: Game,
    encounter: Encounter,
    columns: int,
    rows: int,
    metres: float = hexes.METRES_A_HEX,
    picture: Picture | None = None,
    fogged: bool = False,
) -> HexMap:
    if encounter.state == Encounter.State.OVER:
        raise Refusal("That encounter is over.")
    if Board.of(Fight(game, encounter)):
        raise Refusal("This encounter already has a map.")
    hex_map = game.add(HexMap(encounter_id=encounter.id, columns=columns, rows=rows, metres=metres))
    unroll(game, hex_map, encounter.name, picture, fogged)
    return hex_map


def unroll(game: Game, chart: Chart, of: str, picture: Picture | None, fogged: bool) -> None:
    _hang(game, chart, picture)
    if fogged:
        chart.fog = hexes.to_chart(set(chart.grid), chart.grid)
    game.say(Kind.MAP, f"{of} gets a map, {chart.columns} hexes by {chart.rows}.", needs=GHOSTMASTER_ONLY)


def _hang(game: Game, hex_map: Chart, picture: Picture | None) -> None:
    if picture:
        game.append(picture)
        hex_map.picture_id = picture.id


@command("alter_map")
def alter_map(
    game: Game, hex_map: HexMap, edits: Edits, picture: Picture | None = None, blank: bool = False
) -> None:
    reshape(game, hex_map, edits, picture, blank)
    board = Board.showing(game, hex_map)
    stranded = [each for each in board.pieces() if each.token.hex and each.token.hex not in hex_map.grid]
    for piece in stranded:
        piece.token.at = upkeep.way_in(board, piece.character)


def reshape(game: Game, hex_map: Chart, edits: Edits, picture: Picture | None, blank: bool) -> None:
    before = hex_map.grid
    apply_edits(hex_map, edits)
    if blank:
        hex_map.picture_id = None
    _hang(game, hex_map, picture)

    grid, fogged = hex_map.grid, hex_map.fogged
    if fogged and hex_map.picture_id and grid != before:
        # The picture stretches with the grid, so what was covered would slide out from under the fog.
        fogged = frozenset(grid)
        game.say(Kind.MAP, "The floor plan has shifted, so fog covers all of it.", needs=GHOSTMASTER_ONLY)
    hex_map.walls, hex_map.fog = hexes.to_chart(hex_map.walled, grid), hexes.to_chart(fogged, grid)
    size = f"{grid.columns} hexes by {grid.rows}, at {hex_map.metres:g} m a hex"
    game.say(Kind.MAP, f"The map is now {size}.", needs=GHOSTMASTER_ONLY)


@command("remove_map")
def remove_map(game: Game, hex_map: HexMap) -> None:
    upkeep.put_away(game, Board.showing(game, hex_map))
    game.say(Kind.MAP, "The map is put away.", needs=GHOSTMASTER_ONLY)


@command("paint")
def paint(game: Game, hex_map: Chart, brush: Brush, area: Collection[Hex] | None = None) -> None:
    """With no area, paints the whole map."""
    chart, adds, news = STROKES[brush]
    grid, before = hex_map.grid, hexes.from_chart(getattr(hex_map, chart))
    stroke = {each for each in (grid if area is None else area) if each in grid}
    after = before | stroke if adds else before - stroke
    if after == before:
        raise Refusal("That changes nothing on the map.")
    setattr(hex_map, chart, hexes.to_chart(after, grid))
    game.say(Kind.MAP, f"{news} {words.count(len(after ^ before), 'hex', 'hexes')}.", needs=GHOSTMASTER_ONLY)
