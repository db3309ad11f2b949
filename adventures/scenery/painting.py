"""Paints a backdrop in the light of an hour, with the pen that draws faces.

Its art may also use two things that a face does not:

    red b X Y WIDTH HEIGHT              a box
    @car:red X Y SCALE [COUNT STEP]     a prop, or a row of them. `@car*` adds its mirror image.
"""

import re
from dataclasses import dataclass
from functools import cache

from adventures.scenery.backdrops import Light, every, read_art
from faces.pen import INK, PAINTS, Pen, mix

_PROP = re.compile(r"@([a-z]+)(?::([a-z]+))?(\*?) (\S+) (\S+) (\S+)(?: (\d+) (\d+))?")
_BOX = re.compile(r" b (\S+) (\S+) (\S+) (\S+)$")
_SURFACES = {"stone": "#a9a7b4", "brick": "#b5523f", "moss": "#3f7d4e", "mint": "#9fdcc4", "sage": "#b5c48e"}
# These shine, so the dark does not dim them.
_LAMPS = {
    "bulb": "#ffe98a",
    "ember": "#ff8426",
    "ecto": "#8df05a",
    "neon": "#ff4fb8",
    "aqua": "#4fe3f0",
    "fog": "#d8ffd033",
    **{name: f"url(#{name})" for name in ("heavens", "halo", "ghostlight", "beam")},
}


@dataclass(frozen=True)
class Sky:
    zenith: str
    horizon: str
    orb: str
    # What everything unlit is washed with, and how deeply out of doors.
    wash: str
    depth: float
    lamps_lit: bool = True


_SKIES = {
    Light.DAWN: Sky("#6f86d6", "#ffd3a1", "#fff3c4", "#7a5a9c", 0.28),
    Light.DAY: Sky("#4aaef0", "#d9f4ff", "#ffe866", "#fff1cf", 0.08, lamps_lit=False),
    Light.DUSK: Sky("#3a2275", "#ff8a4d", "#ffd05a", "#4a1a58", 0.42),
    Light.NIGHT: Sky("#090b2a", "#33508c", "#f4f6d8", "#12123f", 0.6),
}
_DEPTH_INDOORS = 0.8


@cache
def _props() -> dict[str, str]:
    return read_art("props")


def _paints(sky: Sky, outdoors: bool) -> dict[str, str]:
    depth = sky.depth * (1 if outdoors else _DEPTH_INDOORS)
    washed = {name: mix(paint[:7], sky.wash, depth) for name, paint in (PAINTS | _SURFACES).items()}
    return {
        **washed,
        **_LAMPS,
        "ink": INK,
        "orb": sky.orb,
        "lit": "#ffd75e" if sky.lamps_lit else "#bfe6fa",
        "star": "#ffffff" if sky.depth > 0.4 else "none",
        "puff": f"{mix(sky.horizon, '#ffffff', 0.9 - sky.depth)}aa",
        "far": mix(mix(sky.zenith, sky.horizon, 0.5), INK, 0.4),
    }


def _drawn(pen: Pen, art: str, main: str = "") -> str:
    return "".join(_line(pen, line, main) for line in art.splitlines())


def _line(pen: Pen, line: str, main: str) -> str:
    prop = _PROP.fullmatch(line)
    if prop is None:
        return pen.draw(_BOX.sub(r" M\1 \2h\3v\4h-\3z", re.sub("^main", main, line)))
    name, paint, mirrored, x, y, scale, count, step = prop.groups()
    places = [
        f"{flip}translate({float(x) + n * int(step or 0):g} {y})scale({scale})"
        for n in range(int(count or 1))
        for flip in ("", "scale(-1 1)")[: 1 + bool(mirrored)]
    ]
    return "".join(
        f'<g transform="{place}">{_drawn(pen, _props()[name], paint or main)}</g>' for place in places
    )


def _fade(kind: str, name: str, colour: str, start: float, end: float) -> str:
    way = ' x2="0" y2="1"' if kind == "linear" else ""
    return (
        f'<{kind}Gradient id="{name}"{way}><stop stop-color="{colour}" stop-opacity="{start:g}"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="{end:g}"/></{kind}Gradient>'
    )


@cache
def svg(name: str, light: Light) -> str:
    backdrop, sky = every()[name], _SKIES[light]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-400 0 800 450" width="1600" height="900">'
        f'<linearGradient id="heavens" x2="0" y2="1"><stop stop-color="{sky.zenith}"/>'
        f'<stop offset=".7" stop-color="{sky.horizon}"/></linearGradient>'
        f"{_fade('radial', 'halo', _LAMPS['bulb'], 0.15 + sky.depth * 0.7, 0)}"
        f"{_fade('radial', 'ghostlight', _LAMPS['ecto'], 0.55, 0)}"
        f"{_fade('linear', 'beam', _LAMPS['bulb'], sky.depth * 0.6, 0.02)}"
        f'<radialGradient id="corners" r=".75"><stop offset=".5" stop-color="{INK}" stop-opacity="0"/>'
        f'<stop offset="1" stop-color="{INK}" stop-opacity="{0.2 + sky.depth:g}"/></radialGradient>'
        f'<g fill="none" stroke="{INK}" stroke-width="3.5" stroke-linecap="round" stroke-linejoin="round">'
        f"{_drawn(Pen(_paints(sky, backdrop.outdoors)), backdrop.art)}</g>"
        '<path d="M-400 0h800v450h-800z" fill="url(#corners)"/></svg>'
    )
