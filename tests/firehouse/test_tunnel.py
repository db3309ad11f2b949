"""`serve --url`, behind a proxy that holds every response back until it ends."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.management import CommandError, call_command

from firehouse.throttling import PASSWORDS_FROM_AN_ADDRESS
from tests.support.nights import Night, act, post_form, roll
from tests.support.servers import free_port, wait_until
from tests.support.tunnel import Tunnel

NAME = "slime-and-tide.example"


def visitor(tunnel, address="127.0.0.2"):
    return httpx.Client(
        base_url=f"http://127.0.0.1:{tunnel.port}",
        headers={"Host": NAME},
        transport=httpx.HTTPTransport(local_address=address),
        trust_env=False,
        timeout=30,
    )


def test_a_tunnel_keeps_the_first_run_link_at_home_and_tells_its_visitors_apart(installed):
    installed.port = free_port()
    with Tunnel(installed.port, "https") as tunnel:
        server = installed.start("--url", f" {NAME.upper()}/")
        assert f"open at https://{NAME}/" in server.printed()
        link = re.search(rf"http://localhost:{server.port}(/welcome/\S+)", server.printed())[1]
        friend = visitor(tunnel)
        assert friend.get(link).status_code == 404
        assert friend.get(link, headers={"Host": "localhost"}).status_code == 404

        gm = httpx.Client(base_url=server.url, trust_env=False, timeout=30)
        post_form(gm, link, username="egon", password1="slime and tide", password2="slime and tide")
        play = post_form(gm, "/", name="Spook Shifters").headers["Location"]
        assert f"https://{NAME}/join/" in gm.get(play.replace("/play/", "/people/")).text

        door = friend.get("/sign-in/")
        assert "Secure" in door.headers["Set-Cookie"]

        def guess(client, number):
            token = door.cookies["csrftoken"]
            headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Origin": f"https://{NAME}"}
            headers["X-Forwarded-For"] = f"203.0.113.{number}"
            return client.post("/sign-in/", data={"username": f"guess{number}"}, headers=headers).status_code

        most = PASSWORDS_FROM_AN_ADDRESS.most
        assert [guess(friend, number) for number in range(most + 1)] == [200] * most + [429]
        assert guess(visitor(tunnel, "127.0.0.3"), 0) == 200

        tunnel.scheme = "http"
        assert friend.get("/sign-in/?next=/").headers["Location"] == f"https://{NAME}/sign-in/?next=/"


def test_a_polling_page_is_sent_what_differs_and_counts_as_present_between_requests(installed):
    night = Night(installed)
    server = installed.start()
    gm, ada, ben = map(server.visitor, [night.gm, *night.players[:2]])

    def poll(has="", tab="one", client=ada):
        return client.get(f"/live{night.play}", headers={"Firehouse-Tab": tab, "Firehouse-Has": has})

    def present():
        return server.query("SELECT id FROM campaigns_presence")

    whole = poll().json()
    assert len(arrived := present()) == 1
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(poll, whole["has"])
        roll(ada, night.ada_rolls, "through the tunnel")
        news = waiting.result().json()
    (_, newest), *older = news["patch"]["log"]
    assert "through the tunnel" in newest
    assert {html for _, html in older} == {None}
    assert present() == arrived

    # An answer that was lost on the way, or another worker, costs only the whole page.
    for again in (poll(whole["has"]), poll(whole["has"], tab="new to this worker")):
        assert all(html for _, html in again.json()["patch"]["log"])

    with httpx.Client(base_url=server.url, trust_env=False) as stranger:
        assert poll(client=stranger).status_code == 404
    assert poll(client=ben).json()["has"] != news["has"]

    [(seat,)] = server.query("SELECT id FROM campaigns_member WHERE name = 'Player A'")
    seat = re.sub(r"^(\w{8})(\w{4})(\w{4})(\w{4})", r"\1-\2-\3-\4-", str(seat))
    assert act(gm, f"{gm.home}people/{seat}/link/").status_code == 204
    wait_until(lambda: poll().status_code == 404)
    wait_until(lambda: not present())


@pytest.mark.parametrize("typed", ["https://example.org/play/", "ftp://example.org", "https://"])
def test_an_address_that_cannot_be_a_tunnels_is_refused(typed):
    with pytest.raises(CommandError, match="--url must look like"):
        call_command("serve", url=typed)
