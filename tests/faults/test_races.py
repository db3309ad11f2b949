import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from rules.brownie_points import Grade, award
from tests.support.nights import act

RACERS = 20


def race(clients, path, key=None, **data):
    start = threading.Barrier(len(clients))

    def run(client):
        start.wait()
        return act(client, path, key, **data).status_code

    with ThreadPoolExecutor(len(clients)) as pool:
        return Counter(pool.map(run, clients))


def one_wins(statuses):
    return statuses[204] == 1 and statuses[404] + statuses[422] == RACERS - 1


def test_what_twenty_clients_race_to_do_happens_once(night):
    clients = [night.server.visitor(night.gm) for _ in range(RACERS)]

    assert one_wins(race(clients, night.ada_rolls, points=15, aloud="on", difficulty=5))
    assert night.points("Ada") == 5

    assert one_wins(race(clients, night.ben_answers, points=2, aloud="on"))
    assert night.points("Ben") == 18

    assert one_wins(race(clients, night.end_round(1)))
    assert night.server.query("SELECT round FROM encounters_encounter") == [(2,)]

    race(clients, night.close_adventure, grade="completed", **{f"in_{night.ada}": "on"})
    assert night.points("Ada") == 5 + (paid := award(15, Grade.COMPLETED))

    for kind in ("roll", "answer_prompt", "end_round", "close_adventure"):
        assert len(night.entries(kind)) == 1

    # One tap, sent twenty times over, is told twenty times that it worked.
    assert race(clients, night.ada_rolls, "one-tap", points=1, aloud="on", difficulty=5) == {204: RACERS}
    assert night.points("Ada") == 4 + paid
    assert night.adds_up()
