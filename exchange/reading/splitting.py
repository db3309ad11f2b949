"""Telling where one typed character ends and the next begins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .labels import SCORES, SINGLES, is_section
from .limits import MAX_NAME
from .scanning import ScannedLine


@dataclass
class Card:
    lines: list[ScannedLine] = field(default_factory=list)
    fields: set[str] = field(default_factory=set)
    after_rule: bool = False
    guessed: bool = False

    def extend(self, lines: Iterable[ScannedLine]) -> None:
        for line in lines:
            self.lines.append(line)
            self.fields.update(entry.field for entry in line.entries)

    @property
    def has_scores(self) -> bool:
        return not SCORES.isdisjoint(self.fields)


def looks_like_name(line: ScannedLine) -> bool:
    if is_section(line.text):
        return False
    if line.form == "heading":
        return bool(line.text)
    name = line.text.partition(",")[0]
    return line.form == "text" and 0 < len(name) <= MAX_NAME and ":" not in name and not is_sentence(line)


def is_sentence(line: ScannedLine) -> bool:
    return line.text.endswith((".", "!", "?", ":")) and len(line.text.partition(",")[0].split()) > 3


def split(lines: Iterable[ScannedLine]) -> Iterator[Card]:
    card = Card()
    for passage in _passages(lines):
        if _starts_anew(card, passage):
            yield card
            card = passage
        else:
            card.extend(passage.lines)
    if card.has_scores or "name" in card.fields:
        yield card


def _starts_anew(card: Card, passage: Card) -> bool:
    if "name" in passage.fields and ("name" in card.fields or (card.has_scores and passage.has_scores)):
        return True
    if not (card.has_scores and passage.has_scores):
        return False
    ghost_after_person = "power" in passage.fields and "muscles" in card.fields
    repeats = card.fields & passage.fields & SINGLES
    return passage.after_rule or ghost_after_person or bool(repeats) or _opens_like_a_card(passage)


def _opens_like_a_card(passage: Card) -> bool:
    """A name alone on its line, with a Trait right below it."""
    name, *below = passage.lines[:2]
    return not name.entries and any(entry.field in SCORES for line in below for entry in line.entries)


def _passages(lines: Iterable[ScannedLine]) -> Iterator[Card]:
    """Cut wherever a character might begin: at a rule, at a name, and before a Trait is repeated."""
    passage = Card()
    for line in lines:
        fields = {entry.field for entry in line.entries}
        if _opens_passage(passage, line, fields):
            yield passage
            passage = Card(after_rule=line.form == "rule")
        elif fields & passage.fields & SCORES and (name_at := _last_name(passage)):
            rest = Card(guessed=True)
            rest.extend(passage.lines[name_at:])
            del passage.lines[name_at:]
            yield passage
            passage = rest
        passage.extend([line])
    yield passage


def _opens_passage(passage: Card, line: ScannedLine, fields: set[str]) -> bool:
    if not passage.fields and (passage.after_rule or line.form == "rule"):
        # Still among titles, or at the underlining of a name.
        return False
    if line.form == "rule" or "name" in fields:
        return True
    after_gap = bool(passage.lines) and passage.lines[-1].form == "blank"
    return looks_like_name(line) and (after_gap or line.form == "heading" or bool(fields & SCORES))


def _last_name(passage: Card) -> int | None:
    for position in range(len(passage.lines) - 1, 0, -1):
        line = passage.lines[position]
        if any(entry.field in SCORES for entry in line.entries):
            break
        if looks_like_name(line) and not line.entries:
            return position
    return None
