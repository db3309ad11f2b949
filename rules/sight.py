"""What can be seen from a space: those whose centres are in line of sight, and the walls around them.

Light is followed row by row as beams, each a range of slopes. So the work grows with the walls that
the light meets, and not with those behind them or with the open floor between.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, copysign, floor, inf

from rules.floors import Floor
from rules.grids import Point, Space, spaces_in

Beam = tuple[float, float]
# The ends of a piece of wall, the leftmost first. None is wider than a space.
Stub = tuple[int, int, int, int]
WIDEST_STUB = 2
ROUNDING = 1e-9


@dataclass(frozen=True)
class _Obstacles:
    # By the row whose middle is just above them, from left to right.
    bands: dict[int, list[Stub]]
    # The solid spaces beside each open one. They are seen when it is.
    faces: dict[Space, list[Space]]


@lru_cache(maxsize=8)
def _obstacles(ground: Floor) -> _Obstacles:
    grid, bands, faces = ground.grid, defaultdict(list), defaultdict(list)
    _, first = grid.centre(Space(0, 0))
    for ends in (*grid.border(ground.solid), *(edge.ends for edge in ground.opaque)):
        (x, y), (far_x, far_y) = sorted(ends)
        # An upright side crosses the middle of its row, so half of it is in each band.
        middle = (y + far_y) // 2
        for top, bottom in ((y, middle), (middle, far_y)) if x == far_x else ((y, far_y),):
            bands[(min(top, bottom) - first) // grid.PITCH].append((x, top, far_x, bottom))
    sides_only = Floor(grid, shut=ground.opaque)
    for wall in ground.solid:
        for beside in sides_only.steps(wall):
            faces[beside].append(wall)
    return _Obstacles({row: sorted(stubs) for row, stubs in bands.items()}, dict(faces))


@lru_cache(maxsize=32)
def seen_from(ground: Floor, space: Space) -> frozenset[Space]:
    if space in ground.solid:
        return frozenset([space])
    obstacles, seen = _obstacles(ground), set(_along_the_row(ground, space))
    for way in (-1, 1):
        for lit in _away_from_the_row(ground, obstacles, space, way):
            seen.update(lit)
    return frozenset(seen.union(*(obstacles.faces[each] for each in obstacles.faces.keys() & seen)))


def _along_the_row(ground: Floor, space: Space) -> Iterator[Space]:
    yield space
    row = spaces_in(space.row)[: ground.grid.columns]
    for onward, behind in ((row[space.column + 1 :], 0), (row[: space.column][::-1], 1)):
        for each in onward:
            if each in ground.solid or (True, each.row, each.column + behind) in ground.opaque:
                break
            yield each


def _away_from_the_row(
    ground: Floor, obstacles: _Obstacles, space: Space, way: int
) -> Iterator[tuple[Space, ...]]:
    grid, beams = ground.grid, [(-inf, inf)]
    eye = grid.centre(space)
    for row in range(space.row + way, grid.rows if way > 0 else -1, way):
        far = abs(row - space.row) * grid.PITCH
        if stubs := obstacles.bands.get(row - (way > 0)):
            beams = [part for beam in beams for part in _past(beam, stubs, eye, far - grid.PITCH, far)]
        if not beams:
            return
        first, spaces = grid.centre(Space(0, row))[0] - eye[0], spaces_in(row)
        for low, high in beams:
            left = ceil(max((low * far - first) / 2 - ROUNDING, 0))
            right = floor(min((high * far - first) / 2 + ROUNDING, grid.columns - 1))
            yield spaces[left : max(right + 1, 0)]


def _past(beam: Beam, stubs: list[Stub], eye: Point, near: int, far: int) -> Iterator[Beam]:
    """What is left of a beam beyond one band. A beam of no width is none, so joints let nothing through."""
    (low, high), (x, y) = beam, eye
    if near:
        left, right = x + min(low * near, low * far), x + max(high * near, high * far)
        stubs = stubs[bisect_left(stubs, (left - WIDEST_STUB,)) : bisect_right(stubs, (right + 1,))]
    shadows = (sorted((_slope(x1 - x, y1 - y), _slope(x2 - x, y2 - y))) for x1, y1, x2, y2 in stubs)
    for start, end in sorted(shadows):
        if start >= high:
            break
        if start > low:
            yield low, start
        low = max(low, end)
    if low < high:
        yield low, high


def _slope(across: int, down: int) -> float:
    return across / abs(down) if down else copysign(inf, across)
