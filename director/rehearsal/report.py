"""What is asked of a rehearsal, and what came of it. These cross between processes, so they hold no rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Self

from rules import words
from rules.brownie_points import Grade
from rules.pools import Talent, Trait

ENDINGS = {"trapped": "Trapped", "at_rest": "Laid to rest", "got_away": "Got away", "no_bust": "Had no bust"}
# The share of jobs that should be botched.
FEWEST_BOTCHED, MOST_BOTCHED = 0.05, 0.25


@dataclass(frozen=True)
class Understudy:
    name: str
    scores: Mapping[Trait, int]
    talents: tuple[Talent, ...]
    points: int | None = None


@dataclass(frozen=True)
class Run:
    finished: bool
    ending: str
    grade: str
    # Of each bust.
    rounds: tuple[int, ...]
    points_spent: int


@dataclass(frozen=True)
class Findings:
    runs: int
    finished: int
    endings: dict[str, int]
    grades: dict[str, int]
    median_rounds: float
    median_points_spent: float

    @classmethod
    def of(cls, runs: Sequence[Run]) -> Self:
        done = [each for each in runs if each.finished]
        endings, grades = Counter(each.ending for each in done), Counter(each.grade for each in done)
        return cls(
            len(runs),
            len(done),
            {each: endings[each] for each in ENDINGS if endings[each] or each != "no_bust"},
            {each.value: grades[each] for each in Grade},
            _median([rounds for each in done for rounds in each.rounds]),
            _median([each.points_spent for each in done]),
        )

    @property
    def verdict(self) -> str:
        if self.finished < self.runs:
            return f"The app could not finish {words.count(self.runs - self.finished, 'run')}."
        botched = self.grades[Grade.BOTCHED] / self.runs
        if botched > MOST_BOTCHED:
            return "It is hard for this team."
        return (
            "It is gentle on this team." if botched < FEWEST_BOTCHED else "It is about right for this team."
        )

    @property
    def rows(self) -> list[tuple[str, str]]:
        return [
            ("Finished", f"{self.finished} of {self.runs}"),
            *((ENDINGS[ending], str(count)) for ending, count in self.endings.items()),
            *((grade.capitalize(), str(count)) for grade, count in self.grades.items()),
            ("Median bust", f"{self.median_rounds:g} rounds"),
            ("Median spent", f"{self.median_points_spent:g} Brownie Points a team"),
        ]


def _median(numbers: Sequence[int]) -> float:
    middle = median(numbers or [0])
    return int(middle) if middle == int(middle) else middle
