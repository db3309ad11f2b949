"""Real servers for the tests to start, on loopback."""

import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.support.dice import faces_of

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = "Not installed: "


def lacking(what, how):
    message = f"{SKIPPED}{what}. {how}"
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Postgres:
    """A throwaway cluster."""

    def __init__(self):
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if not initdb:
            lacking("Postgres", "Get it with `apt-get install postgresql` or `brew install postgresql`.")
        self.programs = Path(initdb).parent
        self.folder = Path(tempfile.mkdtemp(prefix="firehouse-postgres-"))
        self.port = free_port()
        self.user = (
            "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        )  # It refuses to be root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync", "data")
        self.start()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, program, *arguments):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        command = [self.programs / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, env=environment, check=True, capture_output=True
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self.run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def stop(self, manner="fast"):
        self.run("pg_ctl", "stop", "--wait", "-D", "data", "-m", manner)

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)


def new_database(url, template="template1"):
    """Makes a database beside the one at `url`, and gives its address."""
    name = f"firehouse_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return re.sub(r"(://[^/]*)[^?]*", rf"\1/{name}", url, count=1)


def drop_database(url, made):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {database_name(made)} WITH (FORCE)")


def database_name(url):
    return re.search(r"firehouse_[0-9a-f]{32}", url)[0]


class Installation:
    """A data folder and a database, with the `firehouse` command and its server."""

    def __init__(self, folder, database_url=None, **environment):
        self.folder = Path(folder)
        self.database_url = database_url
        self.port = None
        self.process = None
        self.environment = os.environ | {
            "FIREHOUSE_DATA": str(folder),
            "FIREHOUSE_TEST_SERVER": "1",
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "DATABASE_URL": database_url or "",
            "PYTHONPATH": str(ROOT),
            **environment,
        }

    def run(self, *arguments, check=True, **options):
        command = [sys.executable, "-m", "firehouse", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=240, **options
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def demo(self):
        return json.loads(self.run("demo", "--json").stdout)

    def query(self, sql):
        """Reads the database directly, past the server."""
        file = self.folder / "firehouse.sqlite3"
        with closing(
            psycopg.connect(self.database_url) if self.database_url else sqlite3.connect(file)
        ) as db:
            return db.execute(sql).fetchall()

    def start(self, *arguments):
        """Starting again keeps the port, so that open pages can find their way back."""
        return self.launch("serve", "--port", "{port}", *arguments).answering()

    def launch(self, *arguments, program=("-m", "firehouse")):
        self.port = self.port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.output = self.folder / f"server-{self.port}.log"
        with self.output.open("w") as output:
            command = [sys.executable, *program, *(each.format(port=self.port) for each in arguments)]
            self.process = subprocess.Popen(command, env=self.environment, stdout=output, stderr=output)
        return self

    def answering(self):
        wait_until(self._answers, 90)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.printed()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    def printed(self):
        return self.output.read_text(encoding="utf-8")

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            try:
                self.process.wait(20)
            finally:
                self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def next_rolls(self, *rolls):
        (self.folder / "dice").write_text("".join(map(str, faces_of(rolls))))

    def visitor(self, link):
        """An HTTP client signed in by a personal link; `client.home` is the campaign's path."""
        client = httpx.Client(base_url=self.url, trust_env=False, timeout=30)
        client.get(link)
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        client.home = re.match(r"/c/[^/]+/", client.post(link).headers["Location"])[0]
        client.headers["HX-Request"] = "true"
        return client
