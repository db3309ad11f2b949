from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

BATCH_ROWS = 1_000
BATCH_BYTES = 4 * 2**20


class Inserter:
    """Saves rows in batches. `bulk_create` refuses child models, and would stamp today's date on rows."""

    def __init__(self, model: type[models.Model]) -> None:
        self.connection = connections[DEFAULT_DB_ALIAS]
        self.waiting: dict[type[models.Model], list[list[Any]]] = {
            table: [] for table in [*model._meta.get_parent_list(), model]
        }
        self.rows = self.bytes = 0

    @property
    def full(self) -> bool:
        return self.rows >= BATCH_ROWS or self.bytes >= BATCH_BYTES

    def add(self, values: Mapping[str, Any], size: int) -> None:
        for table, rows in self.waiting.items():
            rows.append([self._prepared(field, values) for field in table._meta.local_concrete_fields])
        self.rows += 1
        self.bytes += size

    def _prepared(self, field: "models.Field[Any, Any]", values: Mapping[str, Any]) -> Any:
        name = "id" if field.primary_key else field.attname
        value = values[name] if name in values else field.get_default()
        if type(value) in (str, int, bool) and not isinstance(field, models.JSONField):
            return value  # Most values are ready as they are, and asking takes as long as saving them.
        if isinstance(value, datetime):
            value = value.astimezone(UTC)
        return field.get_db_prep_save(value, self.connection)

    def flush(self) -> int:
        quoted = self.connection.ops.quote_name
        with self.connection.cursor() as cursor:
            for table, rows in self.waiting.items():
                columns = [quoted(str(field.column)) for field in table._meta.local_concrete_fields]
                into = f"{quoted(table._meta.db_table)} ({', '.join(columns)})"
                cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", rows)
                rows.clear()
        saved, self.rows, self.bytes = self.rows, 0, 0
        return saved
