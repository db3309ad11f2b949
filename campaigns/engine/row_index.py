"""Everything of one kind that a campaign has ever had, and ways to find a row without walking the rest."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar
from uuid import UUID

from campaigns.models import Tracked

Row = TypeVar("Row", bound=Tracked)
Value = TypeVar("Value")
Keys = Callable[[Row], Iterable[Hashable]]


class RowIndex(Generic[Row]):
    """It holds every secret, and like a Table it is shared and read-only.

    What a function makes of the rows is kept under that function, and mended when a row changes. So pass
    a module's own function, which reads nothing but the row.
    """

    def __init__(self, rows: dict[UUID, Row]) -> None:
        self.rows = rows
        self._indexes: dict[Keys[Row], dict[Hashable, frozenset[UUID]]] = {}
        self._columns: dict[Callable[[Row], Any], dict[UUID, Any]] = {}

    def under(self, keys: Keys[Row], key: Hashable) -> list[Row]:
        """The rows that have this among their keys, oldest first."""
        if keys not in self._indexes:
            index = defaultdict(set)
            for row in self.rows.values():
                for each in keys(row):
                    index[each].add(row.id)
            self._indexes[keys] = {each: frozenset(ids) for each, ids in index.items()}
        return self.among(self._indexes[keys].get(key, ()))

    def among(self, ids: Iterable[UUID]) -> list[Row]:
        return sorted(filter(None, map(self.rows.get, ids)), key=lambda row: row.created)

    def column(self, work: Callable[[Row], Value]) -> Mapping[UUID, Value]:
        if work not in self._columns:
            self._columns[work] = {id_: work(row) for id_, row in self.rows.items()}
        return self._columns[work]

    def holding(
        self, listed: Iterable[tuple[str, Row]], words: Callable[[Row], str], needles: Collection[str]
    ) -> Iterator[tuple[str, Row]]:
        """Of these names and rows, those whose words have every needle in them."""
        if not needles:
            yield from listed
            return
        found: Iterable[tuple[UUID, str]] = self.column(words).items()
        for needle in needles:
            found = [each for each in found if needle in each[1]]
        if ids := {id_ for id_, _ in found}:
            yield from (each for each in listed if each[1].id in ids)

    def after(self, changed: Iterable[Row]) -> "RowIndex[Row]":
        index = RowIndex(self.rows.copy())
        # Copied before they are walked, since another thread may be adding one.
        index._indexes = {keys: index.copy() for keys, index in self._indexes.copy().items()}
        index._columns = {work: column.copy() for work, column in self._columns.copy().items()}
        for row in changed:
            if old := index.rows.get(row.id):
                index._strike(old)
            if not row.gone:
                index._enter(row)
        return index

    def _strike(self, row: Row) -> None:
        del self.rows[row.id]
        for column in self._columns.values():
            del column[row.id]
        for keys, index in self._indexes.items():
            for key in keys(row):
                index[key] -= {row.id}

    def _enter(self, row: Row) -> None:
        self.rows[row.id] = row
        for work, column in self._columns.items():
            column[row.id] = work(row)
        for keys, index in self._indexes.items():
            for key in keys(row):
                index[key] = index.get(key, frozenset()) | {row.id}
