import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.support.devices import Devices, is_live, logged
from tests.support.nights import POINTS, roll
from tests.support.servers import wait_until

SPENDERS = 3


@contextmanager
def spending(night):
    """Players who spend a point a roll, and ask again with the same key until they get an answer."""
    acknowledged, stop = [], threading.Event()

    def acknowledges(client, key):
        try:
            response = roll(client, night.midas_rolls, key=key, points=1)
        except httpx.TransportError:
            return False
        assert response.status_code in (204, 429, 503), response.text
        return response.status_code == 204

    def spend(client):
        while not stop.is_set():
            key = uuid.uuid4().hex
            wait_until(lambda key=key: acknowledges(client, key), 90)
            acknowledged.append(key)

    def play_on():
        so_far = len(acknowledged)
        wait_until(lambda: len(acknowledged) > so_far + 5)

    with ThreadPoolExecutor(SPENDERS) as pool:
        spenders = [pool.submit(spend, night.server.visitor(night.players[2])) for _ in range(SPENDERS)]
        try:
            yield play_on
            play_on()
        finally:
            stop.set()
        for spender in spenders:
            spender.result()
    assert sorted(night.entries("roll")) == sorted(acknowledged)
    assert night.points("Midas") == POINTS - len(acknowledged)
    assert night.adds_up()


def has_recovered(phone, night):
    roll(night.server.visitor(night.players[2]), night.midas_rolls, "the last word")
    logged("the last word", phone)
    is_live(phone)


def test_a_server_killed_again_and_again_keeps_every_acknowledged_roll_once(night, devices):
    phone = devices.phone(night.players[0])
    moments = random.Random(1984)
    with spending(night) as play_on:
        for _ in range(5):
            play_on()
            time.sleep(moments.uniform(0, 0.05))
            night.server.kill()
            expect(phone.locator("#connection")).to_contain_text("behind")
            night.server.start()
    has_recovered(phone, night)


def test_play_and_open_pages_outlast_restarts_of_postgres(postgres, postgres_night, chromium):
    night, server = postgres_night, postgres_night.server
    devices = Devices(chromium, server)
    phone, player = devices.phone(night.players[0]), server.visitor(night.players[0])
    with spending(night) as play_on:
        for manner in ("fast", "immediate"):
            play_on()
            postgres.stop(manner)
            try:
                answers = [roll(player, night.ada_rolls), httpx.get(server.url + night.join, trust_env=False)]
                health = player.get("/healthz")
            finally:
                postgres.start()
            assert [answer.status_code for answer in (*answers, health)] == [503, 503, 503]
            assert all("Nothing already played is lost" in answer.text for answer in answers)

    has_recovered(phone, night)
    wait_until(lambda: server.query("SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"))
    assert "/join/[hidden]/" in server.printed()
    assert night.join not in server.printed()
    devices.close()
