import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack

from benchmarks import ageing, bringing, browser, latency, load, memory, moving, report, stalling
from benchmarks.machine import Missing, Postgres
from benchmarks.report import Figures
from benchmarks.sites import Sites

MEASURES: dict[str, Callable[[Sites], Figures]] = {
    "roll": latency.roll,
    "roll-under-load": stalling.roll_under_load,
    "click": browser.click,
    "first-load": browser.first_load,
    "long-log": latency.long_log,
    "search": latency.search,
    "aged": ageing.aged,
    "crowd": latency.crowd,
    "haunted-house": latency.walk_in_the_house,
    "idle": memory.idle,
    "move": moving.move,
    "pdf": bringing.long_pdf,
    "load": load.many_tables,
}
DATABASES = ("sqlite", "postgres")


def measure(database: str, names: list[str], adventures: int) -> Figures:
    figures: Figures = {}
    with ExitStack() as cleanup:
        cluster = Postgres() if database == "postgres" else None
        if cluster:
            cleanup.callback(cluster.remove)
        for name in names:
            if cluster or name != "load":
                print(f"{database}: {name}…", file=sys.stderr)
                with Sites(cluster, adventures) as sites:
                    figures |= {key: round(value, 2) for key, value in MEASURES[name](sites).items()}
    return figures


def main() -> None:
    parser = ArgumentParser(prog="scripts/bench", description="Prints the table in docs/performance.md.")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES), help="some rows")
    parser.add_argument("--database", choices=DATABASES, help="one database")
    parser.add_argument("--adventures", type=int, default=500, help="how old the aged campaign is")
    options = parser.parse_args()
    if options.adventures < ageing.YOUNG:
        parser.error(f"--adventures must be at least {ageing.YOUNG}")
    try:
        results = {
            name: measure(name, options.only, options.adventures)
            for name in DATABASES
            if options.database in (None, name)
        }
    except Missing as missing:
        sys.exit(str(missing))
    print(json.dumps(results, indent=2) if options.json else report.table(results))


main()
