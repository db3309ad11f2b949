"""A database that is migrated once and copied from then on, since migrating takes longer than most tests."""

import fcntl
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from hashlib import md5
from importlib.metadata import version
from pathlib import Path

import psycopg

from tests.support import servers

FOLDER = Path(tempfile.gettempdir()) / "firehouse-migrated"
MADE_FROM = (
    "[a-z]*/migrations/*.py",
    "integrations/*/migrations/*.py",
    "[a-z]*/content/*.toml",
    "campaigns/admin.py",
    "campaigns/content.py",
    "campaigns/engine/triggers.py",
)


@cache
def name():
    files = sorted(file for pattern in MADE_FROM for file in servers.ROOT.glob(pattern))
    made_from = [version("django").encode(), *(file.read_bytes() for file in files)]
    return f"firehouse_{md5(b''.join(made_from)).hexdigest()}"


@contextmanager
def _alone():
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{name()}.lock").open("w") as lock, tempfile.TemporaryDirectory() as scratch:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield Path(scratch)


def sqlite_file():
    file = FOLDER / f"{name()}.sqlite3"
    with _alone() as scratch:
        if not file.exists():
            servers.Installation(scratch).run("migrate")
            with closing(sqlite3.connect(scratch / "firehouse.sqlite3")) as database:
                database.execute("VACUUM INTO ?", [str(scratch / "whole")])
            shutil.move(scratch / "whole", file)
    return file


def new_postgres(url):
    """The address of a fresh copy. The template stays in the cluster for the next run."""
    with _alone() as scratch, psycopg.connect(url, autocommit=True) as cluster:
        if not cluster.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name()]).fetchone():
            made = servers.new_database(url)
            servers.Installation(scratch, made).run("migrate")
            cluster.execute(f"ALTER DATABASE {servers.database_name(made)} RENAME TO {name()}")
        return servers.new_database(url, name())


@contextmanager
def behind(connection, url):
    """Points Django's connection at a copy."""
    connection.close()
    if url:
        copy = new_postgres(url)
        connection.settings_dict["NAME"] = servers.database_name(copy)
        yield
        connection.close()
        servers.drop_database(url, copy)
    else:
        connection.settings_dict["NAME"] = "file:tests?mode=memory&cache=shared"
        connection.ensure_connection()
        with closing(sqlite3.connect(sqlite_file())) as original:
            original.backup(connection.connection)
        yield
