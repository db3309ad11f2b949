"""Turns lines of art into SVG. The canvas runs from -100 to 100 across, and from 0 to 200 down.

A line is a paint and a shape. The shape is path data, or `o X Y RADIUS [HEIGHT]` for an oval. The paint is:

    red      filled, with a bold outline      red~     the same, and shaded down one side
    red/     filled, with a fine outline      red!     filled, with no outline
    red:3    a stroke 3 wide                  line     a bold stroke of ink

`skin-` and `skin+` are darker and lighter than `skin`. A final `*` adds the shape's mirror image.
"""

import re
from collections.abc import Mapping
from itertools import count

INK = "#1b1526"
PAINTS = {
    "ink": INK,
    "white": "#ffffff",
    "cream": "#fff1cf",
    "silver": "#c9d0dc",
    "slate": "#6b7690",
    "night": "#3b3452",
    "navy": "#34509c",
    "blue": "#3d7df0",
    "sky": "#86d8ff",
    "teal": "#1fc2b5",
    "green": "#43b04a",
    "slime": "#8df05a",
    "yellow": "#ffe03d",
    "gold": "#ffc22e",
    "orange": "#ff8426",
    "red": "#ee3b3b",
    "berry": "#b8325a",
    "maw": "#4a1030",
    "pink": "#ff86b4",
    "blush": "#ff5a6e55",
    "magenta": "#ff3da5",
    "purple": "#8348d8",
    "tan": "#e6ac5e",
    "brown": "#96603a",
}
_SHADOW = "#3a1460"
_LINE = re.compile(r"([a-z]+)([-+]?)([~/!]|:[\d.]+|)(\*?) (.+)")


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(mine + (theirs - mine) * share) for mine, theirs in pairs).hex()


def _outline(shape: str) -> str:
    if not shape.startswith("o "):
        return f'path d="{shape}"'
    x, y, *radii = shape.split()[1:]
    return f'ellipse cx="{x}" cy="{y}" rx="{radii[0]}" ry="{radii[-1]}"'


class Pen:
    """Draws one picture."""

    def __init__(self, paints: Mapping[str, str]) -> None:
        self._paints = {**PAINTS, **paints, "line": "none"}
        self._clips = count()

    def draw(self, art: str) -> str:
        return "".join(map(self._line, art.splitlines()))

    def _line(self, line: str) -> str:
        parsed = _LINE.fullmatch(line)
        if parsed is None:
            raise ValueError(f"This is not a line of art: {line}")
        paint, tone, manner, mirrored, shape = parsed.groups()
        colour = self._paints[paint]
        if tone:
            colour = mix(colour, _SHADOW, 0.25) if tone == "-" else mix(colour, PAINTS["white"], 0.45)
        drawn = self._shape(_outline(shape), colour, manner)
        return f'{drawn}<g transform="scale(-1 1)">{drawn}</g>' if mirrored else drawn

    def _shape(self, shape: str, colour: str, manner: str) -> str:
        match manner:
            case "":
                return f'<{shape} fill="{colour}"/>'
            case "/":
                return f'<{shape} fill="{colour}" stroke="{INK}" stroke-width="2.8"/>'
            case "!":
                return f'<{shape} fill="{colour}" stroke="none"/>'
            case "~":
                # The lit side is the same shape, nudged toward the light and clipped to the first.
                n = next(self._clips)
                return (
                    f'<clipPath id="c{n}"><{shape} id="s{n}"/></clipPath>'
                    f'<g clip-path="url(#c{n})" stroke="none">'
                    f'<use href="#s{n}" fill="{mix(colour, _SHADOW, 0.2)}"/>'
                    f'<use href="#s{n}" x="-8" y="-5" fill="{colour}"/></g><use href="#s{n}"/>'
                )
        return f'<{shape} stroke="{colour}" stroke-width="{manner[1:]}"/>'


def sticker(drawing: str, tilt: int) -> str:
    """The die-cut border is the drawing itself, twice more, with much fatter outlines."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-104 -4 208 208" width="208" height="208">'
        f'<defs><g id="a" transform="rotate({tilt} 0 110)">{drawing}</g></defs>'
        '<g fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">'
        '<use href="#a" stroke="#8a8496" stroke-width="19"/><use href="#a" stroke="#fff" stroke-width="17"/>'
        f'<use href="#a" stroke="{INK}" stroke-width="4.5"/></g></svg>'
    )
