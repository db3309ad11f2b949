import asyncio
import re

from benchmarks.clients import Group, seated
from benchmarks.report import Figures
from benchmarks.sites import Sites

GHOSTS = 3
MOST_STEPS = 400
# What is pressed, in order of preference. The players fire, and the Ghostmaster sees to the rest.
BUTTONS = ("answer/", "dismiss/", r"shoot/[\w-]+/(?=[^<]*>\s*Fire at)", "pass/", r"rounds/\d+/end/")


async def _press_the_next_button(table: Group, pages: list[str]) -> None:
    for button in BUTTONS:
        for seat in range(1, len(pages)) if "shoot" in button else [0]:
            for path in re.findall(rf"/c/[\w/-]+/{button}", pages[seat]):
                await table.members[seat].get(path)
                if await table.members[seat].post(path) == 204:
                    return


async def play_a_bust(table: Group) -> None:
    play = table.staged.play
    for member in table.members:
        await member.get(play)
    trapped: set[str] = set()
    for _ in range(MOST_STEPS):
        pages = [
            (await each.get(f"/live{play}", Accept="application/json")).decode() for each in table.members
        ]
        trapped.update(re.findall(r"(Spook \d) is in the trap", pages[0]))
        if len(trapped) == GHOSTS:
            return
        await _press_the_next_button(table, pages)
    raise AssertionError("The bust never ended.")


def idle(sites: Sites) -> Figures:
    site = sites.firehouse()

    async def run() -> float:
        async with seated(site, site.tables[0]) as table:
            await play_a_bust(table)
            await asyncio.sleep(3)
            return site.mebibytes()

    return {"idle_mib": asyncio.run(run())}
