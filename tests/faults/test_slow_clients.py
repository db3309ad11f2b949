import socket
from contextlib import ExitStack, suppress

import psutil

from firehouse.handler import THREADS
from tests.support.nights import Night, roll, watching
from tests.support.servers import wait_until


def begin(server, request):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(request.encode())
    return connection


def stream_request(night, client):
    cookie = f"sessionid={client.cookies['sessionid']}"
    return f"GET /live{night.play} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n"


def pages_open(server):
    return server.query("SELECT count(*) FROM campaigns_presence")[0][0]


def test_a_client_that_stops_reading_holds_nobody_up_and_is_dropped(installed):
    night = Night(installed)
    installed.environment["FIREHOUSE_TEST_STALLED_SECONDS"] = "1"
    server = installed.start()
    gm, player = server.visitor(night.gm), server.visitor(night.players[0])

    with begin(server, stream_request(night, player)) as stalled, watching(gm, night.play) as until:
        wait_until(lambda: pages_open(server) == 1)
        for number in range(40):
            assert roll(gm, night.ada_rolls, f"heap {number}", adjustment=450).status_code == 204
            until(f"heap {number}")
        wait_until(lambda: pages_open(server) == 0)
        with suppress(ConnectionResetError):
            while stalled.recv(2**16):  # This times out unless the server has hung up.
                pass
    assert "Traceback" not in server.printed()


def test_open_streams_and_half_sent_requests_hold_no_thread_and_no_database_connection(night):
    server = night.server
    player = server.visitor(night.players[0])
    half_sent = f"POST {night.ada_rolls} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\npoints="
    with ExitStack() as waiting:
        for request in [stream_request(night, player)] * 60 + [half_sent] * 20:
            waiting.enter_context(begin(server, request))
        wait_until(lambda: pages_open(server) == 60)

        assert roll(player, night.ada_rolls).status_code == 204
        assert psutil.Process(server.process.pid).num_threads() <= THREADS + 6
        if server.database_url:
            connections = server.query("SELECT 1 FROM pg_stat_activity WHERE datname = current_database()")
            assert len(connections) <= THREADS + 5
    wait_until(lambda: pages_open(server) == 0)
    assert len(night.entries("roll")) == 1
