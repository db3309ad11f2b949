"""The three screens, each doing its job."""

from playwright.sync_api import expect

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
