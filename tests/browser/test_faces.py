"""Picking faces, and pointing and writing on the map, with a laptop, a phone and the table screen."""

import re

from playwright.sync_api import expect

from tests.browser.test_dashboard import spot
from tests.support.devices import dialog, press, submit


def pings(words, *pages):
    for page in pages:
        expect(page.locator(".ping.fresh", has_text=words)).to_be_visible()


def test_the_table_picks_faces_and_points_at_the_map(devices):
    demo = devices.server.demo()
    gm, phone = devices.laptop(demo["ghostmaster"]), devices.phone(demo["players"][2])
    screen = devices.laptop(viewport={"width": 1280, "height": 720}, color_scheme="dark")
    screen.goto(demo["screen"])

    gm.get_by_label("Tools", exact=True).check()
    press(gm, "Label", exact=True)
    gm.mouse.click(*spot(gm, "D2"))
    dialog(gm).get_by_label("Label", exact=True).fill("Machine nine")
    submit(gm)
    for page in (gm, phone, screen):
        expect(page.get_by_role("img", name="Machine nine, D2")).to_be_attached()

    press(phone, "Ping", exact=True)
    phone.touchscreen.tap(*spot(phone, "C3"))
    pings("Player 3", gm, screen)
    gm.mouse.move(*spot(gm, "E1"))
    gm.mouse.down()
    expect(screen.locator(".ping[data-at=E1]")).to_be_visible()
    gm.mouse.up()
    expect(screen.locator(".ping.fresh")).to_have_count(0)

    home = re.match(r".*?/c/[^/]+/", gm.url)[0]
    phone.goto(home + "cast/")
    phone.get_by_role("link", name="Priya").click()
    press(phone, "Face…")
    preview = dialog(phone).get_by_role("img", name="The face so far")
    before = preview.get_attribute("src")
    press(phone, "Roll another")
    expect(preview).not_to_have_attribute("src", before)
    dialog(phone).get_by_label("Hat").select_option("colander")
    expect(dialog(phone).locator("img[src$='colander.svg']")).to_be_visible()
    submit(phone)
    expect(screen.locator(".token image[href$='colander.svg']")).to_be_visible()

    gm.goto(home + "field-guide/")
    press(gm.locator(".ghost-card", has_text="The Spin Cycle"), "Face…")
    press(gm, "Describe this face")
    expect(dialog(gm).get_by_label("Looks like")).not_to_contain_text("churning")
    dialog(gm).get_by_label("Hat").select_option("plunger")
    expect(dialog(gm).get_by_label("Looks like")).to_contain_text("with a plunger stuck on top")
    submit(gm)
    expect(screen.locator(".token image[href*='-plunger-']")).to_be_visible()
