"""Triggers that keep the log and the ledger append-only, on either database."""

from collections.abc import Iterator

from django.apps import apps
from django.db import connection, transaction

from campaigns.models import AppendOnly, Campaign

MESSAGE = "The log and the ledger are append-only."
CAMPAIGN_EXISTS = f"EXISTS (SELECT 1 FROM {Campaign._meta.db_table} WHERE id = OLD.campaign_id)"
POSTGRES_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'DELETE' THEN
            IF NOT {CAMPAIGN_EXISTS} THEN RETURN OLD; END IF;
        END IF;
        RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}';
    END $$"""


def _guards() -> Iterator[tuple[str, str, str]]:
    """Each trigger's name, table and event."""
    events = ["UPDATE", "DELETE"] + (["TRUNCATE"] if connection.vendor == "postgresql" else [])
    tables = connection.introspection.table_names()
    for model in apps.get_models():
        if issubclass(model, AppendOnly) and (table := model._meta.db_table) in tables:
            yield from ((f"{table}_no_{event.lower()}", table, event) for event in events)


def install() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        remove()
        if connection.vendor == "postgresql":
            cursor.execute(POSTGRES_FUNCTION)
        for name, table, event in _guards():
            if connection.vendor == "postgresql":
                each = "STATEMENT" if event == "TRUNCATE" else "ROW"
                body = f"FOR EACH {each} EXECUTE FUNCTION refuse_rewrite()"
            else:
                when = f"WHEN {CAMPAIGN_EXISTS}" if event == "DELETE" else ""
                body = f"{when} BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
            cursor.execute(f"CREATE TRIGGER {name} BEFORE {event} ON {table} {body}")


def remove() -> None:
    with connection.cursor() as cursor:
        for name, table, _ in _guards():
            on_table = f" ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{on_table}")


def missing() -> list[str]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A')")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
    return [name for name, _, _ in _guards() if name not in present]


def before_migrating(plan: list[object] | None = None, **kwargs: object) -> None:
    # SQLite alters a table by rebuilding it, which loses its triggers and trips over those that name it.
    if plan:
        remove()


def after_migrating(**kwargs: object) -> None:
    install()
