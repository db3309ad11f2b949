"""The geometry of the statistics' charts. Templates draw it as SVG."""

from collections.abc import Sequence
from itertools import accumulate
from math import erfc, exp, pi, sqrt
from typing import TypedDict

from rules.dice import Outcome

MOST_STEPS = 150
BAR_HEIGHT = 100
FEWEST_TO_JUDGE = 30


class Segment(TypedDict):
    outcome: str
    count: int
    x: str
    width: str


def outcome_bar(counts: Sequence[int]) -> list[Segment]:
    """One segment for each outcome, in hundredths of the whole."""
    shares = [100 * count / (sum(counts) or 1) for count in counts]
    return [
        {"outcome": outcome.value, "count": count, "x": f"{end - share:.2f}%", "width": f"{share:.2f}%"}
        for outcome, count, share, end in zip(Outcome, counts, shares, accumulate(shares), strict=True)
    ]


def thinned(balances: Sequence[int]) -> list[int]:
    """At most MOST_STEPS of them, evenly spaced, with the first and the last."""
    if len(balances) <= MOST_STEPS:
        return list(balances)
    return [balances[step * (len(balances) - 1) // (MOST_STEPS - 1)] for step in range(MOST_STEPS)]


class FaceBar(TypedDict):
    face: str
    count: int
    share: float
    x: int
    y: float
    height: float


class FaceChart(TypedDict):
    dice: int
    fair: str
    fair_y: float
    luck: float | None
    bars: list[FaceBar]


def face_bars(counts: Sequence[int], last_face: str) -> FaceChart:
    dice = sum(counts)
    scale = BAR_HEIGHT / max(*counts, 1)
    faces = [*"12345", last_face]
    return {
        "dice": dice,
        "fair": f"{dice / 6:,.1f}",
        "fair_y": round(BAR_HEIGHT - scale * dice / 6, 1),
        "luck": chance_of_fair_dice(counts) if dice >= FEWEST_TO_JUDGE else None,
        "bars": [
            {
                "face": face,
                "count": count,
                "share": count / (dice or 1),
                "x": 50 * place + 25,
                "y": round(BAR_HEIGHT - scale * count, 1),
                "height": round(scale * count, 1),
            }
            for place, (face, count) in enumerate(zip(faces, counts, strict=True))
        ],
    }


def chance_of_fair_dice(counts: Sequence[int]) -> float:
    """How often fair dice fall at least this unevenly: Pearson's χ², with five degrees of freedom."""
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 for count in counts) / expected
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)
