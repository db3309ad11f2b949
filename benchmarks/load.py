import asyncio
import random
from contextlib import AsyncExitStack
from statistics import median, quantiles

from benchmarks.clients import PATIENCE_SECONDS, Group, seated
from benchmarks.report import Figures
from benchmarks.sites import Site, Sites
from firehouse.serving import allow_many_streams

TABLES, SEATS, WORKERS = 200, 6, 2
EVERY, SECONDS = 10, 60
ARRIVING_TOGETHER = 8


async def _play(table: Group, offset: float) -> list[list[float]]:
    """Keeps to the timetable however slow the answers are, so that a struggling server gets no rest."""

    async def act(delay: float) -> list[float]:
        await asyncio.sleep(delay)
        return await table.roll()

    return await asyncio.gather(*(act(offset + start) for start in range(0, SECONDS, EVERY)))


async def _evening(site: Site) -> Figures:
    async with AsyncExitStack() as room:
        door = asyncio.Semaphore(ARRIVING_TOGETHER)

        async def arrive(number: int) -> Group:
            async with door:  # Each table has an address of its own, as a proxy would report it.
                return await room.enter_async_context(seated(site, site.tables[number], f"10.0.0.{number}"))

        tables = await asyncio.gather(*map(arrive, range(TABLES)))
        moments = random.Random(1984)
        playing = asyncio.gather(*(_play(table, 2 + moments.uniform(0, EVERY)) for table in tables))
        peak = 0.0
        while not playing.done():
            peak = max(peak, site.mebibytes())
            await asyncio.wait([playing], timeout=2)

    actions = [arrivals for table in playing.result() for arrivals in table]
    slowest = [max(each) if len(each) == SEATS else PATIENCE_SECONDS * 1000 for each in actions]
    return {
        "load_p95_ms": quantiles(slowest, n=20)[-1],
        "load_median_ms": median(slowest),
        "load_lost": sum(SEATS - len(each) for each in actions),
        "load_deliveries": SEATS * len(actions),
        "load_mib": peak,
    }


def many_tables(sites: Sites) -> Figures:
    allow_many_streams()
    return asyncio.run(_evening(sites.firehouse(tables=TABLES, workers=WORKERS)))
