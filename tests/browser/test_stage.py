"""The three screens, each doing its job."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.devices import dialog, is_live, logged, press, submit
from tests.support.nights import Night

CONTROLS = """() => [...document.querySelectorAll("a[href], button, summary, input, select, textarea")]
    .filter((each) => each.checkVisibility())
    .map((each) => (each.ariaLabel ?? each.textContent).trim())"""


def test_the_dashboard_shows_at_most_55_controls_in_the_demos_bust(devices):
    """Those scrolled out of sight count too."""
    gm = devices.laptop(devices.server.demo()["ghostmaster"])
    expect(gm.locator(".token").first).to_be_visible()
    controls = gm.evaluate(CONTROLS)
    assert "Enlarge" in controls
    assert len(controls) <= 55, controls

    wanda = gm.locator(".person", has_text="Wanda Kowalczyk")
    for shown in ("Soulless Science", "Proton pack", "20 points"):
        expect(wanda.get_by_text(shown)).to_be_visible()
    wanda.click()
    expect(wanda.get_by_role("button", name="Parapsychology 8")).to_be_in_viewport()


def test_idle_stars_help_distract_take_a_reading_and_throw_the_trap(devices):
    server = devices.server
    set_up = "from tests.support.teamwork import set_up_a_hold; set_up_a_hold()"
    first, *others = server.run("shell", "-v", "0", "-c", set_up).stdout.split()
    gm, (ada, ben, cy) = devices.laptop(first), map(devices.phone, others)

    expect(gm.locator("#teamwork-offer")).to_contain_text("Ben and Cy are not holding")
    press(gm, "Turn it on")
    press(ben, "Help a teammate")
    expect(dialog(ben).get_by_label("Ada (holding)")).to_be_checked()
    dialog(ben).get_by_label("How?").fill("I lean on her")
    server.next_rolls("4 4 4")
    submit(ben)
    press(cy, "Distract")
    server.next_rolls("4 4 4", "1 1")
    submit(cy)
    logged("Grimble is distracted!", ada, gm)

    press(gm, "End round 1")
    logged("rolls Power (Power 1 − 1 Distracted) to break free", gm)
    expect(ada.get_by_role("button", name="Roll 7 dice")).to_be_visible()

    press(ben.locator("#region-gear"), "Take a reading")
    expect(dialog(ben).get_by_label("Grimble")).to_be_checked()
    server.next_rolls("5 6 4")
    submit(ben)
    press(gm, "Reveal 2 pieces")
    submit(gm)
    logged("Grimble reads Power 1 of 1", ada, ben)

    press(cy, "Throw the trap")
    server.next_rolls("4 4 4")
    submit(cy)
    logged("Grimble is in the trap!", ada, gm)
    expect(cy.locator(".gear-card", has_text="Ghost trap")).to_contain_text("Occupied")

    press(gm, "End the encounter")
    press(cy, "Pick my gear")
    dialog(cy).get_by_label("Rope").check()
    submit(cy)
    press(cy, "Use it: Rope")
    dialog(cy).get_by_label("What do you do with it?").fill("Tie the lid down")
    submit(cy)
    press(gm, "It works")
    logged("It works! Cy’s Rope", cy)


# Counts what the pager plays and shakes, since a test can neither hear nor feel.
LISTEN = """
    window.rung = { notes: 0, buzzes: 0 };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { rung.notes++; start.call(this, when); };
    navigator.vibrate = () => rung.buzzes++;
"""
BEHIND_ANOTHER_TAB = """
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
"""


def test_a_scrolled_phone_and_one_on_another_page_each_notice_a_call_and_a_whisper(server, devices):
    night = Night(server)
    gm = devices.laptop(night.gm)
    scrolled, elsewhere = phones = [devices.phone(link) for link in night.players[:2]]
    press(elsewhere, "Roll 3 dice")
    expect(elsewhere).to_have_title(re.compile("^Play"))

    scrolled.evaluate(LISTEN)
    for switch in ("Chime", "Vibrate"):
        press(scrolled, switch)
    scrolled.evaluate("rung = { notes: 0, buzzes: 0 }; scrollTo(0, 1e5)")
    assert scrolled.evaluate("scrollY") > 500
    place = scrolled.locator("#region-log > *").last
    depth = place.bounding_box()["y"]
    elsewhere.goto(night.play.replace("play/", "journal/new/"))
    is_live(elsewhere)
    elsewhere.get_by_label("Title").fill("Half a thought")
    elsewhere.evaluate(BEHIND_ANOTHER_TAB)

    press(gm, "Call for a roll")
    dialog(gm).get_by_label("What is it for?").fill("to read the runes")
    submit(gm)
    press(gm, "Whisper")
    dialog(gm).get_by_label("Message").fill("It is behind you")
    for name in ("Player A", "Player B"):
        dialog(gm).get_by_label(name).check()
    submit(gm)
    for phone in phones:
        for words in ("to read the runes", "It is behind you"):
            expect(phone.locator("#pager").get_by_text(words)).to_be_in_viewport(ratio=1)
        expect(phone).to_have_title(re.compile(r"^\(2\) Roll .*to read the runes"))
    assert place.bounding_box()["y"] == pytest.approx(depth, abs=2)
    assert scrolled.evaluate("rung") == {"notes": 4 + 2, "buzzes": 2}
    expect(scrolled.locator(".badge .points")).to_be_in_viewport()

    for phone in phones:
        press(phone, "Roll 3 dice")
        expect(phone.locator("#pager .upshot")).to_be_in_viewport()
        press(phone, "Got it")
        expect(phone).to_have_title(re.compile(r"^\w"))
    expect(elsewhere.get_by_label("Title")).to_have_value("Half a thought")
    elsewhere.reload()
    expect(elsewhere.locator("#pager .result")).to_be_visible()
    expect(elsewhere.get_by_text("It is behind you")).to_be_hidden()

    elsewhere.locator("#pager .sums .term", has_text="Brains").click()
    expect(elsewhere.locator(".meaning")).to_contain_text("knowing, noticing and mending")
    gm.get_by_label("Table talk").fill("The lights go out.")
    press(gm, "Say", exact=True)
    for phone in phones:
        expect(phone.locator("#pager").get_by_text("The lights go out.")).to_be_in_viewport()
