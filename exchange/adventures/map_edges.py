"""The lines of a map block that put something between squares, such as `Wall: north of B2-I2, west of B2`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from exchange.adventures.outline import NumberedLine
from exchange.reading.errors import quote
from exchange.reading.text import even
from maps.models import Chart
from maps.scripts import MapScript
from rules import walls
from rules.grids import LONGEST_SIDE, Facing, MapGrid, Shape, Space
from rules.walls import MOST_DOORS, Door, DoorState, Edge

MARKS = {"wall": walls.WALL, "window": walls.WINDOW}
DOORS = {"door" if each == DoorState.CLOSED else f"{each} door": each for each in DoorState}
LABELS = (*MARKS, *DOORS)
STRETCHES_A_LINE = 6
_SPACE = r"([a-z]{1,2}[1-9]\d?)"
_STRETCH = re.compile(rf"(north|east|south|west) +(?:of +)?{_SPACE}(?: *(?:-|–|to) *{_SPACE})?\.?", re.ASCII)


def read(script: MapScript, lines: Sequence[tuple[str, NumberedLine]]) -> MapScript:
    """A later line takes the place of what an earlier one, or the plan, put there."""
    if not lines:
        return script
    if script.shape != Shape.SQUARE:
        raise lines[0][1].refusal("only squares have walls and doors between them. Add “Grid: squares”.")
    marks = dict(walls.marked(tuple(script.edges)))
    doors = {edge: door for door in script.doors for edge in door.edges}
    for label, given in lines:
        edges = {edge for part in re.split("[,;]", given.text) for edge in _edges(part, given, script.grid)}
        if label in MARKS:
            marks |= dict.fromkeys(edges, MARKS[label])
            for edge in edges:
                doors.pop(edge, None)
            continue
        # Naming one side of a wide door, to lock it, means all of it.
        edges.update(*(door.edges for door in {doors[edge] for edge in edges if edge in doors}))
        if len(edges) > LONGEST_SIDE:
            raise given.refusal(f"a door is at most {LONGEST_SIDE} squares wide.")
        doors |= dict.fromkeys(edges, Door.across(edges, DOORS[label]))
        marks |= dict.fromkeys(edges, ".")
    whole = [
        Door.across((edge for edge in door.edges if doors.get(edge) == door), door.state)
        for door in dict.fromkeys(doors.values())
    ]
    if len(whole) > MOST_DOORS:
        raise lines[-1][1].refusal(f"a map has at most {MOST_DOORS} doors.")
    return replace(script, edges=walls.written(marks, script.grid), doors=tuple(whole))


def _edges(part: str, given: NumberedLine, grid: MapGrid) -> list[Edge]:
    if not (found := _STRETCH.fullmatch(even(part).strip().lower())):
        raise given.refusal(
            f"{quote(part.strip())} should be a side, such as “east of C7” or “north of B2-I2”."
        )
    first, last = Space.named(found[2]), Space.named(found[3] or found[2])
    if stray := next((each for each in (first, last) if each not in grid), None):
        raise given.refusal(f"{stray} is off the map.")
    if first.column != last.column and first.row != last.row:
        raise given.refusal(f"{first} and {last} are in neither one row nor one column.")
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(first, last, strict=True))
    return [Edge.of(Space(*at), Facing(found[1])) for at in product(columns, rows)]


def write(chart: Chart) -> Iterator[str]:
    if chart.shape != Shape.SQUARE:
        return
    marks = walls.marked(chart.edges)
    for label, mark in MARKS.items():
        stretches = _stretches((edge for edge in marks if marks[edge] == mark), chart.grid)
        for start in range(0, len(stretches), STRETCHES_A_LINE):
            yield f"{label.capitalize()}: {', '.join(stretches[start : start + STRETCHES_A_LINE])}"
    names = {state: label.capitalize() for label, state in DOORS.items()}
    for door in chart.doors:
        if stretches := _stretches(door.edges, chart.grid):
            yield f"{names[door.state]}: {', '.join(stretches)}"


def _stretches(edges: Iterable[Edge], grid: MapGrid) -> list[str]:
    def stretch(first: Edge, last: Edge) -> str:
        side = first.spaces[1] in grid
        ends = dict.fromkeys(str(each.spaces[side]) for each in (first, last))
        return f"{first.seen_from(first.spaces[side])} of {'-'.join(ends)}"

    return [stretch(*run) for run in walls.runs(edge for edge in edges if edge.is_on(grid))]
