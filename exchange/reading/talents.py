"""Reading Talents. A Talent's number is its total, unless it is written as a bonus: `+3`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from .drafts import Draft, DraftField
from .errors import quote
from .labels import field_labelled
from .limits import MAX_NAME, MAX_TALENTS, MAX_TRAIT
from .records import TRAITS, TalentRecord, Trait
from .text import DOTS
from .values import is_blank

_DICE = re.compile(
    r"(?<![^\s(\[:=])(?P<dice>\+?\d{1,9}+)(?:d6|d|[ ]dice)?+(?P<current>[ ]?/[ ]?\d{1,2})?+[)\]]?+"
    r"(?=[ ]*+(?:$|[,.](?!\d)|\(|[-–—]))",
    re.IGNORECASE,
)
_TRAIT = re.compile(r"\((brains?|brn|muscles?|mus|moves?|mov|cool)\)", re.IGNORECASE)
_COLUMN_GAP = re.compile(r"(?<=\d)(?:\t|[ ]{2})\s*+(?=[^\W\d])")
_PADDING = " \t,.:=-–—([*•"


def read_talents(
    draft: Draft, entries: list[DraftField], scores: Mapping[Trait, int | None]
) -> tuple[TalentRecord, ...]:
    talents: list[TalentRecord] = []
    for entry in entries:
        for talent in _talents(draft, entry, scores):
            if len(talents) == MAX_TALENTS:
                raise entry.refusal(f"one person has more than {MAX_TALENTS} Talents.")
            _check(draft, entry, talent, scores)
            talents.append(talent)
    return tuple(talents)


def place_talents(draft: Draft) -> None:
    """Where Traits and Talents alternate, each Talent belongs to the Trait before it."""
    entries = draft.entries
    positions = [position for position, entry in enumerate(entries) if entry.field == "talents"]
    if len(positions) > 1 and all(at and entries[at - 1].field in TRAITS for at in positions):
        for at in positions:
            entries[at] = replace(entries[at], field=f"{entries[at - 1].field}_talent")


def _talents(draft: Draft, entry: DraftField, scores: Mapping[Trait, int | None]) -> Iterator[TalentRecord]:
    for line in entry.text.split("\n"):
        columns = _COLUMN_GAP.split(_unbracket(line.strip(" \t,;")))
        # Talents side by side may each stand under a different Trait.
        usual = entry.field.removesuffix("_talent") if len(columns) == 1 else None
        for item in _listed(entry, ";".join(columns)):
            named = _TRAIT.search(item)
            field = field_labelled(named[1]) if named else usual
            trait = next((trait for trait in TRAITS if trait == field), None)
            for name, dice in _items(draft, entry, item):
                yield TalentRecord(name, trait, _total(dice, scores[trait] if trait else None))


def _listed(entry: DraftField, text: str) -> Iterator[str]:
    """A comma may be part of a name, unless this is plainly a list."""
    for item in re.split(f"[;{DOTS}]", text):
        traits = len(_TRAIT.findall(item))
        is_list = traits > 1 or (entry.field == "talents" and not traits and not _DICE.search(item))
        yield from item.split(",") if is_list else [item]


def _items(draft: Draft, entry: DraftField, text: str) -> Iterator[tuple[str, str]]:
    if len(_TRAIT.findall(text)) > 1:
        raise entry.refusal(f"put semicolons between the Talents in {quote(text)}.")
    text = _TRAIT.sub("", text).strip()
    start = 0
    for found in _DICE.finditer(text):
        name = text[start : found.start()].strip(_PADDING)
        if not name or (start and text[start : found.start()].lstrip().startswith(("-", "–", "—"))):
            break
        if found["current"]:
            draft.set_aside(entry.place, f"{name} {found[0]}", "has a current value, which is not imported")
        yield name, found["dice"]
        start = found.end()
    rest = text[start:].lstrip(" ,.-–—")
    if is_blank(rest):
        return
    if start or len(rest) > MAX_NAME or not rest[0].isalpha():
        draft.set_aside(entry.place, f"{entry.label}: {rest}")
    else:
        yield rest, ""


def _unbracket(text: str) -> str:
    return text[1:-1].replace(") (", "; ") if text[:1] + text[-1:] in ("()", "[]") else text


def _total(dice: str, score: int | None) -> int | None:
    if dice.startswith("+"):
        return None if score is None else score + int(dice)
    return int(dice) if dice else None


def _check(draft: Draft, entry: DraftField, talent: TalentRecord, scores: Mapping[Trait, int | None]) -> None:
    name = quote(talent.name)
    if len(talent.name) > MAX_NAME:
        raise entry.refusal(f"the Talent {name} is longer than {MAX_NAME} characters.")
    if talent.dice is not None and talent.dice > MAX_TRAIT:
        raise entry.refusal(f"the Talent {name} has more than {MAX_TRAIT} dice.")
    if talent.trait is None:
        draft.warn(entry.place, f"the Talent {name} does not say which Trait it belongs to.")
    elif talent.dice is None:
        draft.warn(entry.place, f"the Talent {name} has no total.")
    elif talent.dice < (scores[talent.trait] or 0):
        draft.warn(entry.place, f"the Talent {name} is below its Trait. Its number is read as its total.")
