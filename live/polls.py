"""Long polling, for pages behind a proxy that holds a response back until it ends.

A page says what it has by a fingerprint, and is answered when there is something else to show. So any worker
can answer, and the one that answered last need send only the difference. Waiting costs no thread.
"""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TypedDict

from live.hub import Hub, Stream, Watcher
from live.regions import Page, fingerprint, patch

# How long a page that has stopped asking still counts as open: once to twice this.
LINGER_SECONDS = 3


class PollAnswer(TypedDict):
    patch: dict[str, list[tuple[str, str | None]]]
    has: str


@dataclass(eq=False)
class Poller:
    """An open page, kept from one of its requests to the next."""

    stream: Stream
    sent: Page = field(default_factory=dict)
    waiting: int = 0
    heard_lately: bool = True

    async def news(self, has: str) -> PollAnswer:
        """Waits until the page differs from the one with this fingerprint, or may no longer be watched."""
        stream = self.stream
        self.waiting += 1
        try:
            while not stream.refused and (not stream.page or fingerprint(stream.page) == has):
                self.sent = stream.page
                stream.stirred.clear()
                await stream.stirred.wait()
        finally:
            self.waiting -= 1
            self.heard_lately = True
        theirs = self.sent if fingerprint(self.sent) == has else {}
        self.sent = stream.page
        return PollAnswer(patch=patch(theirs, stream.page), has=fingerprint(stream.page))


class Pollers:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.open: dict[Hashable, Poller] = {}
        self.keepers: set[asyncio.Task[None]] = set()

    def find(self, key: Hashable) -> Poller | None:
        poller = self.open.get(key)
        return poller if poller and not poller.stream.refused else None

    async def add(self, key: Hashable, watcher: Watcher) -> Poller:
        poller = self.open[key] = Poller(await self.hub.arrive(watcher))
        self.keepers.add(keeper := asyncio.create_task(self._keep(key, poller)))
        keeper.add_done_callback(self.keepers.discard)
        return poller

    async def _keep(self, key: Hashable, poller: Poller) -> None:
        try:
            while poller.waiting or poller.heard_lately:
                poller.heard_lately = False
                await asyncio.sleep(LINGER_SECONDS)
        finally:
            if self.open.get(key) is poller:
                del self.open[key]
            await self.hub.leave(poller.stream)
