"""The pieces by which a search is narrowed, before each text is read as its viewer sees it."""

import re
from collections.abc import Iterable

MOST_NEEDLES = 8


def needles_in(terms: Iterable[str]) -> list[str]:
    """Runs of letters and single marks, longest first: a name is kept apart from the punctuation after it."""
    found = dict.fromkeys(re.findall(r"[^\W_]+|\S", " ".join(terms)))
    return sorted(found, key=len, reverse=True)[:MOST_NEEDLES]


def vocabulary(*folded: str) -> str:
    return " ".join(set(" ".join(folded).split()))
