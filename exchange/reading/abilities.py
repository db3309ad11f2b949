"""Reading lists of Ghostly Abilities."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from .drafts import Draft, DraftField
from .errors import quote
from .limits import MAX_ABILITIES, MAX_DESCRIPTION, MAX_LONG_TEXT, MAX_NAME, MAX_SCORE
from .records import AbilityRecord
from .terms import read_settings, write_settings
from .text import DOTS, JSON_STRING, comparable
from .values import is_blank

ABILITIES = (
    *("Dematerialize Object", "Eerie Light/Sound", "Murphy", "Summon Pests", "Terrorize", "Zip"),
    *("Animate", "Paralyze", "Poltergeist", "Possess", "Read Mind", "Slime Attack"),
    *("Control Mind", "Illusion", "Materialize", "Frog 'n Prince", "Soul-Sucking", "Zap"),
)
_IN_THE_BASE_GAME = {"Slime": "Slime Attack", "Make Illusion": "Illusion"}

_SCORE = re.compile(r"\(score[ :=]{0,3}(\d{1,9})\)", re.IGNORECASE)
_EXACT = re.compile(rf"({JSON_STRING}): ({JSON_STRING})(?: (\{{.*\}}))?(?: {_SCORE.pattern})?")
_ITEM = re.compile(rf"(?:\([^()]*+\)|[^,;|{DOTS}\t])++")
_DESCRIPTION = re.compile(r":|\s[-–—]\s|—")
_REMARK = re.compile(r"\(([^()]*+)\)")
_BULLET = re.compile(r"^(?:[-*+•–] ?|\d{1,2}[.)] |and )")
_WORD_BREAK = re.compile(r"[\s/]+|(?<=[a-z])(?=[A-Z])")
_FILLERS = frozenset({"", "and", "n"})
_LONGEST_NAME = 5  # in words


class Catalogue:
    """The abilities that a campaign knows, found by any reasonable spelling."""

    def __init__(self, names: Iterable[str], renamed: Mapping[str, str] | None = None) -> None:
        self.names = tuple(names)
        self._by_key = {key: name for name in reversed(self.names) if (key := _key(name))}
        for theirs, ours in {**_IN_THE_BASE_GAME, **(renamed or {})}.items():
            if ours in self.names:
                self._by_key.setdefault(_key(theirs), ours)

    def find(self, spelling: str) -> str | None:
        return spelling if spelling in self.names else self._by_key.get(_key(spelling))

    def separate(self, text: str) -> list[str]:
        """Cut the known names out of text that has lost its separators."""
        words = _WORD_BREAK.split(text)
        pieces: list[tuple[bool, str]] = []
        start = 0
        while start < len(words):
            ends = range(min(start + _LONGEST_NAME, len(words)), start, -1)
            end = next((end for end in ends if self.find(" ".join(words[start:end]))), None)
            pieces.append((end is not None, " ".join(words[start : end or start + 1])))
            start = end or start + 1
        names: list[str] = []
        for known, group in groupby(pieces, key=lambda piece: piece[0]):
            run = [piece for _, piece in group]
            names += run if known else [" ".join(run)]
        return names


def _key(spelling: str) -> str:
    words = (comparable(word) for word in spelling.replace("/", " ").replace("-", " ").split())
    key = "".join(word.removesuffix("s") for word in words if word not in _FILLERS)
    return key.replace("ise", "ize").replace("yse", "yze").replace("frogn", "frog")


def exact_form(ability: AbilityRecord) -> str:
    """A line that is read back as this ability, whatever its name and description hold."""
    line = ": ".join(json.dumps(text, ensure_ascii=False) for text in (ability.name, ability.description))
    return f"{line} {write_settings(ability.settings)}" if ability.settings else line


def written(ability: AbilityRecord) -> str:
    is_usual = ability.name in ABILITIES and not (ability.description or ability.settings)
    score = "" if ability.score is None else f" (score {ability.score})"
    return (ability.name if is_usual else exact_form(ability)) + score


def read_abilities(
    draft: Draft, entries: Iterable[DraftField], catalogue: Catalogue, earlier: tuple[AbilityRecord, ...] = ()
) -> tuple[AbilityRecord, ...]:
    found = {ability.name: ability for ability in earlier}
    listed = ((entry, ability) for entry in entries for ability in _abilities(draft, entry, catalogue))
    for count, (entry, ability) in enumerate(listed, len(earlier) + 1):
        if count > MAX_ABILITIES:
            raise entry.refusal(f"one ghost has more than {MAX_ABILITIES} abilities.")
        if len(ability.name) > MAX_NAME or len(ability.description) > MAX_LONG_TEXT:
            raise entry.refusal(f"the name or description of {quote(ability.name)} is too long.")
        if (ability.score or 0) > MAX_SCORE:
            raise entry.refusal(f"the score of {quote(ability.name)} is over {MAX_SCORE}.")
        if len(ability.description) > MAX_DESCRIPTION:
            reason = f"is longer than {MAX_DESCRIPTION:,} characters"
            draft.set_aside(entry.place, f"{ability.name}: {ability.description}", reason)
            ability = replace(ability, description="")
        if ability.name in found:
            draft.set_aside(entry.place, f"{ability.name} {ability.description}".strip(), "is listed twice")
            continue
        if ability.custom:
            draft.warn(entry.place, f"{quote(ability.name)} is not a known ability, so it is kept as custom.")
        found[ability.name] = ability
    return tuple(found.values())


def _abilities(draft: Draft, entry: DraftField, catalogue: Catalogue) -> Iterator[AbilityRecord]:
    for line in entry.text.split("\n"):
        if exact := _EXACT.fullmatch(line):
            name, description = (json.loads(text, strict=False) for text in exact.group(1, 2))
            settings = read_settings(entry, name, exact[3]) if exact[3] else ()
            score = int(exact[4]) if exact[4] else None
            yield AbilityRecord(name, description, name not in catalogue.names, settings, score)
            continue
        for item, description in _items(line, catalogue):
            yield from _item_abilities(draft, entry, catalogue, item, description)


def _items(line: str, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """Names with their descriptions. One after a colon or a dash runs to the end of the line."""
    for found in _ITEM.finditer(line):
        item = found[0]
        if catalogue.find(item):
            yield item, ""
            continue
        outside_brackets = _REMARK.sub(lambda remark: "_" * len(remark[0]), item)
        mark = _DESCRIPTION.search(outside_brackets, len(item) - len(item.lstrip()))
        if mark:
            yield item[: mark.start()], line[found.start() + mark.end() :].strip()
            return
        yield item, ""


def _item_abilities(
    draft: Draft, entry: DraftField, catalogue: Catalogue, item: str, description: str
) -> Iterator[AbilityRecord]:
    score = None
    if scored := _SCORE.search(item):
        item, score = f"{item[: scored.start()]} {item[scored.end() :]}", int(scored[1])
    if known := catalogue.find(item):
        spelling, remarks = known, description
    else:
        spelling = _BULLET.sub("", _REMARK.sub(" ", item).strip()).strip(' ."“”')
        remarks = "; ".join(filter(None, [*_REMARK.findall(item), description]))
    if not remarks and (is_blank(spelling) or comparable(spelling) == "none"):
        return
    names = _names(draft, entry, catalogue, spelling)
    if not names:
        draft.set_aside(entry.place, f"{item.strip()} {description}".strip(), "is not the name of an ability")
    for position, name in enumerate(names, 1):
        remark, its_score = (remarks, score) if position == len(names) else ("", None)
        known = catalogue.find(name)
        if known and remark:
            draft.set_aside(entry.place, f"{known} ({remark})", "adds a remark to a known ability")
        yield AbilityRecord(known or name, "" if known else remark, custom=not known, score=its_score)


def _names(draft: Draft, entry: DraftField, catalogue: Catalogue, spelling: str) -> list[str]:
    if not spelling or len(spelling) > MAX_LONG_TEXT:
        return []
    pieces = catalogue.separate(spelling)
    if all(map(catalogue.find, pieces)):
        return pieces
    if entry.run_together and len(pieces) > 1:
        draft.warn(entry.place, f"{quote(spelling)} has no separators, so check how it was divided.")
        return pieces
    return [spelling] if len(spelling) <= MAX_NAME else []
