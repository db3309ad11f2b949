"""Typed characters: the 3×5 card, the base game's stat block and forum posts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .abilities import Catalogue
from .drafts import Draft, DraftField
from .errors import quote
from .labels import LONG_TEXTS, SCORES, SHORT_TEXTS, is_section, kind_named
from .scanning import ScannedLine, scan
from .splitting import Card, is_sentence, looks_like_name, split

_CLASS = re.compile(r"(?:[,(–—-] ?| )(class) ([ivx]{1,4}|\d)\b\)?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\w[.!?](?!\S)")
_KIND = re.compile(r"\((\w{2,11})\)$|^(\w{2,11}): ")
_TANGLED = 4  # sentences around one card
_OTHER_LABEL = re.compile(r"\w[\w '’/-]{0,30}:(?: |$)")


@dataclass
class _Field:
    """A labelled field, and the lines that continue it."""

    entry: DraftField
    parts: list[str] = field(default_factory=list)
    gap: int = 0

    def append(self, line: ScannedLine) -> None:
        if self.parts:
            is_wrapped = self.entry.field in SHORT_TEXTS and line.form != "verbatim"
            self.parts.append(" " if is_wrapped else "\n" * (self.gap + 1))
        self.parts.append(line.text)
        self.gap = 0


def read_cards(text: str, catalogue: Catalogue) -> Iterator[Draft]:
    for card in split(scan(text)):
        yield _draft(card, catalogue)


def _draft(card: Card, catalogue: Catalogue) -> Draft:
    heading = None if "name" in card.fields else _heading(card)
    draft = Draft((heading or next(line for line in card.lines if line.entries)).place)
    if heading:
        _read_heading(draft, heading)
        if card.guessed or _rival_names(card, heading):
            draft.warn(heading.place, f"{quote(heading.text)} is taken to be the name. Check that it is.")
    lines = [replace(line, text="") if line is heading else line for line in card.lines]
    for found in _fields(lines, catalogue):
        entry = replace(found.entry, text="".join(found.parts))
        if entry.field == "aside" and draft.entries and draft.entries[-1].field == "secret_notes":
            entry = DraftField(
                "secret_notes", "", str(entry), entry.place
            )  # A “Weakness:” among the GM's notes.
        draft.add(entry)
    draft.amid_prose = any(map(is_sentence, card.lines))
    loose = (entry.text for entry in draft.entries if entry.field == "aside" and not entry.label)
    if sum(len(_SENTENCE_END.findall(text)) for text in loose) >= _TANGLED:
        draft.warn(draft.place, "much of this is not a card. If it is misread, paste just the card.")
    return draft


def _lead(card: Card) -> list[ScannedLine]:
    """The lines down to the first Trait, among which the name must be."""
    for position, line in enumerate(card.lines, 1):
        if any(entry.field in SCORES for entry in line.entries):
            return card.lines[:position]
    return card.lines


def _heading(card: Card) -> ScannedLine | None:
    """The line that gives a Class, or else the last to open a paragraph: those above are titles."""
    lead = _lead(card)
    openers = [
        line
        for before, line in zip([None, *lead], lead, strict=False)
        if line.text
        and not is_section(line.text)
        and (before is None or before.form in ("blank", "rule", "heading") or line.form == "heading")
    ]
    names = [line for line in openers if looks_like_name(line)]
    marked = [line for line in names if line.form == "heading" or _CLASS.search(line.text)]
    return (marked or names)[-1] if names else next(iter(openers), None)


def _rival_names(card: Card, heading: ScannedLine) -> bool:
    return any(line is not heading and looks_like_name(line) for line in _lead(card))


def _read_heading(draft: Draft, line: ScannedLine) -> None:
    """`Old Mabel, Class IV, cranky librarian`, or `Walter (Extra)`."""
    name = line.text.rstrip(" :-–—") if line.entries else line.text
    if ghost_class := _CLASS.search(name):
        name, remark = name[: ghost_class.start()].rstrip(" ,"), name[ghost_class.end() :].strip(" ,;:-–—")
        draft.add(DraftField("ghost_class", ghost_class[1], ghost_class[2], line.place))
        draft.add(DraftField("notes", "", remark, line.place))
    if (kind := _KIND.search(name)) and kind_named(word := kind[1] or kind[2]):
        name = name.replace(kind[0], "").strip()
        draft.add(DraftField("kind", "Kind", word, line.place))
    draft.add(DraftField("name", "Name", name, line.place))


def _fields(lines: list[ScannedLine], catalogue: Catalogue) -> list[_Field]:
    fields: list[_Field] = []
    current = None
    for line in lines:
        if line.form == "rule":
            current = None
        elif line.form == "blank" and current:
            current.gap += 1
        elif line.text or line.form == "verbatim":
            if not (current and _continues(current, line, catalogue)):
                fields.append(current := _Field(DraftField("aside", "", "", line.place)))
            current.append(line)
        for entry in line.entries:
            fields.append(current := _Field(entry, [entry.text] if entry.text else []))
    return fields


def _continues(current: _Field, line: ScannedLine, catalogue: Catalogue) -> bool:
    name = current.entry.field
    if name in LONG_TEXTS or line.form == "verbatim":
        return True
    if is_section(line.text) and not line.indented:
        return False
    labelled = _OTHER_LABEL.match(line.text)
    if name in ("abilities", "power") and catalogue.find(re.split("[:(,]", line.text, maxsplit=1)[0]):
        return True
    if name in ("abilities", "talents", "slaves"):
        is_list = not current.entry.text
        if is_sentence(line) and not (labelled or line.indented):
            return False
        if current.gap and current.parts:
            return line.indented
        return is_list or line.indented or not labelled
    if not current.parts:
        return not labelled
    if current.gap or labelled:
        return False
    if name in SHORT_TEXTS:
        return line.indented or line.text[0].islower()
    if name == "power":
        is_listing = not current.entry.text.rstrip("dD").isdigit()
        return looks_like_name(line) and (is_listing or line.text.istitle())
    return name in SCORES and line.text.rstrip(")dD")[-1:].isdigit()
