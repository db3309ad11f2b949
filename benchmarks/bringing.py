"""A Ghostmaster drops in a long illustrated module, while the table goes on rolling."""

import asyncio
import io
import json
import random
import textwrap
import time
from collections.abc import Iterator
from contextlib import suppress
from statistics import quantiles

import httpx
import psutil
from PIL import Image

from benchmarks.clients import Group, seated
from benchmarks.latency import timed_roll
from benchmarks.printing import EM, HEIGHT, WIDTH, Printer
from benchmarks.report import Figures
from benchmarks.sites import Site, Sites

PAGES = 150
BETWEEN_ROLLS = 0.25  # seconds
SIZE, LEADING, COLUMN = 8, 10, 252
LETTERS = int(COLUMN / (SIZE * EM))
_WORDS = [
    "the",
    "a",
    "porter",
    "cellar",
    "boiler",
    "ledger",
    "hums",
    "drips",
    "behind",
    "under",
    "every",
    "nobody",
    "cold",
    "brass",
    "lift",
    "and",
    "of",
    "to",
]
_ROLLS = ("Finding it is Brains, 10.", "It takes an Easy Cool roll.", "Anyone near must roll Moves 12.")


def _painting(dice: random.Random, size: tuple[int, int]) -> bytes:
    """Blotches with a grain, which pack about as well as a painting does."""
    coarse = size[0] // 6, size[1] // 6
    picture = Image.frombytes("RGB", coarse, dice.randbytes(3 * coarse[0] * coarse[1])).resize(size)
    picture.save(file := io.BytesIO(), "JPEG", quality=60)
    return file.getvalue()


def _sentences(dice: random.Random, count: int) -> str:
    return " ".join(" ".join(dice.choices(_WORDS, k=12)).capitalize() + "." for _ in range(count))


def _scene(dice: random.Random, number: int) -> Iterator[tuple[list[str], int, str]]:
    """Each paragraph's lines, with their size and face."""
    yield [f"Room {number}"], 14, "bold"
    yield textwrap.wrap(_sentences(dice, 3), LETTERS), SIZE, "italic"
    if number % 5 == 0:
        yield [f"The Lodger of Room {number}"], 11, "bold"
        yield ["Brains 2  Cool 3", "Power 6  Poltergeist", "Goal: Keep the room"], SIZE, "plain"
    for roll in _ROLLS:
        yield textwrap.wrap(f"{_sentences(dice, 4)} {roll}", LETTERS), SIZE, "plain"
    while True:
        yield textwrap.wrap(_sentences(dice, 4), LETTERS), SIZE, "plain"


def module(pages: int = PAGES) -> bytes:
    """Two columns on parchment, with a scene to a page and a picture on two pages in three."""
    dice, printer = random.Random(1984), Printer()
    parchment = _painting(dice, (1275, 1650))
    for number in range(1, pages + 1):
        printer.page()
        printer.picture(parchment, 0, 0, WIDTH, HEIGHT)
        printer.line(250, 30, "The Longest Hotel", 7)
        printer.line(300, 770, str(number), 7)
        if number == 1:
            printer.line(44, 70, "The Longest Hotel", 24, "bold")
        paragraphs = _scene(dice, number)
        for left in (44, 316):
            y = 100
            if left > WIDTH / 2 and number % 3:
                printer.picture(_painting(dice, (1800, 1200)), left, y, COLUMN, 168)
                y += 190
            while y < 680:
                lines, size, face = next(paragraphs)
                for line in lines:
                    printer.line(left, y, line, size, face)
                    y += LEADING + size - SIZE
                y += LEADING
    return printer.pdf()


def _previewed(site: Site, table: Group, book: bytes) -> float:
    cookies = table.members[0].cookies
    headers = {"X-CSRFToken": cookies["csrftoken"], "Accept": "application/x-ndjson"}
    address = f"/c/{table.staged.play.split('/')[2]}/exchange/read/"
    with httpx.Client(base_url=site.url, cookies=cookies, timeout=120, trust_env=False) as browser:
        began = time.perf_counter()
        steps = browser.post(address, files={"file": ("hotel.pdf", book)}, headers=headers).text.splitlines()
        preview = browser.get(json.loads(steps[-1])["address"]).raise_for_status().text
        taken = time.perf_counter() - began
    assert f"Room {PAGES}" in preview, "the last scene was not found"
    return taken


async def _most_mebibytes(site: Site, work: "asyncio.Task[float]") -> float:
    most = 0.0
    while not work.done():
        with suppress(psutil.NoSuchProcess):
            most = max(most, site.mebibytes())
        await asyncio.sleep(0.05)
    return most


def long_pdf(sites: Sites) -> Figures:
    book, site = module(), sites.firehouse()

    async def run() -> Figures:
        async with seated(site, site.tables[0]) as table:
            work = asyncio.create_task(asyncio.to_thread(_previewed, site, table, book))
            memory, rolls = asyncio.create_task(_most_mebibytes(site, work)), []
            while not work.done():
                await asyncio.sleep(BETWEEN_ROLLS)
                rolls.append(await timed_roll(table))
            return {"pdf_s": await work, "pdf_mib": await memory, "pdf_roll_ms": quantiles(rolls, n=20)[-1]}

    return asyncio.run(run()) | {"pdf_mb": len(book) / 2**20}
