"""Reads a track as a scene writes it: a first line, and then any of its labelled parts."""

import re
from dataclasses import dataclass

from adventures.models import billed
from adventures.scenes.cue_kinds import CueLine
from adventures.scenes.cue_lines import without_afterthought
from adventures.scenes.written_rolls import DIFFICULTIES, Talents
from adventures.track_terms import LONGEST_HOW, LONGEST_NAME, Approach, Stakes
from rules import time, tracks
from rules.dice import HARDEST
from rules.money import read_price
from rules.pools import TRAITS
from rules.tracks import TrackKind

PARTS = ("Ways", "Win", "Lose", "Prize", "Cost")
MOST_WAYS = 6
_PART = re.compile(rf"(?:^|(?<=\s))({'|'.join(PARTS)}) ?: *")
_WAY = re.compile(r"([^();]+)\(([^()]+)\)")
_SPAN = re.compile(rf"\b(?:(\d{{1,3}}|an?|half an) ?)?({'|'.join(time.UNITS)})s?\b", re.IGNORECASE)
_FIGURE = (
    r"\d{1,4} (?:marks?|troubles?)\b|(?:difficulty|against) \d"
    r"|(?:one )?every (?:\d|half|minute|hour|day|week)"
)
_FULL_STOP = r"(?<!\b\w)(?<!\bMr|\bMs|\bDr|\bSt|\bNo)(?<!\bMrs|\bRev|\bSgt)(?<!Prof|Capt)\. "
_NAME_ENDS = re.compile(
    rf"[(\[]|[,;.:] (?={_FIGURE})|{_FULL_STOP}",
    re.IGNORECASE,
)
# Where no kind is given, the name may hint at one.
_HINTS = {
    TrackKind.RITUAL: r"ritual|rite|s[eé]ance|chant|spell|seal|summon|banish|exorcis[em]|ceremony",
    TrackKind.ARGUMENT: r"argu\w+|talk|persuade|convince|haggle|negotiate|debate|bluff|plead|hearing",
    TrackKind.RACE: r"race|before|escape|defuse|in time",
}


@dataclass(frozen=True)
class Written:
    """What follows the name on its first line is `terms`. Players get none of that."""

    first_line: str
    name: str
    terms: str
    approaches: tuple[Approach, ...]
    stakes: Stakes
    # What could not be read.
    doubts: tuple[str, ...]

    def figure(self, pattern: str) -> int | None:
        found = re.search(pattern, self.terms, re.IGNORECASE)
        return int(found[1]) if found else None

    @property
    def marks(self) -> int | None:
        return self.figure(r"\b(\d{1,4}) marks?\b")

    @property
    def trouble(self) -> int | None:
        return self.figure(r"\b(\d{1,4}) troubles?\b")

    @property
    def difficulty(self) -> int | None:
        worded = re.search(rf"\b({'|'.join(DIFFICULTIES)})\b", self.terms.lower())
        stated = self.figure(r"\b(?:difficulty|against):? (\d{1,4})\b")
        return DIFFICULTIES[worded[1]] if worded and stated is None else stated

    @property
    def every(self) -> int:
        return _minutes(self.terms.lower().partition("every")[2])

    @property
    def kind(self) -> TrackKind:
        stated = re.search(r"\b(chase|ritual|argument|race)\b", self.terms.lower())
        hinted = (kind for kind, hint in _HINTS.items() if re.search(rf"\b(?:{hint})\b", self.name.lower()))
        return TrackKind(stated[1]) if stated else next(hinted, TrackKind.CHASE)

    @property
    def problem(self) -> str:
        """Why it cannot be started."""
        if any(each is not None and not 1 <= each <= tracks.LONGEST for each in (self.marks, self.trouble)):
            return f"Give it from 1 to {tracks.LONGEST} marks or trouble."
        return f"Give it a difficulty of at most {HARDEST}." if (self.difficulty or 0) > HARDEST else ""


def read(line: CueLine) -> Written:
    first, *rest = _PART.split(line.public_words)
    parts = {
        label: without_afterthought(text.strip()) for label, text in zip(rest[::2], rest[1::2], strict=True)
    }
    name = _NAME_ENDS.split(first, maxsplit=1)[0]
    cost, minutes = parts.get("Cost", ""), _minutes(parts.get("Cost", ""))
    priced = read_price(next((each for each in cost.split(";") if read_price(each).dollars), ""))
    stakes = Stakes(
        parts.get("Win", ""),
        parts.get("Lose", ""),
        parts.get("Prize", ""),
        priced.what or "something" if priced.dollars else "",
        priced.dollars,
        minutes,
    )
    ways = [_approach(words, pool, line.talents) for words, pool in _WAY.findall(parts.get("Ways", ""))]
    doubts = {
        "Give each way a Trait, as in “Floor it (Moves)”.": "Ways" in parts and not (ways and all(ways)),
        "Give the cost as “the hydrant, $300; 30 minutes”.": cost and not (priced.dollars or minutes),
    }
    return Written(
        without_afterthought(first.strip()),
        billed(name).rstrip(".;")[:LONGEST_NAME] if name.strip() else "",
        f"{first.removeprefix(name)} {line.remark}",
        tuple(filter(None, ways))[:MOST_WAYS],
        stakes,
        tuple(doubt for doubt, arises in doubts.items() if arises),
    )


def _approach(words: str, pools: str, talents: Talents) -> Approach | None:
    named = [each.strip() for each in re.split(r",|/| or ", pools) if each.strip()]
    known = {name.casefold(): trait for name, trait in sorted(talents)}
    traits = [trait for each in named for trait in TRAITS if trait == each.lower()]
    talent = next((each for each in named if each.lower() not in TRAITS), "")
    trait = traits[0] if traits else known.get(talent.casefold())
    words = words.strip(" ,.")[:LONGEST_HOW]
    return Approach(words[:1].upper() + words[1:], trait, talent) if trait and words else None


def _minutes(text: str) -> int:
    def length(number: str, unit: str) -> int:
        whole = time.UNITS[unit.lower()]
        return (
            whole // 2 if number.lower() == "half an" else whole * (int(number) if number.isdecimal() else 1)
        )

    # “The minute hand, $40” takes no time.
    spans = (each for part in text.split(";") if "$" not in part for each in _SPAN.findall(part))
    return sum(length(*each) for each in spans)
