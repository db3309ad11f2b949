from enum import StrEnum

from rules import words
from rules.refusal import Refusal

RAISE_TRAIT = 30
BUY_TALENT = 20
SACRIFICE = 20
MOST_POINTS = 9999


class Grade(StrEnum):
    BOTCHED = "botched"
    COMPLETED = "completed"
    EXCELLENT = "excellent"


def award(spent: int, grade: Grade) -> int:
    if grade == Grade.BOTCHED:
        return (spent + 1) // 2
    return spent + (6 if grade == Grade.EXCELLENT else 2)


def balance_after(name: str, balance: int, change: int) -> int:
    if balance + change < 0:
        raise Refusal(f"{name} has {words.points(balance)}, and that takes {-change}.")
    return balance + change


def sacrificed(score: int) -> int:
    if score <= 1:
        raise Refusal("A Trait cannot go below 1.")
    return score - 1
