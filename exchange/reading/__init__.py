"""Reads Stars, Extras and ghosts from whatever a Ghostmaster pastes or uploads. Free of Django."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from .abilities import ABILITIES, Catalogue
from .building import build
from .detecting import read_drafts
from .errors import Unreadable
from .kinds import Namesakes, nobody
from .limits import MAX_BYTES, MAX_RECORDS
from .records import AbilityRecord, GhostRecord, PersonRecord, Record, TalentRecord

__all__ = [
    "ABILITIES",
    "MAX_BYTES",
    "MAX_RECORDS",
    "AbilityRecord",
    "GhostRecord",
    "PersonRecord",
    "Record",
    "TalentRecord",
    "Unreadable",
    "read",
]


def read(
    data: bytes | str,
    *,
    abilities: Iterable[str] = ABILITIES,
    encoding: str | None = None,
    namesakes: Namesakes = nobody,
) -> list[Record]:
    """Every character in `data`, at least one, or `Unreadable`.

    An ability that is not among `abilities` is kept as custom. Text's `encoding` is detected if not given.
    A character whose kind is not given takes that of one of its `namesakes`.
    Warnings about the input as a whole go with the first record.
    """
    catalogue = Catalogue(abilities)
    warnings: list[str] = []
    drafts = list(islice(read_drafts(data, catalogue, warnings, encoding), MAX_RECORDS + 1))
    if not drafts:
        raise Unreadable(
            "No Star, Extra or ghost was found. A card needs a Trait, such as “Power: 4”. "
            "A table needs a header, such as “Name, Power”, with a row for each character below it. "
            "From a long post, paste just the card."
        )
    if len(drafts) > MAX_RECORDS:
        raise Unreadable.at(drafts[-1].place, f"one import may hold at most {MAX_RECORDS:,} records.")
    first, *others = (build(draft, catalogue, namesakes) for draft in drafts)
    return [replace(first, warnings=(*warnings, *first.warnings)), *others]
