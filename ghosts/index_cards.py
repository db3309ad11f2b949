"""A card's text, and how it is cut to fit 3×5 inches."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, repeat

from campaigns.members.seats import Seat
from characters import portraits
from faces.face import Sort
from ghosts.models import GhostCard
from rules import ghosts
from rules.abilities import Does, Terms

# The type is fixed-width, so these follow from the sizes in cards.css.
COLUMNS, LINES, NAME_COLUMNS = 62, 15, 44
# The room that a picture takes, at the right of the first card and under its scores.
PICTURE_COLUMNS, PICTURE_LINES = 15, 6


@dataclass(frozen=True)
class CardFace:
    """What is written on a card."""

    card: GhostCard
    toughness: str
    picture: str
    is_demon: bool
    warnings: list[str]
    entries: list[tuple[str, str]]

    @property
    def rank(self) -> str:
        return self.toughness + (
            f", class {self.card.get_ghost_class_display()}" if self.card.ghost_class else ""
        )


@dataclass(frozen=True)
class Side:
    """One printed card. A line is a label, which may be empty, and text."""

    heading: list[str]
    lines: list[tuple[str, str]]
    number: int
    of: int
    picture: str


def face_of(seat: Seat, card: GhostCard, known: Mapping[str, Terms]) -> CardFace:
    abilities = [known.get(name) or Terms(name) for name in card.abilities]
    is_demon = any(each.does == Does.SUCK_SOUL for each in abilities)
    named = [
        f"{each.name} {card.soul_scores.get(each.name, int(each.does == Does.SUCK_SOUL))}"
        if is_demon
        else each.name
        for each in abilities
    ]
    entries = {
        "Touch Result": card.get_touch_display() + ", materialized for good" * card.materialized,
        "Abilities": ", ".join(named) or "None",
        "Turns victims into": card.victim_form,
        "Slaves": ", ".join(card.slaves) if is_demon else "",
        "Looks like": card.looks_like,
        "Goal": card.goal,
        "Mannerisms": card.mannerisms,
        "Weakness": card.weakness,
        "Beyond reason": "It cannot be laid to rest" * card.beyond_reason,
        "History": card.history,
        "Notes": card.notes,
    }
    return CardFace(
        card,
        ghosts.TOUGHNESS[ghosts.toughness(card.power, seat.campaign.house_rules)],
        seat.address("card-picture", card.id, card.portrait_id)
        if card.portrait_id
        else portraits.address(Sort.GHOST, card.face_code),
        is_demon,
        ghosts.warnings(abilities, card.brains, card.cool, card.power, card.touch),
        [(label, text) for label, text in entries.items() if text],
    )


def _width(text: str) -> int:
    """Letters that a typewriter lacks come from a wider font, so they count double."""
    return sum(
        1 if letter < "\u0530" or unicodedata.category(letter) in ("Pi", "Pf") else 2 for letter in text
    )


def wrap(text: str, widths: Iterator[int]) -> Iterator[str]:
    """Takes one width for each line. No width may be less than the one before."""
    for paragraph in filter(str.strip, text.splitlines()):
        line, columns = "", next(widths)
        for word in re.findall(r"\S+\s*", " ".join(paragraph.split())):
            for piece in [word] if _width(word.rstrip()) <= columns else word:
                if _width(line + piece.rstrip()) > columns:
                    yield line.rstrip()
                    line, columns = "", next(widths)
                line += piece
        yield line.rstrip()


def sides(face: CardFace) -> list[Side]:
    card = face.card
    lines = [(f"Brains {card.brains}  Cool {card.cool}  Power {card.power}", f"  {face.rank}")]
    widths = chain(repeat(COLUMNS - PICTURE_COLUMNS, PICTURE_LINES if face.picture else 0), repeat(COLUMNS))
    for label, text in face.entries:
        first, *rest = wrap(f"{label}: {text}", widths)
        lines += [(f"{label}:", first.removeprefix(f"{label}:")), *(("", line) for line in rest)]
    heading = list(wrap(" ".join(card.name.split()), repeat(NAME_COLUMNS)))
    room = LINES + 1 - len(heading)
    parts = [lines[start : start + room] for start in range(0, len(lines), room)]
    return [
        Side(heading, part, number, len(parts), face.picture if number == 1 else "")
        for number, part in enumerate(parts, 1)
    ]
