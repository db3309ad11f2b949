"""A grid with whatever stands in the way on it, and where that lets someone walk."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules import grids, walls
from rules.grids import MapGrid, Rows, Shape, Space
from rules.walls import Door, DoorState, Edge


@dataclass(frozen=True, eq=False)
class Floor:
    grid: MapGrid
    # Spaces that are wall throughout.
    solid: frozenset[Space] = frozenset()
    # Between squares: what stops feet, and what stops eyes. A window is the one and not the other.
    shut: frozenset[Edge] = frozenset()
    opaque: frozenset[Edge] = frozenset()
    _exits: dict[Space, list[Space]] = field(default_factory=dict, init=False, repr=False)

    def exits(self, space: Space) -> list[Space]:
        """The spaces that share a side with this one, and can be walked into."""
        if space not in self._exits:
            self._exits[space] = [
                each
                for each in self.grid.neighbours(space)
                if each in self.grid
                and each not in self.solid
                and not self._is_diagonal(space, each)
                and not (self.shut and Edge.between(space, each) in self.shut)
            ]
        return self._exits[space]

    def _is_diagonal(self, one: Space, other: Space) -> bool:
        return self.grid.SHAPE == Shape.SQUARE and one.column != other.column and one.row != other.row

    def steps(self, space: Space, barred: Collection[Space] = ()) -> list[Space]:
        """A diagonal step needs one of the two ways round its corner to be clear."""
        near = [each for each in self.exits(space) if each not in barred]
        if self.grid.SHAPE == Shape.HEX:
            return near
        column, row = space
        return near + [
            far
            for each in near
            for far in self.exits(each)
            if far.column != column and far.row != row and far not in barred
        ]

    def reach(
        self, start: Space, steps: int, barred: Collection[Space] = (), until: Space | None = None
    ) -> dict[Space, int]:
        """Every space within so many steps, with the steps that it takes."""
        found, edge = {start: 0}, {start}
        for taken in range(1, steps + 1):
            if not edge or until in found:
                break
            edge = {step for each in edge for step in self.steps(each, barred) if step not in found}
            found |= dict.fromkeys(edge, taken)
        return found

    def route(self, start: Space, end: Space, barred: Collection[Space] = ()) -> list[Space]:
        """The straightest of the shortest ways, with both its ends. Empty if there is no way."""
        found = self.reach(start, self.grid.columns * self.grid.rows, barred, until=end)
        if end not in found:
            return []
        way = [end]
        while (left := found[way[-1]]) > 1:
            before = (each for each in self.steps(way[-1], barred) if found.get(each) == left - 1)
            way.append(min(before, key=lambda each: (self.grid.drift(each, start, end), each)))
        return list(dict.fromkeys([start, *reversed(way)]))

    def is_walled_off(self, here: Space, there: Space) -> bool:
        """Whether the straight line between two spaces runs through a wall. Grazing one does not count."""
        grid, front = self.grid, {here}
        clear = replace(self, solid=self.solid - {there}, shut=self.opaque)
        line = {here}
        for left in reversed(range(grid.distance(here, there))):
            onward = {step for each in line for step in grid.neighbours(each)}
            drift = {
                each: grid.drift(each, here, there) for each in onward if grid.distance(each, there) == left
            }
            line = {each for each in drift if drift[each] == min(drift.values())}
            front = line.intersection(step for each in front for step in clear.steps(each))
        return not front


@lru_cache(maxsize=16)
def floor_of(grid: MapGrid, solid: Rows = (), edges: Rows = (), doors: tuple[Door, ...] = ()) -> Floor:
    if grid.SHAPE == Shape.HEX:
        return Floor(grid, grids.marked(solid))
    marks = walls.marked(edges)
    shut_doors = [edge for door in doors if door.state != DoorState.OPEN for edge in door.edges]
    opaque = frozenset([*(edge for edge, mark in marks.items() if mark == walls.WALL), *shut_doors])
    return Floor(grid, grids.marked(solid), opaque.union(marks), opaque)
