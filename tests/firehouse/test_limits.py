import re
import socket
import time

import httpx
import pytest
from django.test import Client

from accounts.limits import Limit
from accounts.models import Tally
from campaigns.members import membership
from firehouse import handler, throttling
from tests.support.nights import post_form, watching


@pytest.fixture
def clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr("accounts.limits.time", type("Clock", (), {"time": lambda: now[0]}))
    return now


def tighten(monkeypatch, name, most):
    monkeypatch.setattr(throttling, name, Limit(name, most, seconds=60))


def test_workers_share_a_count_that_starts_again_after_its_period(db, clock):
    one, other = Limit("test", most=3, seconds=60), Limit("test", most=3, seconds=60)
    assert [worker.wait_for("ray") for worker in (one, other, one, other, one)] == [0, 0, 0, 60, 60]
    assert one.wait_for("egon") == 0
    clock[0] += 45
    assert one.wait_for("ray") == 15
    clock[0] += 16
    assert one.wait_for("ray") == 0
    assert [tally.attempts for tally in Tally.objects.all()] == [1]


def test_an_action_every_two_seconds_all_night_costs_no_query(db, clock, django_assert_num_queries):
    limit = Limit("test", most=600, seconds=60, batch=throttling.ACTIONS_FROM_A_BROWSER.batch)
    with django_assert_num_queries(0):
        for _ in range(1000):
            clock[0] += 2
            assert limit.wait_for("ray") == 0
    assert 600 <= [limit.wait_for("egon") for _ in range(1000)].count(0) < 650


def test_one_runaway_browser_is_stopped_and_the_rest_of_the_table_plays_on(firm, monkeypatch):
    tighten(monkeypatch, "ACTIONS_FROM_A_BROWSER", 2)
    runaway, roll = firm.browser(firm.players[0]), firm.url("roll", firm.ada)
    *allowed, refused = [runaway.post(roll, {"difficulty": 5}) for _ in range(3)]
    assert [response.status_code for response in (*allowed, refused)] == [204, 204, 429]
    assert f"Try again in {refused['Retry-After']} seconds" in refused.text
    assert firm.log().count("Ada rolls") == 2
    assert runaway.get(firm.url("play")).status_code == 200
    assert firm.browser().post(roll, {"difficulty": 5}).status_code == 204


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")],
)
def test_joining_and_personal_links_are_limited_by_address(firm, monkeypatch, first, same, other):
    tighten(monkeypatch, "LINKS_FROM_AN_ADDRESS", 1)
    join = f"/join/{firm.campaign.join_token}/"
    assert Client(REMOTE_ADDR=first).post("/return/a-guess/").status_code == 404
    assert Client(REMOTE_ADDR=same).post(join, {"name": "Dana"}).status_code == 429
    assert Client(REMOTE_ADDR=other).post(join, {"name": "Dana"}).status_code == 302


def test_guesses_at_one_account_add_up_across_addresses_spellings_and_pages(db, monkeypatch):
    tighten(monkeypatch, "PASSWORDS_FOR_A_USERNAME", 2)
    guesses = [
        ("/sign-in/", "egon"),
        ("/admin/login/", " Egon"),
        ("/sign-in/", "ＥＧＯＮ"),
        ("/sign-in/", "ray"),
    ]
    answers = [
        Client(REMOTE_ADDR=f"192.0.2.{number}").post(page, {"username": name, "password": "?"}).status_code
        for number, (page, name) in enumerate(guesses)
    ]
    assert answers == [200, 200, 429, 200]


def first_line_for(server, headers):
    """What the server says to a request's headers alone."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(
            f"POST / HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n{headers}\r\n\r\n".encode()
        )
        return connection.makefile().readline()


def owner_of(server):
    owner = httpx.Client(base_url=server.url, trust_env=False, timeout=30)
    link = re.search(r"/welcome/\S+", server.printed())[0]
    post_form(owner, link, username="egon", password1="slime and tide", password2="slime and tide")
    return owner


def test_an_outsize_request_is_refused_before_it_is_sent(server):
    owner = owner_of(server)
    cookie = f"Cookie: sessionid={owner.cookies['sessionid']}"
    upload = "Content-Type: multipart/form-data; boundary=x\r\nContent-Length: "
    assert "413" in first_line_for(server, f"Content-Length: {21 * 2**20}")
    assert "100" in first_line_for(server, f"{upload}{21 * 2**20}")
    assert "413" in first_line_for(server, f"{upload}{2**30}")
    assert "100" in first_line_for(server, f"{upload}{2**30}\r\n{cookie}")
    assert "413" in first_line_for(server, f"{upload}{2**31}\r\n{cookie}")
    assert "20 MB of text" in owner.post("/", content=(b"x" * 2**20 for _ in range(21))).text


def test_a_password_reset_from_the_command_line_signs_everyone_else_out(server):
    owner = owner_of(server)
    play = post_form(owner, "/", name="Spook Shifters").headers["Location"]
    with watching(owner, play) as until:
        # With no terminal of its own, it reads the new password from standard input.
        server.run("changepassword", "egon", input="a brand new one\n" * 2, start_new_session=True)
        until("event: closed")
    assert owner.get(play).status_code == 404
    assert post_form(owner, "/sign-in/", username="egon", password="a brand new one").status_code == 302


def test_only_a_ghostmaster_may_send_an_outsize_adventure(firm, rf, settings, monkeypatch):
    monkeypatch.setattr(handler, "close_old_connections", lambda: None)

    membership.add_member(firm.gm, "Janine", is_ghostmaster=True)
    helper = firm.campaign.members.get(name="Janine")

    def allowance(member, name):
        request = rf.post(firm.url(name))
        request.COOKIES = {key: cookie.value for key, cookie in firm.browser(member).cookies.items()}
        return handler._largest_upload(request)

    assert allowance(helper, "hand-in") == settings.LARGEST_ADVENTURE_UPLOAD
    assert allowance(helper, "exchange") == settings.LARGEST_UPLOAD
    assert allowance(firm.players[0], "hand-in") == settings.LARGEST_UPLOAD
