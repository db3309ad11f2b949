"""A long campaign leaves one installation and arrives at another."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.machine import new_database
from benchmarks.report import Figures
from benchmarks.sites import Sites

ENTRIES = 100_000


def _seconds(environment: dict[str, str], *arguments: str) -> float:
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "firehouse", *arguments], env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return time.perf_counter() - began


def move(sites: Sites) -> Figures:
    folder = Path(sites.enter_context(TemporaryDirectory(prefix="firehouse-bench-")))
    archive = folder / "campaign.zip"
    site = sites.firehouse(entries=ENTRIES)
    origin = site.process.environ()
    destination = origin | {
        "FIREHOUSE_DATA": str(folder),
        "DATABASE_URL": new_database(sites.cluster.url) if sites.cluster else "",
    }
    _seconds(destination, "migrate")

    leaving = _seconds(origin, "export", site.tables[0].play.split("/")[2], str(archive))
    arriving = _seconds(destination, "import", str(archive))
    return {"move_s": leaving + arriving, "export_s": leaving, "import_s": arriving}
