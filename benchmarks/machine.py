"""Ports, Postgres and Chromium on this machine. The tests use these too."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import psycopg

Result = TypeVar("Result")


class Missing(Exception):
    def __init__(self, what: str, how: str) -> None:
        super().__init__(f"Not installed: {what}. {how}")
        self.what, self.how = what, how


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition: Callable[[], Result], seconds: float = 30) -> Result:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def find_chromium(*preferred: str) -> str:
    names = (*preferred, "chromium", "chromium-browser", "google-chrome")
    if program := os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None):
        return program
    raise Missing("Chromium", "Get it with `apt-get install chromium`, or set CHROMIUM to its path.")


class Postgres:
    """A throwaway cluster, with Postgres's own defaults."""

    def __init__(self) -> None:
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if not initdb:
            raise Missing(
                "Postgres", "Get it with `apt-get install postgresql` or `brew install postgresql`."
            )
        self.programs = Path(initdb).parent
        self.folder = Path(tempfile.mkdtemp(prefix="firehouse-postgres-"))
        self.port = free_port()
        # It refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync", "data")
        self.start()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, program: str, *arguments: str) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        command = [str(self.programs / program), *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, env=environment, check=True, capture_output=True
        )

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self.run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def stop(self, manner: str = "fast") -> None:
        self.run("pg_ctl", "stop", "--wait", "-D", "data", "-m", manner)

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)


def new_database(url: str, template: str = "template1") -> str:
    """Makes a database beside the one at `url`, and gives its address."""
    name = f"firehouse_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return re.sub(r"(://[^/]*)[^?]*", rf"\1/{name}", url, count=1)
