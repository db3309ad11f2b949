"""A whole map as data: what a form or a file makes, and a command lays out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaigns.engine.game import Game
from campaigns.models import Picture
from maps import entering, fitting
from maps.floor_plans import FloorPlan
from maps.models import Label, Lair, Placement
from rules import grids, walls
from rules.floors import floor_of
from rules.grids import LONGEST_SIDE, MapGrid, Shape
from rules.refusal import Refusal
from rules.walls import Door

USUAL_COLUMNS, USUAL_ROWS = 16, 14


@dataclass(frozen=True)
class MapScript:
    """Its parts mean what a `Chart`'s do. The floor plan is unsaved, and may be used elsewhere too."""

    columns: int
    rows: int
    metres: float = grids.METRES_A_SPACE
    walls: Sequence[str] = ()
    fog: Sequence[str] = ()
    floor_plan: Picture | None = None
    labels: Sequence[Label] = ()
    shape: Shape = Shape.HEX
    ruled: bool = True
    placement: Placement | None = None
    edges: Sequence[str] = ()
    doors: Sequence[Door] = ()
    fog_lifts: bool = False
    way_in: str = ""
    lairs: Sequence[Lair] = ()

    @property
    def grid(self) -> MapGrid:
        return MapGrid.of(self.shape, self.columns, self.rows)

    def under_fog(self) -> "MapScript":
        return replace(self, fog=self.grid.written(set(self.grid)))

    def contents(self, game: Game) -> dict[str, Any]:
        """For a `Chart`. The game keeps the picture."""
        grid, picture = self.grid, self.floor_plan
        if picture and picture not in game.appended:
            game.append(picture)
        parts = {name: tuple(part) if isinstance(part, list) else part for name, part in vars(self).items()}
        del parts["floor_plan"]
        return parts | {
            "shape": self.shape.value,
            "picture_id": picture.id if picture else None,
            "walls": grid.written(grids.marked(parts["walls"])),
            "fog": grid.written(grids.marked(parts["fog"])),
        }


def sketch(plan: FloorPlan | None, shape: Shape, columns: int | None, rows: int | None) -> MapScript:
    """A bare map, with whatever is not given taken from the plan."""
    if plan and plan.battlemap:
        return _from_vtt(plan)
    if not (plan and plan.picture):
        return MapScript(columns or USUAL_COLUMNS, rows or USUAL_ROWS, shape=shape)
    across, height_by_width = (
        columns or plan.across or USUAL_COLUMNS,
        plan.picture.height / plan.picture.width,
    )
    if not columns and plan.across and (side := round(across * max(height_by_width, 1))) > LONGEST_SIDE:
        raise Refusal(
            f"By its name, that plan is {side} squares a side, and the most is {LONGEST_SIDE}. Crop it."
        )
    grid, placement = fitting.fitted(shape, across, rows, height_by_width)
    return MapScript(grid.columns, grid.rows, floor_plan=plan.picture, shape=shape, placement=placement)


def _from_vtt(plan: FloorPlan) -> MapScript:
    assert plan.battlemap
    grid, traced, picture = plan.battlemap.grid, plan.battlemap.traced, plan.picture
    script = MapScript(
        grid.columns,
        grid.rows,
        shape=Shape.SQUARE,
        walls=grid.written(traced.solid),
        edges=walls.written(traced.edges, grid),
        doors=tuple(traced.doors),
        fog_lifts=True,
    )
    if picture and plan.across:
        size = plan.across, plan.across * picture.height / picture.width
        script = replace(script, floor_plan=picture, placement=fitting.placed(*plan.battlemap.corner, *size))
    script = replace(script, way_in=_beside_a_door(script))
    return script.under_fog() if script.edges or script.doors else script


def _beside_a_door(script: MapScript) -> str:
    """The usual way in may lie in solid rock, from which no door can be reached."""
    grid, usual = script.grid, entering.usual_way_in(script.grid)
    floor = floor_of(grid, tuple(script.walls), tuple(script.edges), tuple(script.doors))
    beside = {space for door in script.doors for edge in door.edges for space in edge.spaces if space in grid}
    if not beside or beside & floor.reach(usual, grid.columns * grid.rows).keys():
        return ""
    return str(min(sorted(beside), key=lambda each: grid.distance(usual, each)))
