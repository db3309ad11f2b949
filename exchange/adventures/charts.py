"""A map as a fenced chart of characters."""

from collections.abc import Callable, Iterator, Sequence

from adventures.scenes.script import MapScript
from campaigns.models import Picture
from exchange.adventures.outline import NumberedLine
from exchange.reading.errors import quote
from exchange.reading.text import even
from maps.commands.marking import MOST_LABELS
from maps.forms import LONGEST_LABEL, SHORTEST_SIDE
from maps.models import Chart, Label
from rules import hexes
from rules.hexes import Hex, HexGrid
from rules.refusal import Refusal

# By whether a hex is a wall, and whether it is under fog.
MARKS = {(False, False): ".", (True, False): "#", (False, True): "?", (True, True): "%"}
_KEY = "Use . for open ground, # for a wall, ? for fog and % for a wall under fog."


def read(chart: Sequence[NumberedLine], plan: Callable[[NumberedLine], Picture | None]) -> MapScript:
    fence, *lines = chart
    rows: list[str] = []
    labels: list[tuple[NumberedLine, bool]] = []
    metres, floor_plan = float(hexes.METRES_A_HEX), None
    for line in lines:
        label, value = NumberedLine(line.number, line.text.strip()).labelled
        given = NumberedLine(line.number, value)
        if label in ("metres", "meters"):
            metres = _metres(given)
        elif label == "plan":
            floor_plan = plan(given)
        elif label in ("label", "secret"):
            labels.append((given, label == "secret"))
        elif label:
            raise line.refusal(f"a map takes Metres, Plan, Label and Secret, but not {quote(label)}.")
        elif line.text.strip():
            rows.append(_row(line, rows))
    grid = HexGrid(len(rows[0]) if rows else 0, len(rows))
    if not all(SHORTEST_SIDE <= side <= hexes.LONGEST_SIDE for side in (grid.columns, grid.rows)):
        sides = f"{SHORTEST_SIDE} to {hexes.LONGEST_SIDE} hexes a side"
        raise fence.refusal(f"a map is {sides}, and this is {grid.columns} by {grid.rows}.")
    if len(labels) > MOST_LABELS:
        raise fence.refusal(f"a map has at most {MOST_LABELS} labels.")

    def marked(marks: str) -> tuple[str, ...]:
        return hexes.to_chart({at for at in grid if rows[at.row][at.column] in marks}, grid)

    placed = {each.at: each for each in (_label(*given, grid) for given in labels)}
    return MapScript(
        grid.columns, grid.rows, metres, marked("#%"), marked("?%"), floor_plan, tuple(placed.values())
    )


def _metres(given: NumberedLine) -> float:
    try:
        metres = float(given.text.replace(",", ".").removesuffix("m"))
    except ValueError:
        metres = 0
    if not 0.1 <= metres <= 1000:
        raise given.refusal("the metres a hex must be a number from 0.1 to 1000.")
    return metres


def _row(line: NumberedLine, above: Sequence[str]) -> str:
    row = "".join(even(line.text).replace("…", "...").split())
    if odd := next((mark for mark in row if mark not in MARKS.values()), ""):
        raise line.refusal(f"{quote(odd)} means nothing on a map. {_KEY}")
    if above and len(row) != len(above[0]):
        raise line.refusal(f"this row has {len(row)} hexes, and the first has {len(above[0])}.")
    return row


def _label(given: NumberedLine, secret: bool, grid: HexGrid) -> Label:
    name, _, words = given.text.partition(" ")
    try:
        at = Hex.named(name.rstrip(",:"))
    except Refusal:
        raise given.refusal("a label begins with its hex, such as “C7 The cellar door”.") from None
    if at not in grid:
        raise given.refusal(f"{at} is off the map.")
    if not 0 < len(words.strip()) <= LONGEST_LABEL:
        raise given.refusal(f"a label has 1 to {LONGEST_LABEL} characters after its hex.")
    return Label(str(at), words.strip(), secret)


def write(chart: Chart, plan: str) -> Iterator[str]:
    yield "```map"
    yield f"Metres: {str(float(chart.metres)).removesuffix('.0')}"
    if plan:
        yield f"Plan: {plan}"
    for label in chart.labels:
        yield f"{'Secret' if label.secret else 'Label'}: {label.at} {label.words}"
    for row in range(chart.rows):
        across = (Hex(column, row) for column in range(chart.columns))
        yield " " * (row % 2) + " ".join(MARKS[at in chart.walled, at in chart.fogged] for at in across)
    yield "```"
