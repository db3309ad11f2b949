"""A map as a fenced block: settings, a line for each wall or door, and a chart of characters."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from exchange.adventures import map_edges
from exchange.adventures.album import PLACED
from exchange.adventures.outline import NumberedLine, Section
from exchange.reading.errors import quote
from exchange.reading.text import even
from maps import fitting, scripts, vtt
from maps.commands.marking import MOST_LABELS
from maps.floor_plans import FloorPlan
from maps.forms import LONGEST_LABEL
from maps.models import MOST_LAIRS, Chart, Label, Lair
from maps.scripts import MapScript
from rules.grids import LONGEST_SIDE, METRES_A_SPACE, SHORTEST_SIDE, MapGrid, Shape, Space
from rules.refusal import Refusal

# By whether a space is a wall, and whether it is under fog.
MARKS = {(False, False): ".", (True, False): "#", (False, True): "?", (True, True): "%"}
_KEY = "Use . for open ground, # for a wall, ? for fog and % for a wall under fog."
SETTINGS = ("grid", "lines", "metres", "plan", "plan at", "fog", "way in")
LISTS = ("label", "secret", "ghost", *map_edges.LABELS)
SHAPES = {"squares": Shape.SQUARE, "square": Shape.SQUARE, "hex": Shape.HEX, "hexes": Shape.HEX}
LINES = {"drawn": True, "hidden": False}
FOG = {"lifts itself": True, "lifts": True, "stays": False}
LONGEST_NAME = 200
_Meaning = TypeVar("_Meaning")


def read(chart: Sequence[NumberedLine], plan: Callable[[NumberedLine], FloorPlan | None]) -> MapScript:
    fence, *lines = chart
    rows: list[str] = []
    listed: list[tuple[str, NumberedLine]] = []
    settings: dict[str, NumberedLine] = {}
    for line in lines:
        label, value = NumberedLine(line.number, line.text.strip()).labelled
        label, given = label.replace("meters", "metres"), NumberedLine(line.number, value)
        if label in SETTINGS:
            settings[label] = given
        elif label in LISTS:
            listed.append((label, given))
        elif label:
            known = ", ".join(each.capitalize() for each in (*SETTINGS, *LISTS))
            raise line.refusal(f"a map takes {known}, but not {quote(label)}.")
        elif line.text.strip():
            rows.append(_row(line, rows))
    script = _ground(fence, rows, settings, plan(settings["plan"]) if "plan" in settings else None)
    script = replace(
        map_edges.read(script, [each for each in listed if each[0] in map_edges.LABELS]),
        metres=_metres(settings["metres"]) if "metres" in settings else float(METRES_A_SPACE),
        ruled=_one_of(settings.get("lines"), LINES, True),
        fog_lifts=_one_of(settings.get("fog"), FOG, script.shape == Shape.SQUARE),
        way_in=str(_placed(settings["way in"], script.grid)[0]) if "way in" in settings else script.way_in,
    )
    labels = [_label(given, kind == "secret", script.grid) for kind, given in listed if kind in LISTS[:2]]
    ghosts = [given for kind, given in listed if kind == "ghost"]
    if len(labels) > MOST_LABELS or len(ghosts) > MOST_LAIRS:
        raise fence.refusal(f"a map has at most {MOST_LABELS} labels and {MOST_LAIRS} ghosts.")
    labels = list({each.at: each for each in labels}.values())
    return replace(script, labels=tuple(labels), lairs=_lairs(ghosts, script.grid))


def take_a_named_one(part: Section) -> list[NumberedLine]:
    """Universal VTT needs no block. The line that names it, or places it as a picture, leaves the text."""
    for at, line in enumerate(part.lines):
        text = line.text.strip().strip("% ")
        label, value = line.saying(text).labelled
        placed = PLACED.fullmatch(value if label in ("plan", "map") else text)
        name = placed[2] if placed else value if label in ("plan", "map") else ""
        if name.strip("<>").lower().endswith(vtt.ENDINGS):
            del part.lines[at]
            return [line, line.saying(f"Plan: {name}")]
    return []


def _ground(
    fence: NumberedLine, rows: list[str], settings: Mapping[str, NumberedLine], plan: FloorPlan | None
) -> MapScript:
    """Rows of characters give the size. A plan that knows its own size needs none."""
    whole = plan is not None and (plan.battlemap is not None or (plan.across is not None and not rows))
    shape = _one_of(settings.get("grid"), SHAPES, Shape.SQUARE if whole else Shape.HEX)
    size = len(rows[0]) if rows else 0, len(rows)
    if whole:
        try:
            script = scripts.sketch(plan, shape, None, None)
        except Refusal as refusal:
            raise settings["plan"].refusal(str(refusal)) from None
        if script.shape != shape:
            raise settings["grid"].refusal("a Universal VTT map has squares.")
        if rows and size != (script.columns, script.rows):
            sizes = f"{script.columns} by {script.rows}, and the rows here are {size[0]} by {size[1]}"
            raise fence.refusal(f"the plan is {sizes}.")
    elif not rows and "plan" in settings:
        why = "does not say how many squares it has, as Office_22x16.jpg does" if plan else "is not here"
        raise settings["plan"].refusal(f"{quote(settings['plan'].text)} {why}, and the map has no rows.")
    elif not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in size):
        sides = f"{SHORTEST_SIDE} to {LONGEST_SIDE} spaces a side"
        raise fence.refusal(f"a map is {sides}, and this is {size[0]} by {size[1]}.")
    else:
        script = scripts.sketch(plan, shape, *size)
        # Files that say nothing of their grid have always had the plan stretched to it.
        script = script if "grid" in settings else replace(script, placement=None)
    if "plan at" in settings and script.floor_plan:
        left, top, width = _plan_at(settings["plan at"])
        height = width * script.floor_plan.height / script.floor_plan.width
        script = replace(script, placement=fitting.placed(left, top, width, height))

    def marked(marks: str) -> tuple[str, ...]:
        return script.grid.written({at for at in script.grid if rows[at.row][at.column] in marks})

    return replace(script, walls=marked("#%"), fog=marked("?%")) if rows else script


def _one_of(given: NumberedLine | None, meanings: Mapping[str, _Meaning], otherwise: _Meaning) -> _Meaning:
    if given is None:
        return otherwise
    if (word := " ".join(given.text.lower().split()).rstrip(".")) not in meanings:
        first, *_, last = meanings
        raise given.refusal(f"{quote(given.text)} should be “{first}” or “{last}”.")
    return meanings[word]


def _metres(given: NumberedLine) -> float:
    try:
        metres = float(given.text.replace(",", ".").removesuffix("m"))
    except ValueError:
        metres = 0
    if not 0.1 <= metres <= 1000:
        raise given.refusal("the metres a space must be a number from 0.1 to 1000.")
    return metres


def _plan_at(given: NumberedLine) -> tuple[float, float, float]:
    figure = r"(-?\d{1,3}(?:\.\d{1,20})?)"
    found = re.fullmatch(rf"{figure}[, ]+{figure}[, ]+{figure}(?: wide)?", even(given.text))
    if not found or not 0.001 <= float(found[3]) <= 2 * LONGEST_SIDE:
        raise given.refusal("give the plan’s left, top and width in spaces, such as “-0.5, 0, 22 wide”.")
    return float(found[1]), float(found[2]), float(found[3])


def _row(line: NumberedLine, above: Sequence[str]) -> str:
    row = "".join(even(line.text).replace("…", "...").split())
    if odd := next((mark for mark in row if mark not in MARKS.values()), ""):
        raise line.refusal(f"{quote(odd)} means nothing on a map. {_KEY}")
    if above and len(row) != len(above[0]):
        raise line.refusal(f"this row has {len(row)} spaces, and the first has {len(above[0])}.")
    return row


def _placed(given: NumberedLine, grid: MapGrid) -> tuple[Space, str]:
    name, _, words = given.text.partition(" ")
    try:
        at = Space.named(name.rstrip(",:."))
    except Refusal:
        raise given.refusal("this begins with its space, such as “C7 The cellar door”.") from None
    if at not in grid:
        raise given.refusal(f"{at} is off the map.")
    return at, words.strip()


def _label(given: NumberedLine, secret: bool, grid: MapGrid) -> Label:
    at, words = _placed(given, grid)
    if not 0 < len(words) <= LONGEST_LABEL:
        raise given.refusal(f"a label has 1 to {LONGEST_LABEL} characters after its space.")
    return Label(str(at), words, secret)


def _lairs(lines: Sequence[NumberedLine], grid: MapGrid) -> tuple[Lair, ...]:
    lairs: list[Lair] = []
    for given in lines:
        at, words = _placed(given, grid)
        if not 0 < len(name := words.removeprefix("[[").removesuffix("]]")) <= LONGEST_NAME:
            raise given.refusal("give the space and then the ghost, such as “C7 The Drip”.")
        lairs.append(Lair(str(at), name, 1 + sum(each.ghost == name for each in lairs)))
    return tuple(lairs)


def write(chart: Chart, plan: str) -> Iterator[str]:
    grid, lying, is_square = chart.grid, chart.placement, chart.shape == Shape.SQUARE
    settings = {
        "Grid": "squares" * is_square,
        "Lines": "" if chart.ruled else "hidden",
        "Metres": str(float(chart.metres)).removesuffix(".0"),
        "Plan": plan,
        "Plan at": f"{lying.left:g}, {lying.top:g}, {lying.width:g} wide" if plan and lying else "",
        "Fog": "lifts itself" if chart.fog_lifts else "stays" * is_square,
        "Way in": chart.way_in if chart.way_in and Space.named(chart.way_in) in grid else "",
    }
    yield "```map"
    yield from (f"{label}: {value}" for label, value in settings.items() if value)
    for label in (each for each in chart.labels if Space.named(each.at) in grid):
        yield f"{'Secret' if label.secret else 'Label'}: {label.at} {label.words}"
    yield from (f"Ghost: {each.at} {each.ghost}" for each in chart.lairs if Space.named(each.at) in grid)
    yield from map_edges.write(chart)
    walled, fogged = chart.walled, chart.fogged
    for row in range(chart.rows):
        across = (Space(column, row) for column in range(chart.columns))
        yield " " * (row % 2 and not is_square) + " ".join(MARKS[at in walled, at in fogged] for at in across)
    yield "```"
