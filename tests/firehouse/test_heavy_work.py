"""The handler with its views replaced by ones that wait, so that nothing depends on timing."""

import asyncio
import os
import sys
import threading
import time
from uuid import uuid4

import pytest
from django.http import HttpResponse
from django.urls import reverse

from firehouse.handler import HEAVY_THREADS, MOST_HEAVY_REQUESTS, Handler
from rules.forecast import read_team
from rules.refusal import Refusal
from toolkit import subprocesses

ID = uuid4()
FORECAST, ROLL = reverse("forecast", args=[ID, ID]), reverse("roll", args=[ID, ID])


class Waiting(Handler):
    def __init__(self):
        super().__init__()
        self.carry_on, self.begun = threading.Event(), []

    def _respond(self, request, content, send_now):
        self.begun.append((request.path, threading.current_thread().name.partition("_")[0]))
        assert request.path != FORECAST or self.carry_on.wait(30)
        return HttpResponse()

    async def ask(self, path, upload=b"", leaves=False):
        """Gives the status, if there was an answer."""
        received, sent = asyncio.Queue(), []
        received.put_nowait({"type": "http.request", "body": upload})
        if leaves:
            received.put_nowait({"type": "http.disconnect"})
        headers = [(b"content-type", b"multipart/form-data; boundary=x")] if upload else []

        async def send(message):
            sent.append(message)

        await self({"type": "http", "method": "POST", "path": path, "headers": headers}, received.get, send)
        return sent[0]["status"] if sent else None


def test_a_roll_passes_a_full_queue_of_forecasts_and_one_more_is_turned_away():
    handler, usual = Waiting(), sys.getswitchinterval()

    async def play():
        queue = asyncio.gather(*(handler.ask(FORECAST) for _ in range(MOST_HEAVY_REQUESTS)))
        await asyncio.sleep(0)
        assert await handler.ask(ROLL) == 200
        assert await handler.ask(FORECAST) == 503
        assert len(handler.begun) <= HEAVY_THREADS + 1
        assert sys.getswitchinterval() < usual
        handler.carry_on.set()
        assert set(await queue) == {200}

    asyncio.run(play())
    assert sys.getswitchinterval() == pytest.approx(usual)


def test_a_forecast_that_nobody_is_waiting_for_any_more_is_skipped():
    handler = Waiting()

    async def play():
        ahead = asyncio.gather(*(handler.ask(FORECAST) for _ in range(HEAVY_THREADS)))
        await asyncio.sleep(0)
        assert await handler.ask(FORECAST, leaves=True) is None
        handler.carry_on.set()
        await ahead

    asyncio.run(play())
    handler.heavy.threads.shutdown()
    assert len(handler.begun) == HEAVY_THREADS


@pytest.mark.parametrize(
    ("path", "upload", "threads"),
    [
        *((reverse(name, args=[ID]), b"", "heavy") for name in ("statistics", "hand-in", "export-archive")),
        (reverse("import-tray", args=[ID, ID]), b"", "heavy"),
        (reverse("write-page", args=[ID]), b'form-data; name="picture"; filename="a.png"', "heavy"),
        (reverse("write-page", args=[ID]), b'form-data; name="picture"; filename=""', "views"),
        (reverse("play", args=[ID]), b"", "views"),
        ("/nowhere/", b"", "views"),
    ],
    ids=["statistics", "paste", "archive", "import", "picture", "no picture", "play", "nowhere"],
)
def test_heavy_requests_keep_off_the_threads_that_play_uses(path, upload, threads):
    handler = Waiting()
    asyncio.run(handler.ask(path, upload))
    assert handler.begun == [(path, threads)]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
def test_work_done_apart_cannot_take_more_than_its_memory():
    with pytest.raises(Refusal, match="could finish"):
        subprocesses.in_subprocess(bytearray, subprocesses.MOST_BYTES)


def test_work_done_apart_says_how_far_it_has_got():
    shares = []
    with subprocesses.Subprocess() as process:
        assert subprocesses.finished(process.follow(subprocesses.report, 0.5), shares.append) is None
        assert process.call(float, "0.25") == 0.25
    assert shares == [0.5]


def test_work_done_apart_has_its_own_process_and_brings_back_its_refusal():
    assert subprocesses.in_subprocess(os.getpid) != os.getpid()
    with pytest.raises(Refusal, match="whole number"):
        subprocesses.in_subprocess(read_team, "lots")


@pytest.mark.parametrize("work", [(time.sleep, 30), (os._exit, 9)], ids=["too long", "killed"])
def test_work_that_cannot_finish_is_refused(monkeypatch, work):
    monkeypatch.setattr(subprocesses, "LONGEST_SECONDS", 0.5)
    with pytest.raises(Refusal, match="could finish"):
        subprocesses.in_subprocess(*work)
