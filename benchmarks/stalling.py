"""Rolls, while the Ghostmaster keeps the server as busy as it allows."""

import asyncio
from collections.abc import Iterator
from itertools import count
from statistics import quantiles

from benchmarks.clients import Group, Visitor, seated
from benchmarks.latency import REST_SECONDS, WARM_UP, timed_roll
from benchmarks.report import Figures
from benchmarks.sites import Site, Sites

ROLLS, FORECASTS = 200, 8
# Ten different pools, and the most dice that those may add up to.
LARGEST = "team=3,4,5,6,7,8,9,10,11,12&power=30&rounds=100&length=100"


async def _p95(table: Group, times: int) -> float:
    taken = []
    for _ in range(times):
        await asyncio.sleep(REST_SECONDS)
        taken.append(await timed_roll(table))
    return quantiles(taken, n=20)[-1]


async def _keep_forecasting(site: Site, table: Group, numbers: Iterator[int], enough: asyncio.Event) -> None:
    """Each differs from all the others, so that none is remembered."""
    tab = Visitor(site)
    tab.cookies = table.members[0].cookies
    while not enough.is_set():
        first, second = divmod(next(numbers), 10)
        address = f"{table.staged.forecast}?{LARGEST}&difficulty={10 + first},{10 + second}" + ",10" * 8
        assert b"<rect" in await tab.get(address, **{"Accept-Encoding": ""}), "a forecast was refused"
    tab.hang_up()


def roll_under_load(sites: Sites) -> Figures:
    site = sites.firehouse()

    async def run() -> tuple[float, float]:
        async with seated(site, site.tables[0]) as table, asyncio.TaskGroup() as group:
            await _p95(table, WARM_UP)
            at_rest = await _p95(table, ROLLS)
            numbers, enough = count(), asyncio.Event()
            for _ in range(FORECASTS):
                group.create_task(_keep_forecasting(site, table, numbers, enough))
            loaded = await _p95(table, ROLLS)
            enough.set()
            return loaded, at_rest

    loaded, at_rest = asyncio.run(run())
    return {"roll_under_load": loaded / at_rest, "loaded_p95_ms": loaded, "resting_p95_ms": at_rest}
