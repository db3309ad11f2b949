import re
from contextlib import ExitStack

import psutil
import pytest

from tests.support.nights import Night, post_form, roll, watching
from tests.support.servers import Installation, new_database, wait_until

SHARED = {"FIREHOUSE_SECRET_KEY": "the one thing, besides the database, that these servers have in common"}


def start_together(stack, servers):
    for server in servers:
        stack.callback(server.stop)
        server.launch("serve", "--port", "{port}")
    printed = [server.answering().printed() for server in servers]
    assert not any("Traceback" in each for each in printed)
    assert len({re.search(r"/welcome/\S+", each)[0] for each in printed}) == 1


def test_two_first_starts_on_one_sqlite_folder_take_turns(tmp_path):
    with ExitStack() as stack:
        start_together(stack, [Installation(tmp_path), Installation(tmp_path)])


def test_two_servers_that_share_only_postgres_and_a_key_act_as_one(postgres, tmp_path):
    url = new_database(postgres.url)
    here, there = (Installation(tmp_path / name, url, **SHARED) for name in ("here", "there"))
    with ExitStack() as stack:
        start_together(stack, [here, there])
        night = Night(here)
        player, gm = here.visitor(night.players[0]), here.visitor(night.gm)
        listening = (
            "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
        )
        wait_until(lambda: len(here.query(listening)) == 2)

        with watching(gm, night.play, there.url) as until:
            for number in range(3):
                roll(player, night.ada_rolls, f"from afar {number}", key=f"tap-{number}", points=1)
                until(f"from afar {number}")
        assert roll(player, there.url + night.ada_rolls, key="tap-0", points=1).status_code == 204
        assert night.points("Ada") == 17

        guessers = [server.visitor(night.players[1]) for server in (here, there)]
        guesses = [post_form(each, "/sign-in/", username="egon", password="?") for each in guessers * 11]
        assert [guess.status_code for guess in guesses] == [200] * 20 + [429] * 2


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_workers_are_replaced_when_they_die_and_end_with_their_supervisor(installed, ending):
    night = Night(installed)
    server = installed.start("--workers", "2")

    def workers():
        children = psutil.Process(server.process.pid).children()
        return [child for child in children if is_alive(child) and "spawn_main" in " ".join(child.cmdline())]

    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    first, _ = workers()
    first.kill()
    wait_until(lambda: first not in (now := workers()) and len(now) == 2)
    player, last = server.answering().visitor(night.players[0]), workers()
    with watching(server.visitor(night.gm), night.play) as until:
        roll(player, night.ada_rolls, "through either")
        until("through either")
        getattr(server, ending)()
        wait_until(lambda: not any(map(is_alive, last)))
