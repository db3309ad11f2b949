"""Pages behind a proxy that holds streams back, at an address that changes from night to night."""

from playwright.sync_api import expect

from tests.support.devices import Devices, is_live, logged, press
from tests.support.nights import Night, roll
from tests.support.servers import free_port, wait_until
from tests.support.tunnel import Tunnel


def test_tabs_stay_live_through_a_tunnel_and_everyone_gets_back_when_its_address_changes(installed, chromium):
    night, server, devices = Night(installed), installed, Devices(chromium, installed)
    server.port = free_port()
    with Tunnel(server.port) as tunnel:
        server.start("--url", monday := tunnel.url("monday"))
        gm, phone = devices.laptop(night.gm), devices.phone(monday + night.players[0])
        people = night.play.replace("/play/", "/people/")

        tabs = [phone, *(phone.context.new_page() for _ in range(4))]
        for tab in tabs[1:]:
            tab.goto(monday + night.play)
            is_live(tab)
        roll(server.visitor(night.players[0]), night.ada_rolls, "heard in every tab")
        logged("heard in every tab", *tabs)
        wait_until(lambda: len(tunnel.in_flight) == 3)
        for tab in tabs[:-1]:
            tab.close()

        # Having found out once, a tab does not try a stream again.
        phone = tabs[-1]
        tunnel.asked.clear()
        phone.reload()
        is_live(phone)
        assert not [path for path, headers in tunnel.asked if headers["Accept"] == "text/event-stream"]
        assert server.query("SELECT id FROM campaigns_presence")

        # Some tunnels answer 404 while they are down.
        tunnel.when_down, tunnel.behind = 404, free_port()
        with phone.expect_response(lambda response: response.status == 404):
            roll(server.visitor(night.players[0]), night.ada_rolls, "ending the open poll")
        with phone.expect_response(
            lambda response: response.status == 404 and response.request.method == "POST"
        ):
            phone.get_by_label("Table talk").fill("Anyone there?")
            phone.keyboard.press("Enter")
        tunnel.behind = server.port
        logged("Anyone there?", phone)
        phone.goto("about:blank")
        wait_until(lambda: not server.query("SELECT id FROM campaigns_presence"))

        server.stop()
        server.start("--url", tuesday := tunnel.url("tuesday"))
        assert phone.goto(tuesday + night.play).status == 404
        gm.goto(people)
        phone.goto(link := gm.get_by_role("textbox", name="Join link").input_value())
        assert link == tuesday + night.join
        press(phone, "Player A")
        press(gm, "Let them in")
        is_live(phone)
        expect(phone.locator("main")).to_contain_text("Ada")
        devices.close()
    assert devices.errors == []
    assert "Traceback" not in server.printed()
