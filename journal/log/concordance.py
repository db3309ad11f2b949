"""Which stretches of the log hold a word, so that a search reads no others.

It finds parts of words, and works alike on both databases. Entries never change, so a stretch is read once.
"""

import re
from collections.abc import Collection, Iterable

from campaigns.engine.table import Table
from campaigns.models import Entry

STRETCH = 250
MOST_NEEDLES = 8


def needles_in(terms: Iterable[str]) -> list[str]:
    """Runs of letters and single marks, longest first: a name is kept apart from the punctuation after it."""
    found = dict.fromkeys(re.findall(r"[^\W_]+|\S", " ".join(terms)))
    return sorted(found, key=len, reverse=True)[:MOST_NEEDLES]


def vocabulary(*folded: str) -> str:
    return " ".join(set(" ".join(folded).split()))


def _vocabularies(table: Table) -> list[str]:
    """Those of the stretches that are complete."""
    kept: dict[int, str] = table.until_changed("concordance", [], dict)
    starts = range(0, table.campaign.entries_logged - STRETCH + 1, STRETCH)
    for start in starts:
        if start not in kept:
            stretch = Entry.objects.filter(
                campaign=table.campaign, number__range=(start + 1, start + STRETCH)
            )
            kept[start] = vocabulary(*stretch.values_list("words", flat=True))
    return [kept[start] for start in starts]


def stretches_with(
    table: Table, needles: Collection[str], before: int | None = None
) -> list[tuple[int, int]]:
    """The first and last numbers of each run of entries that may have all of these, newest first."""
    end = before - 1 if before else table.campaign.entries_logged
    vocabularies = _vocabularies(table) if needles else []
    runs = [(len(vocabularies) * STRETCH + 1, end)]
    for place, words in reversed(list(enumerate(vocabularies))):
        if all(needle in words for needle in needles):
            first, last = place * STRETCH + 1, (place + 1) * STRETCH
            runs.append((first, runs.pop()[1] if runs[-1][0] == last + 1 else last))
    return [(first, min(last, end)) for first, last in runs if first <= end]
