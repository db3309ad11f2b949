"""SQLite's part of a backup is the database file, copied page by page as it stood at one moment."""

import shutil
import sqlite3
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection

from exchange.zips import Damaged, opened
from rules.refusal import Refusal

PART = "firehouse.sqlite3"
SCRATCH = ".firehouse-copy-"


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=settings.DATA_FOLDER) as folder:
        yield Path(folder, PART)


def dump(bundle: zipfile.ZipFile) -> None:
    connection.ensure_connection()
    with _scratch() as copy:
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
        bundle.write(copy, PART)


def replace(bundle: zipfile.ZipFile, migrations: object, keep: Callable[[], Path | None]) -> Path | None:
    with _scratch() as copy:
        with opened(bundle, PART) as part, copy.open("wb") as file:
            shutil.copyfileobj(part, file)
        with closing(sqlite3.connect(copy)) as source:
            _check(source)
            kept = _lock_and_keep(keep)
            source.backup(connection.connection)
    connection.close()
    return kept


def _check(source: sqlite3.Connection) -> None:
    try:
        (verdict,) = source.execute("PRAGMA integrity_check(1)").fetchone()
        source.execute("SELECT 1 FROM django_migrations")
    except sqlite3.Error as error:
        raise Damaged(PART, error) from None
    if verdict != "ok":
        raise Damaged(PART, verdict)


def _lock_and_keep(keep: Callable[[], Path | None]) -> Path | None:
    """The lock lasts until the connection closes, so nothing can be played between keeping and replacing."""
    try:
        with connection.cursor() as cursor:
            for step in ("PRAGMA busy_timeout=1000", "PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE"):
                cursor.execute(step)
            cursor.execute("COMMIT")
        return keep()
    except OperationalError as error:
        if "locked" not in str(error):
            raise
        raise Refusal("The database is in use. Stop Firehouse, then try again.") from None
    except (DatabaseError, sqlite3.DatabaseError):
        return _set_aside()


def _set_aside() -> Path:
    """A database too damaged to open is kept just as it is."""
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    kept = Path(tempfile.mkdtemp(prefix="damaged-", dir=settings.DATA_FOLDER / "backups"))
    for ending in ("", "-wal", "-shm", "-journal"):
        if (file := Path(f"{database}{ending}")).exists():
            shutil.move(file, kept)
    connection.ensure_connection()
    return kept
