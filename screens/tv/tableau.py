"""A ghost, those who are firing at it and their streams, laid out on a sheet of 1000 by 560."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from screens.tv.room import Actor, Room

# Left and right in turn, from the floor up. A seventh Star is left out of the picture.
_PLACES = ((110, 450), (890, 450), (80, 275), (920, 275), (130, 100), (870, 100))
_CENTRE, _HOVERING, _SINKS_A_STEP = 500, 180, 14
_NOZZLE = 105
_KINKS = 22


@dataclass(frozen=True)
class Buster:
    who: Actor
    x: int
    y: int
    aim: int
    hits: bool
    # As SVG points: the stream, and the two forks that flicker round it.
    stream: str
    forks: tuple[str, str]


@dataclass(frozen=True)
class Tableau:
    ghost: Actor
    y: int
    crew: list[Buster]
    over_a_trap: bool


def tableau(room: Room, ghost: UUID, streams: Mapping[UUID, bool], step: int | None = None) -> Tableau:
    """`streams` says whose hit. A held ghost has a `step`, and sinks with it toward the trap."""
    y = _HOVERING + _SINKS_A_STEP * (step or 0)
    known = [(room.actor(each), hits) for each, hits in streams.items() if each in room.characters]
    crew = [_buster(who, hits, place, y) for (who, hits), place in zip(known, _PLACES, strict=False)]
    return Tableau(room.actor(ghost), y, crew, step is not None)


def _buster(who: Actor, hits: bool, place: tuple[int, int], ghost_y: int) -> Buster:
    start, target = complex(*place), complex(_CENTRE, ghost_y)
    if not hits:
        # Wide by the same margin for everyone: over its head from the floor, and under it from above.
        wide = 0.55j if (start.real < _CENTRE) != (start.imag > ghost_y) else -0.55j
        target = start + (target - start) * (1 + wide) * 1.25
    heading = (target - start) / abs(target - start)
    nozzle = start + heading * _NOZZLE

    def line(swing: int, waves: float) -> str:
        along = [kink / _KINKS for kink in range(_KINKS + 1)]
        sway = [swing * math.sin(each * waves * math.tau) * min(1, each * 4) for each in along]
        points = (nozzle + (target - nozzle) * a + heading * 1j * s for a, s in zip(along, sway, strict=True))
        return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)

    aim = round(math.degrees(math.atan2(heading.imag, heading.real)))
    return Buster(who, *place, aim, hits, line(11, 2), (line(26, 6.3), line(-28, 4.7)))
