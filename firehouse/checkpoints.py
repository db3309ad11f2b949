"""Moves SQLite's write-ahead log into the database, while nobody can write.

Before 3.51.3, a commit that met a checkpoint could corrupt the database (sqlite.org/wal.html#walresetbug).
SQLite's own checkpoints allow that meeting, so they are turned off. The one that it makes as the last
connection closes is safe.
"""

import logging
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from django.db import DatabaseError, connection, transaction

from firehouse.environment import WAL_BYTES

BETWEEN_LOOKS = 1


def start() -> None:
    if connection.vendor == "sqlite":
        threading.Thread(target=_keep_the_log_short, name="checkpoints", daemon=True).start()


def checkpoint() -> None:
    """One connection holds the lock for another, since even a FULL checkpoint would go on without it."""
    with transaction.atomic(), closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _keep_the_log_short() -> None:
    """The next commit after a checkpoint cuts the file back to WAL_BYTES."""
    log, dealt_with = Path(f"{connection.settings_dict['NAME']}-wal"), 0
    while True:
        time.sleep(BETWEEN_LOOKS)
        with suppress(FileNotFoundError):
            if (file := log.stat()).st_size > WAL_BYTES and file.st_mtime_ns != dealt_with:
                dealt_with = file.st_mtime_ns
                try:
                    checkpoint()
                except DatabaseError as error:
                    logging.getLogger(__name__).warning("SQLite’s checkpoint has to wait: %s", error)
                connection.close()
