"""The three screens, each doing its job."""

from playwright.sync_api import expect

from tests.support.devices import dialog, logged, press, submit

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
