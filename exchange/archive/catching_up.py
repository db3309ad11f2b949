"""An archive from before a table existed gets its rows as an upgraded database does: from the migration."""

from collections.abc import Collection
from importlib import import_module
from uuid import UUID

from adventures.models import Scene
from campaigns.models import Adventure
from franchise.models import CashRow

FILLED_BY = {
    Scene: "adventures.migrations.0002_scenes_from_notes",
    CashRow: "franchise.migrations.0002_open_the_cash_books",
}


def as_migrations_would(campaign: UUID, tables: Collection[str]) -> None:
    for model, migration in FILLED_BY.items():
        if model._meta.label_lower not in tables:
            import_module(migration).fill(Adventure._base_manager.filter(campaign=campaign), model)
