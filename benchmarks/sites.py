"""The servers that one measure starts, all stopped when it ends."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import psutil

from benchmarks.machine import Postgres, free_port, is_listening, new_database, wait_until

HERE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Staged:
    """A campaign in mid-bust. The Ghostmaster's link comes first, and `rolls` follows the players' order."""

    links: list[str]
    play: str
    rolls: list[str]
    forecast: str = ""
    # The first player's, whose turn it is.
    shot: str = ""
    move: str = ""
    place: str = ""


@dataclass(frozen=True)
class Site:
    port: int
    process: psutil.Process
    tables: list[Staged]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def mebibytes(self) -> float:
        """Resident memory, with that of any workers."""
        return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 2**20


def run_inside(environment: Mapping[str, str], script: str) -> bytes:
    command = [sys.executable, "-m", "firehouse", "shell", "--no-imports", "--command", script]
    return subprocess.check_output(command, env=environment, cwd=HERE)


class Sites(ExitStack):
    def __init__(self, cluster: Postgres | None, adventures: int = 500) -> None:
        super().__init__()
        self.cluster = cluster
        self.adventures = adventures

    def installation(self) -> dict[str, str]:
        """The environment of a new one, with a database of its own."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("FIREHOUSE_")}
        return environment | {
            "PYTHONDONTWRITEBYTECODE": "",  # An installed package is compiled already.
            "DJANGO_SETTINGS_MODULE": "firehouse.settings",
            "FIREHOUSE_DATA": self.enter_context(TemporaryDirectory(prefix="firehouse-bench-")),
            "DATABASE_URL": new_database(self.cluster.url) if self.cluster else "",
        }

    def firehouse(self, *, tables: int = 1, entries: int = 100, workers: int = 1, staging: str = "") -> Site:
        """`firehouse serve`, as shipped. `staging` is a call of a function in staging.py."""
        environment = self.installation()
        script = f"from benchmarks import staging; staging.{staging or f'stage({tables}, {entries})'}"
        staged = msgspec.json.decode(run_inside(environment, script), type=list[Staged])
        return Site(*self._serve(["firehouse", "serve", f"--workers={workers}"], environment), staged)

    def floor(self, name: str) -> Site:
        arguments = [
            "uvicorn",
            f"benchmarks.floors:{name}",
            "--factory",
            "--lifespan=off",
            "--log-level=error",
        ]
        return Site(*self._serve([*arguments, "--timeout-keep-alive=600"], os.environ), [])

    def _serve(self, arguments: list[str], environment: Mapping[str, str]) -> tuple[int, psutil.Process]:
        port = free_port()
        command = [sys.executable, "-m", *arguments, f"--port={port}"]
        server = self.enter_context(
            subprocess.Popen(command, env=environment, cwd=HERE, stdout=subprocess.DEVNULL)
        )
        self.callback(server.terminate)
        wait_until(lambda: is_listening(port), 120)
        return port, psutil.Process(server.pid)
