"""One line on each of the game's words, and on each Talent that a Star has."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from campaigns.members.seats import Seat
from characters import roster, talents

TEXT = Path(__file__).parent / "glossary.toml"


@dataclass(frozen=True)
class Term:
    name: str
    line: str
    # Other spellings that stand for it on a page.
    also: tuple[str, ...] = ()


@cache
def _the_games() -> list[Term]:
    rows = tomllib.loads(TEXT.read_text(encoding="utf-8"))["row"]
    return [Term(row["name"], row["line"], tuple(row.get("also", ()))) for row in rows]


def terms(seat: Seat) -> list[Term]:
    known = [talent for star in roster.stars(seat.table) for talent in star.talents]
    lines = talents.in_a_line(seat.campaign, known)
    return sorted(
        [*_the_games(), *(Term(name, line) for name, line in lines.items())],
        key=lambda term: term.name.casefold(),
    )
