"""Laying out a map, changing its grid or its floor plan, and putting it away."""

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Picture
from campaigns.web.forms import Edits, apply_edits
from encounters.fight import Fight
from encounters.models import Encounter
from maps import fitting, plans, scripts, upkeep
from maps.board import Board
from maps.floor_plans import FloorPlan
from maps.models import Chart, HexMap, Placement
from maps.scripts import MapScript
from rules import walls, words
from rules.grids import MapGrid, Shape
from rules.refusal import Refusal
from rules.walls import Door

# What a Universal VTT file leaves as it was, when it replaces a map's plan.
NOT_IN_VTT = ("metres", "ruled", "labels", "lairs")


@command("lay_out_map")
def lay_out_map(game: Game, encounter: Encounter, script: MapScript) -> HexMap:
    if encounter.state == Encounter.State.OVER:
        raise Refusal("That encounter is over.")
    if Board.of(Fight(game, encounter)):
        raise Refusal("This encounter already has a map.")
    chart = game.add(HexMap(encounter_id=encounter.id, **script.contents(game)))
    announce(game, chart, encounter.name)
    return chart


def announce(game: Game, chart: Chart, of: str) -> None:
    doors = f", with {words.count(len(chart.doors), 'door')}" if chart.doors else ""
    game.say(
        Kind.MAP, f"{of} gets a map, {chart.columns} spaces by {chart.rows}{doors}.", needs=GHOSTMASTER_ONLY
    )


@command("alter_map")
def alter_map(
    game: Game, chart: Chart, edits: Edits, plan: FloorPlan | None = None, blank: bool = False
) -> None:
    before = chart.grid, plans.lying(chart)
    apply_edits(chart, edits)
    if blank:
        chart.picture_id = chart.placement = None
    if plan and plan.battlemap:
        for name, value in scripts.sketch(plan, Shape.SQUARE, None, None).contents(game).items():
            if name not in NOT_IN_VTT and name not in edits.keys() & {"fog_lifts"}:
                setattr(chart, name, value)
        before = chart.grid, plans.lying(chart)
    elif chart.shape == Shape.HEX and (chart.edges or chart.doors):
        raise Refusal("This map’s walls and doors run between squares. Clear them before changing to hexes.")
    elif plan and plan.picture:
        game.append(plan.picture)
        chart.picture_id = plan.picture.id
        _hang(chart, edits, plan)
    elif chart.picture_id and chart.grid != before[0]:
        _hang(chart, edits, FloorPlan(Picture.objects.defer("data").get(id=chart.picture_id)))
    if "fog_lifts" in edits and chart.fog_lifts and chart.fog and not chart.has_walls:
        raise Refusal("With no walls, the Stars would see everything. Draw the walls first.")
    _settle(game, chart, *before)


def _hang(chart: Chart, edits: Edits, plan: FloorPlan) -> None:
    """A plan stays where it was lined up, unless its proportions, its name or the columns say otherwise."""
    assert plan.picture
    lying, height_by_width = chart.placement, plan.picture.height / plan.picture.width
    if lying and abs(lying.width * height_by_width - lying.height) < fitting.SLIVER:
        same_scale = (
            not edits.keys() & {"columns", "shape"} and abs((plan.across or lying.width) - lying.width) < 1
        )
        if same_scale or chart.edges or chart.doors:
            chart.placement = fitting.placed(
                lying.left, lying.top, lying.width, lying.width * height_by_width
            )
            return
    columns = None if plan.across and "columns" not in edits else chart.columns
    script = scripts.sketch(plan, Shape(chart.shape), columns, chart.rows if "rows" in edits else None)
    chart.columns, chart.rows, chart.placement = script.columns, script.rows, script.placement


@command("line_up_map")
def line_up_map(game: Game, chart: Chart, box: Placement, squares: int = 1) -> None:
    """Makes the grid the plan's own, from a box drawn round a block of its squares."""
    if not chart.picture_id:
        raise Refusal("This map has no floor plan to line up with.")
    before, (width, height) = (chart.grid, plans.lying(chart)), plans.pixels(chart.picture_id)
    grid, chart.placement = fitting.lined_up(before[1], height / width, box, squares)
    chart.shape, chart.columns, chart.rows = grid.SHAPE.value, grid.columns, grid.rows
    _settle(game, chart, *before)


def _settle(game: Game, chart: Chart, was: MapGrid, lay: Placement) -> None:
    """Makes all that is on the map fit the grid as it now is."""
    grid, fogged = chart.grid, chart.fogged
    if (
        fogged
        and chart.picture_id
        and (was.SHAPE != grid.SHAPE or plans.has_shifted(lay, plans.lying(chart)))
    ):
        # Or what was covered would slide out from under the fog.
        fogged = frozenset(grid)
        game.say(Kind.MAP, "The floor plan has shifted, so fog covers all of it.", needs=GHOSTMASTER_ONLY)
    elif fogged and chart.picture_id:
        fogged |= {each for each in grid if each not in was}
    chart.walls, chart.fog = grid.written(chart.walled), grid.written(fogged)
    chart.edges = walls.written(walls.marked(chart.edges), grid)
    kept = ((door, [edge for edge in door.edges if edge.is_on(grid)]) for door in chart.doors)
    chart.doors = tuple(Door.across(edges, door.state) for door, edges in kept if edges)
    size = f"{grid.columns} spaces by {grid.rows}, at {chart.metres:g} m a space"
    game.say(Kind.MAP, f"The map is now {size}.", needs=GHOSTMASTER_ONLY)
    if isinstance(chart, HexMap):
        upkeep.bring_back_the_stranded(Board.showing(game, chart))


@command("remove_map")
def remove_map(game: Game, chart: HexMap) -> None:
    upkeep.put_away(game, Board.showing(game, chart))
    game.say(Kind.MAP, "The map is put away.", needs=GHOSTMASTER_ONLY)
