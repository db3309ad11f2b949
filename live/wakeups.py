"""Tells every server process that a topic changed, once the change is committed."""

import asyncio
import logging
import uuid
from collections.abc import Callable

from django.db import connection, transaction

from live.hub import RETRY_SECONDS, Hub

logger = logging.getLogger(__name__)
CHANNEL = "firehouse"
THIS_PROCESS = uuid.uuid4().hex
_local: list[Callable[[str], object]] = []


def announce(topic: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{THIS_PROCESS} {topic}"])
    for wake in _local:
        transaction.on_commit(lambda wake=wake: wake(topic), robust=True)  # type: ignore[misc]


async def deliver(hub: Hub) -> None:
    """Runs until cancelled. SQLite has no NOTIFY, so there the hub's sweep finds other processes' work."""
    loop = asyncio.get_running_loop()
    _local.append(lambda topic: loop.call_soon_threadsafe(hub.wake, topic))
    try:
        if connection.vendor == "postgresql":
            await asyncio.gather(_listen(hub), hub.sweep(every=5))
        else:
            await hub.sweep(every=1)
    finally:
        _local.clear()


async def _listen(hub: Hub) -> None:
    import psycopg

    settings = connection.get_connection_params()
    for djangos_own in ("cursor_factory", "context"):
        settings.pop(djangos_own, None)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(**settings, autocommit=True) as listener:
                await listener.execute(f"LISTEN {CHANNEL}")
                hub.wake_all()  # Notices sent while nobody listened are gone for good.
                async for notice in listener.notifies():
                    process, _, topic = notice.payload.partition(" ")
                    if process != THIS_PROCESS:
                        hub.wake(topic)
        except psycopg.Error as error:
            logger.warning("Lost the database's notifications, and will listen again: %s", error)
        await asyncio.sleep(RETRY_SECONDS)
