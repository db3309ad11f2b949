"""From an empty campaign to a rolled job, with a rolled Star."""

from playwright.sync_api import expect

from tests.browser.test_campaign import follow, found_the_franchise
from tests.support.devices import dialog, is_live, logged, press


def test_a_job_is_rolled_locked_and_taken_and_a_star_is_rolled_in_one_tap(devices):
    gm, link = found_the_franchise(devices)
    phone = devices.phone()
    phone.goto(link)
    phone.get_by_label("Your name").fill("Ada")
    press(phone, "Join")
    press(phone, "Roll me one")
    logged("signs on with 20 Brownie Points", phone)

    follow(gm, "Case files")
    press(gm, "The phone rings")
    expect(dialog(gm)).to_contain_text("for your 1 armed Star")
    place, twist = (gm.locator(f"#rolled-{part} strong") for part in ("place", "twist"))
    kept = place.text_content()
    gm.get_by_label("Lock Place").check()
    for button in ("Roll all that is not locked", "Re-roll Twist"):
        before = twist.text_content()
        press(gm, button)
        expect(twist).not_to_have_text(before)
        expect(place).to_have_text(kept)
    expect(gm.get_by_label("Lock Place")).to_be_checked()
    title = dialog(gm).get_by_role("heading", level=3).text_content()
    press(gm, "Take the job")
    is_live(gm)
    logged(f"A new job: {title}", gm, phone)
