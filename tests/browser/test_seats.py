"""Taps, tabs and the Back button."""

import re

from playwright.sync_api import expect

from tests.support.devices import dialog, is_live, logged, press, submit


def test_a_double_tap_passes_once_and_a_closed_dialog_keeps_its_writing(devices):
    gm = devices.laptop(devices.server.demo()["ghostmaster"])
    sent = []
    gm.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    gm.clock.install()
    gm.clock.pause_at(gm.evaluate("Date.now()") / 1000 + 5)  # A slow machine must not part the two taps.
    step = gm.locator("#next-step")
    first = step.inner_text()
    step.hover()
    for _ in range(2):
        gm.mouse.down()
        gm.mouse.up()
        expect(step).not_to_have_text(first)
    gm.clock.resume()

    press(gm, "Whisper…")
    writing = dialog(gm).locator("[name=message]")
    assert len(sent) == 1
    writing.fill("The usher did it.")
    dialog(gm).get_by_label("Player 1").check()
    gm.keyboard.press("Escape")
    press(gm, "Whisper…")
    expect(writing).to_have_value("The usher did it.")
    expect(dialog(gm).get_by_label("Player 1")).to_be_checked()
    submit(gm)
    logged("The usher did it.", gm)
    press(gm, "Whisper…")
    expect(writing).to_have_value("")


def test_going_back_and_sending_again_makes_one_campaign_and_one_star(devices):
    gm = devices.laptop()
    gm.goto(re.search(r"/welcome/[\w-]+/", devices.server.printed())[0])
    gm.get_by_label("Username").fill("dana")
    for label in ("Password", "Password again"):
        gm.get_by_label(label, exact=True).fill("slime and tide")
    gm.get_by_role("button", name="Create the account").dblclick(delay=50)
    for _ in range(2):
        gm.get_by_label("Franchise name").fill("Boo Ltd")
        press(gm, "Open for business")
        is_live(gm)
        dashboard = gm.url
        gm.go_back()
    gm.reload()
    expect(gm.locator(".index-card")).to_have_count(1)

    gm.goto(dashboard.replace("/play/", "/cast/star/"))
    for _ in range(2):
        gm.locator("[name=name]").fill("Zed")
        gm.locator("[name=out_of_bounds]").evaluate("box => box.checked = true")
        gm.locator(".command > footer button").click()
        is_live(gm)
        expect(gm.locator("#region-log").get_by_text("Zed signs on")).to_have_count(1)
        gm.go_back()


def test_an_open_tab_outlives_a_second_campaign_but_never_acts_as_someone_else(devices):
    links, elsewhere = devices.server.demo(), devices.server.demo()
    old = devices.laptop(links["ghostmaster"])
    new = old.context.new_page()

    def say(words):
        old.get_by_label("Table talk").fill(words)
        press(old, "Say", exact=True)

    new.goto(elsewhere["players"][0])
    with old.expect_request("**/live/**"):
        press(new, "Clock in")
    is_live(new)
    say("Still here")
    logged("Still here", old)

    new.goto(links["players"][0])
    press(new, "Clock in")
    is_live(new)
    expect(old.locator("#connection")).to_contain_text("changed seats")
    say("Who am I?")
    expect(old.locator(".talk .refusal")).to_contain_text("has clocked in as Player 1")
    expect(new.locator("#region-log")).not_to_contain_text("Who am I?")

    new.goto(new.url.replace("/play/", "/people/me/"))
    press(new, "Go back to Ghostmaster")
    expect(new.locator("#next-step")).to_be_visible()


def test_the_list_of_players_is_live_and_a_knock_is_answered_from_the_dashboard(devices):
    gm = devices.laptop(devices.server.demo()["ghostmaster"])
    people = gm.context.new_page()
    people.goto(gm.url.replace("/play/", "/people/"))
    join = people.get_by_label("Join link", exact=True).input_value()
    phone = devices.phone()
    phone.goto(join)
    phone.get_by_label("Your name").fill("Zoë")
    press(phone, "Join")
    expect(people.locator("#region-members")).to_contain_text("Zoë")

    phone.context.clear_cookies()  # As at a new address.
    phone.goto(join)
    press(phone, "Zoë")
    ticket = phone.get_by_role("heading", name="Ticket").inner_text().split()[-1]
    expect(gm.get_by_label("Zoë is at the door")).to_contain_text(f"Zoë wants back in, with ticket {ticket}")
    press(gm, "Let them in")
    is_live(phone)
    expect(people.locator("#region-door")).to_be_empty()
