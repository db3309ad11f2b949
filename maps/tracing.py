"""Moves walls that were drawn freehand onto the lines between squares.

Each square has an anchor, at first its centre, and an edge is walled if a wall crosses the line between
the anchors on its two sides. So a walk from square to square is always one that the drawing allows, and
a room that was closed stays closed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import product
from math import dist, floor
from typing import NamedTuple

from rules.floors import Floor
from rules.grids import MapGrid, Space
from rules.walls import SIDES, WALL, WINDOW, Door, Edge

# In squares from the map's top left corner.
Spot = tuple[float, float]
# Anchors are a hair off centre, so that a wall drawn through the centres has each of them on one side.
ANCHOR = (0.5001, 0.50037)
LARGEST_PILLAR = 16


class Drawn(Enum):
    """Where several cross one edge, the first of these prevails."""

    DOOR, WINDOW, WALL, OBJECT = range(4)


class Stroke(NamedTuple):
    start: Spot
    end: Spot
    kind: Drawn


@dataclass(frozen=True)
class Traced:
    edges: dict[Edge, str]
    doors: list[Door]
    solid: set[Space]


def trace(grid: MapGrid, strokes: Iterable[Stroke]) -> Traced:
    tracing = _Tracing(grid, strokes)
    tracing.open_narrow_passages()
    tracing.keep_narrow_openings()
    solid = tracing.fill_pillars()
    doors, edges = defaultdict(list), {}
    for edge, stroke in tracing.crossed.items():
        if stroke.kind == Drawn.DOOR:
            doors[stroke].append(edge)
        else:
            edges[edge] = WINDOW if stroke.kind == Drawn.WINDOW else WALL
    return Traced(edges, [Door.across(each) for each in sorted(map(sorted, doors.values()))], solid)


class _Tracing:
    def __init__(self, grid: MapGrid, strokes: Iterable[Stroke]) -> None:
        self.grid, self.openings = grid, []
        self.anchors: dict[Space, Spot] = {}
        self.touching: dict[Space, list[Stroke]] = defaultdict(list)
        for stroke in strokes:
            for space in self._spaces_under(stroke):
                self.touching[space].append(stroke)
            if stroke.kind in (Drawn.DOOR, Drawn.WINDOW):
                self.openings.append(stroke)
        self.crossed: dict[Edge, Stroke] = {}
        for edge in {Edge.of(space, side) for space in grid for side in SIDES}:
            self._survey(edge)

    def _spaces_under(self, stroke: Stroke) -> Iterator[Space]:
        """On the map, or just off it."""
        (x, y), (far_x, far_y) = sorted(stroke[:2])
        for column in range(max(floor(x), -1), min(floor(far_x), self.grid.columns) + 1):
            ends = [y, far_y]
            if far_x > x:
                slope = (far_y - y) / (far_x - x)
                ends = [y + slope * (min(max(at, x), far_x) - x) for at in (column, column + 1)]
            for row in range(max(floor(min(ends)), -1), min(floor(max(ends)), self.grid.rows) + 1):
                yield Space(column, row)

    def _anchor(self, space: Space) -> Spot:
        return self.anchors.get(space) or (space.column + ANCHOR[0], space.row + ANCHOR[1])

    def _crossing(self, start: Spot, end: Spot) -> Iterator[Stroke]:
        columns, rows = ({floor(start[axis]), floor(end[axis])} for axis in (0, 1))
        for column, row in product(columns, rows):
            for stroke in self.touching.get(Space(column, row), ()):
                if _parts(start, end, stroke[:2]) and _parts(stroke.start, stroke.end, (start, end)):
                    yield stroke

    def _survey(self, edge: Edge) -> None:
        self.crossed.pop(edge, None)
        if found := list(self._crossing(*map(self._anchor, edge.spaces))):
            self.crossed[edge] = min(found, key=lambda stroke: stroke.kind.value)

    def _floor(self) -> Floor:
        return Floor(self.grid, shut=frozenset(self.crossed))

    def open_narrow_passages(self) -> None:
        """One that runs on the slant may hold squares that meet only at corners. It is given one between."""
        ground = self._floor()
        for here, way in product(self.grid, (-1, 1)):
            there = Space(here.column + way, here.row + 1)
            if there not in self.grid or there in ground.steps(here):
                continue
            ends = self._anchor(here), self._anchor(there)
            if any(self._crossing(*ends)):
                continue
            corner = (max(here.column, there.column) + 0.02 * way, there.row - 0.02)
            between = Space(there.column, here.row)
            if between not in self.anchors and not any(any(self._crossing(end, corner)) for end in ends):
                self.anchors[between] = corner
                for side in SIDES:
                    self._survey(Edge.of(between, side))

    def keep_narrow_openings(self) -> None:
        """A door that falls between two anchors' lines takes the place of the nearest piece of wall."""
        placed = set(self.crossed.values())
        for stroke in self.openings:
            (x, y), (far_x, far_y) = stroke[:2]
            middle = ((x + far_x) / 2, (y + far_y) / 2)
            under = Space(floor(middle[0]), floor(middle[1]))
            around = {Edge.of(each, side) for each in self.grid.neighbours(under) for side in SIDES}
            near = [edge for edge in sorted(around) if edge.is_on(self.grid) and _away(edge, middle) < 0.8]
            walled = [edge for edge in near if self._kind(edge) in (Drawn.WALL, Drawn.OBJECT)]
            if stroke not in placed and (free := walled or [each for each in near if not self._kind(each)]):
                upright = abs(far_y - y) > abs(far_x - x)
                self.crossed[min(free, key=lambda e: (e.upright != upright, _away(e, middle)))] = stroke

    def _kind(self, edge: Edge) -> Drawn | None:
        return self.crossed[edge].kind if edge in self.crossed else None

    def fill_pillars(self) -> set[Space]:
        """Nobody can see into what an object encloses, so it would stay a hole in the fog for ever."""
        ground, solid = self._floor(), set[Space]()
        beside = {space for edge in self.crossed if self._kind(edge) == Drawn.OBJECT for space in edge.spaces}
        unvisited = {space for space in beside if space in self.grid}
        while unvisited:
            pocket = ground.reach(unvisited.pop(), self.grid.columns * self.grid.rows).keys()
            unvisited -= pocket
            kinds = {self._kind(Edge.of(space, side)) for space in pocket for side in SIDES}
            if len(pocket) <= LARGEST_PILLAR and kinds <= {Drawn.OBJECT, None}:
                solid.update(pocket)
        if len(solid) == self.grid.columns * self.grid.rows:
            return set()
        self.crossed = {edge: each for edge, each in self.crossed.items() if solid.isdisjoint(edge.spaces)}
        return solid


def _away(edge: Edge, spot: Spot) -> float:
    x, y = edge.middle
    return dist((x / 2, y / 2), spot)


def _parts(start: Spot, end: Spot, spots: Sequence[Spot]) -> bool:
    """Whether the line through `start` and `end` has one of the two spots on each side."""
    one, other = (
        (end[0] - start[0]) * (y - start[1]) > (end[1] - start[1]) * (x - start[0]) for x, y in spots
    )
    return one != other
