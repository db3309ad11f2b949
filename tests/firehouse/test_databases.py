"""What a server asks of each database."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

from firehouse import checkpoints, handler
from firehouse.environment import WAL_BYTES
from live.hub import Hub
from tests.support.servers import ROOT, Installation, wait_until


def write_a_lot():
    """Run by `firehouse shell`."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS ballast (stuff)")
        for _ in range(3):
            cursor.execute("INSERT INTO ballast VALUES (zeroblob(%s))", [WAL_BYTES])


def checkpoint_beside_a_writer():
    """Run by `firehouse shell`."""
    file = connection.settings_dict["NAME"]
    before, tried = file.stat().st_size, []
    write_a_lot()
    assert file.stat().st_size == before, "a commit made a checkpoint of its own"

    def with_a_writer(execute, *query):
        with closing(sqlite3.connect(file, timeout=0)) as writer, pytest.raises(Exception, match="locked"):
            writer.execute("BEGIN IMMEDIATE")
        tried.append(query[0])
        return execute(*query)

    def watch(connection, **signal):
        connection.execute_wrappers.append(with_a_writer)

    connection_created.connect(watch)
    checkpoints.checkpoint()
    assert tried == ["PRAGMA wal_checkpoint(PASSIVE)"]
    assert file.stat().st_size > 3 * WAL_BYTES


def test_sqlite_is_checkpointed_only_while_nobody_can_write_and_a_server_sees_to_it(
    migrated_sqlite, tmp_path
):
    site = Installation(shutil.copytree(migrated_sqlite.folder, tmp_path / "data"))
    file = site.folder / "firehouse.sqlite3"

    def run(function):
        site.run("shell", "--no-imports", "-c", f"from tests.firehouse.test_databases import *; {function}()")

    run("checkpoint_beside_a_writer")
    site.start()
    try:
        run("write_a_lot")
        wait_until(lambda: file.stat().st_size > 6 * WAL_BYTES)
        with closing(sqlite3.connect(file, timeout=10)) as database, database:
            database.execute(f"PRAGMA journal_size_limit={WAL_BYTES}")
            database.execute("INSERT INTO ballast VALUES (1)")
        assert file.with_name(f"{file.name}-wal").stat().st_size <= WAL_BYTES
    finally:
        site.stop()


def test_the_manual_counts_every_connection_that_a_worker_can_hold():
    listener = courier = 1
    most = handler.THREADS + handler.HEAVY_THREADS + Hub(None).threads._max_workers + listener + courier
    assert re.search(rf"at most {most}\s+connections", (ROOT / "docs/hosting.md").read_text())
