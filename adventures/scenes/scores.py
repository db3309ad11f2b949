"""Tells a character's score from a roll's difficulty, which are written alike: “Muscles 2”, “Moves 9”."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.pools import TRAITS

# A Trait is seldom higher, nor a Talent more than three above that. A difficulty is seldom below Easy.
HIGHEST_TRAIT = 7
HIGHEST_TALENT = 8
EASY = 5

_SCORE = re.compile(
    rf"\b(?P<name>{'|'.join(TRAITS)}|(?P<ghostly>power|ecto(?:presence)?|brownie points))\b"
    rf"[ \t]*[:=,(–—-]?[ \t]*(?P<figure>\d{{1,3}})(?!\d)",
    re.IGNORECASE,
)
# Talents and their figures may stand between two Traits, but no sentence does.
_BETWEEN = re.compile(r"(?:[\W\d]|(?<![A-Za-z])(?:and|d|[A-Z][A-Za-z]*)(?![A-Za-z])){0,80}")
_TALENTS = re.compile(r"\b(?:talents?|skills?)(?::|$).*", re.IGNORECASE | re.MULTILINE)
_CALLED_FOR = re.compile(
    r"\b(?:roll(?:s|ing)?|re-?roll|tests?|checks?|calls? for|asks? for|succeeds? (?:at|on|with)"
    r"|(?:must|to|should|may|can) (?:make|pass|try))(?: (?:an?|their|your|his|her|on|against))?:? $",
    re.IGNORECASE,
)
_OWNED = re.compile(
    r"(?:\b(?:has|have|had|having|whose|gains?|loses?|(?:drops?|falls?|rises?|reduced|raised) to)"
    r"(?: (?:an?|only|just|now|got))*|\b(?:he|she|it) is now) $",
    re.IGNORECASE,
)
_PERHAPS_OWNED = re.compile(
    r"(?:\b(?:with(?: an?| only)?|[Hh]is|[Hh]er|[Ii]ts|[Tt]heir|only|(?:[Ss]he|[Hh]e) is)"
    r"|['’]s|[a-z,] [A-Z]\w+(?= \()) \(?$"
)
# “Guard: Muscles 5” is a score, and “Stuck door: Muscles 5” or “Lifting it: Muscles 5” a roll.
_LABEL = re.compile(r"(?:^|[.!?\d] )(?:The |An? |(?=[A-Z]))(\w[\w.'’-]*(?: [\w'’-]+){0,2})(?::| [-–—]) $")
_TASK = re.compile(
    r"^\w{3,}ing\b|\b(?:to|the|an?|it|him|her|them|up|out|in|if|roll|check|test|task|difficulty|option"
    r"|climb|spot|search|notice|listen|dodge|jump|lift|force|open|pick|sneak|hide|persuade|bluff|resist|swim"
    r"|escape|chase|repair|research|door|lock|window|gate|hatch|lid|safe|wall|fence|ladder|stair|trap|clue"
    r"|floor|rope|hazard|obstacle|fear)s?\b",
    re.IGNORECASE,
)
_TO_DO_SOMETHING = re.compile(r" (?:to|or) [a-z]")


class _Score(NamedTuple):
    name: str
    figure: int
    ghostly: bool

    @classmethod
    def of(cls, found: re.Match[str]) -> "_Score":
        return cls(found["name"].lower(), int(found["figure"]), bool(found["ghostly"]))


def _are_a_block(run: Sequence[_Score]) -> bool:
    """“Brains 10, Cool 12” is a choice of rolls."""
    names = {each.name for each in run}
    low = all(each.figure <= HIGHEST_TRAIT for each in run) or any(each.figure < EASY for each in run)
    return len(names) > 1 and (low or len(names) > 3 or any(each.ghostly for each in run))


class StatBlocks:
    """Where a text lists scores."""

    def __init__(self, text: str, *, whole: bool = False) -> None:
        self.whole = whole
        self.runs = list(self._runs(text))
        self.talents = [each.span() for each in _TALENTS.finditer(text)]

    @staticmethod
    def _runs(text: str) -> Iterator[tuple[int, int]]:
        runs: list[list[re.Match[str]]] = []
        for found in _SCORE.finditer(text):
            if not (runs and _BETWEEN.fullmatch(text, runs[-1][-1].end(), found.start())):
                runs.append([])
            runs[-1].append(found)
        for run in runs:
            if _are_a_block([_Score.of(each) for each in run]):
                rest = _BETWEEN.match(text, run[-1].end())
                yield run[0].start(), run[-1].end() + len(rest[0].partition(".")[0] if rest else "")

    def hold(self, at: int) -> bool:
        before = (
            spans[: bisect_right(spans, at, key=lambda span: span[0])][-1:]
            for spans in (self.runs, self.talents)
        )
        return self.whole or any(at < end for last in before for _, end in last)


def lines_of_blocks(lines: Sequence[str]) -> Iterator[int]:
    """Which of these paragraphs, items or cells make up a stat block between them, a score to each."""
    run: dict[int, _Score | None] = {}
    for at, line in enumerate([*lines, "the end"]):
        found = _SCORE.match(line)
        if found or (run and _BETWEEN.fullmatch(line) and "." not in line):
            run[at] = _Score.of(found) if found else None
            continue
        if _are_a_block([each for each in run.values() if each]):
            yield from run
        run = {}


def called_for(before: str) -> bool:
    return bool(_CALLED_FOR.search(before))


def is_a_score(before: str, figure: int, after: str, *, of_a_talent: bool, spaced: bool) -> bool:
    """Of a Trait or Talent and a figure, in a sentence that does not call for a roll in so many words."""
    if _OWNED.search(before):
        return True
    if of_a_talent and spaced and re.match(r" [a-z]", after) and not _TO_DO_SOMETHING.match(after):
        return True  # Or a count, as in “Climb 30 stairs”. Either way it is no roll.
    if figure > (HIGHEST_TALENT if of_a_talent else HIGHEST_TRAIT):
        return False
    if _PERHAPS_OWNED.search(before):
        return True
    label = _LABEL.search(before)
    is_someones = bool(label and not _TASK.search(label[1]))
    return not _TO_DO_SOMETHING.match(after) and (figure < EASY or is_someones or (of_a_talent and spaced))
