import asyncio
import re

from benchmarks.clients import Table, seated
from benchmarks.report import Figures
from benchmarks.sites import Sites

GHOSTS = 3
MOST_STEPS = 600
# What the Ghostmaster presses, in order of preference.
BUTTONS = ("answer", "dismiss", r"shoot/[\w-]+", "pass", r"rounds/\d+/end")


async def play_a_bust(table: Table) -> None:
    gm, play = table.members[0], table.staged.play
    for member in table.members:
        await member.get(play)
    trapped: set[str] = set()
    for _ in range(MOST_STEPS):
        page = (await gm.get(f"/live{play}", Accept="application/json")).decode()
        trapped.update(re.findall(r"(Spook \d)[^<]* is in the trap", page))
        if len(trapped) == GHOSTS:
            return
        for path in (path for button in BUTTONS for path in re.findall(rf"/c/[\w/-]+/{button}/", page)):
            await gm.get(path)
            if await gm.post(path) == 204:
                break
        await asyncio.sleep(0.1)
    raise AssertionError("The bust never ended.")


def idle(sites: Sites) -> Figures:
    site = sites.firehouse()

    async def run() -> float:
        async with seated(site, site.tables[0]) as table:
            await play_a_bust(table)
            await asyncio.sleep(3)
            return site.mebibytes()

    return {"idle_mib": asyncio.run(run())}
