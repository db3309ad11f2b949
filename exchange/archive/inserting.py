"""Rows wait in a temporary file until all are checked, since SQLite has only one writer at a time."""

import json
import pickle
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC
from operator import attrgetter
from typing import IO, Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, models

BATCH_ROWS = 1_000
BATCH_BYTES = 4 * 2**20

Rows = list[list[Any]]


class Batch:
    """One model's rows, as its table and its parents' take them.

    `bulk_create` refuses child models, and would stamp today's date on rows.
    """

    def __init__(self, model: type[models.Model], spool: IO[bytes]) -> None:
        self.spool = spool
        self.tables: dict[type[models.Model], Rows] = {
            table: [] for table in [*model._meta.get_parent_list(), model]
        }
        self.columns = {
            table: [
                ("id" if field.primary_key else field.attname, field.get_default, _preparing(field))
                for field in table._meta.local_concrete_fields
            ]
            for table in self.tables
        }
        self.rows = self.bytes = 0

    @property
    def full(self) -> bool:
        return self.rows >= BATCH_ROWS or self.bytes >= BATCH_BYTES

    def add(self, values: Mapping[str, Any], size: int) -> None:
        for table, rows in self.tables.items():
            row = []
            for name, default, prepare in self.columns[table]:
                value = values[name] if name in values else default()
                row.append(prepare(value) if prepare and value is not None else value)
            rows.append(row)
        self.rows += 1
        self.bytes += size

    def set_aside(self) -> int:
        count, self.rows, self.bytes = self.rows, 0, 0
        if count:
            pickle.dump(self.tables, self.spool)
            self.tables = {table: [] for table in self.tables}
        return count


def _preparing(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """Both databases take these forms. Asking Django about each value takes longer than saving it."""
    match field.get_internal_type():
        case "UUIDField" | "ForeignKey" | "OneToOneField":
            return attrgetter("hex")
        case "JSONField":
            return lambda value: json.dumps(msgspec.to_builtins(value))
        case "DateTimeField":
            adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
            return lambda moment: adapt(moment.astimezone(UTC))
    return None


def insert(spool: IO[bytes]) -> Iterator[int]:
    """Saves every batch that was set aside, and yields how many rows each held."""
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        for table, rows in pickle.load(spool).items():
            _insert(table, rows)
        yield len(rows)


def _insert(table: type[models.Model], rows: Rows) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    columns = [quoted(str(field.column)) for field in table._meta.local_concrete_fields]
    into = f"{quoted(table._meta.db_table)} ({', '.join(columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", rows)
