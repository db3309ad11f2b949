from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from rules.pools import Pool, Use, best

Who = TypeVar("Who")


def initiative(available: Collection[Pool]) -> int:
    return best(available, use=Use.INITIATIVE).dice


def steps(counts: Mapping[Who, int]) -> list[list[Who]]:
    """Highest count first; equal counts share a step."""
    levels: Iterable[int] = sorted(set(counts.values()), reverse=True)
    return [[who for who, count in counts.items() if count == level] for level in levels]
