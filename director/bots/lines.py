"""What ghosts and hired Stars say, from the tables in content/lines.toml."""

import tomllib
from functools import cache
from pathlib import Path
from random import Random

FILE = Path(__file__).parents[1] / "content" / "lines.toml"


@cache
def tables() -> dict[str, list[str]]:
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


def nth(number: int, speaker: str, *names: str) -> str:
    """Each speaker goes through these tables in an order of their own, and so seldom repeats a line."""
    rows = [row for name in names for row in tables().get(name, ())]
    Random(speaker).shuffle(rows)
    return rows[number % len(rows)]
