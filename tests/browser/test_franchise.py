"""Three jobs and the weeks between them: into debt, out again, and on to better things."""

import re

from playwright.sync_api import expect

from tests.browser.test_campaign import sign_on
from tests.support.devices import dialog, is_live, logged, press, submit


def found_a_business(devices):
    gm = devices.laptop()
    gm.goto(re.search(r"http://\S+/welcome/\S+", devices.server.printed())[0])
    gm.get_by_label("Username").fill("ghostmaster")
    for label in ("Password", "Password again"):
        gm.get_by_label(label, exact=True).fill("slime and tide")
    press(gm, "Create the account")
    gm.get_by_label("Franchise name").fill("Spook Shifters")
    gm.get_by_label("By the book").check()
    gm.get_by_text("Choose one by one").click()
    gm.get_by_label("Running the business").select_option("On")
    press(gm, "Open for business")
    is_live(gm)
    logged("$1,500 in: What is left of the loan", gm)
    [(token,)] = devices.server.query("SELECT join_token FROM campaigns_campaign")
    phone = sign_on(devices, f"/join/{token}/", "Ada")
    logged("signs on", gm, phone)
    return gm, phone


def next_move(gm, label):
    """On the big button, or beside it."""
    box = gm.locator("#region-next")
    move = box.locator("button, a").filter(has_text=label).first
    expect(move).to_be_attached()
    if not move.is_visible():
        box.locator("summary").first.click()
    move.click()


def take_a_job(gm, phone):
    next_move(gm, "The phone rings")
    title = dialog(gm).get_by_role("heading", level=3).text_content()
    press(gm, "Take the job")
    logged(f"A new job: {title}", gm, phone)


def close_the_job(gm, phone, grade, fee, damages):
    table = gm.url
    gm.goto(table.split("play/")[0])
    gm.locator(".index-card h2 a").click()
    press(gm, "Close and award")
    dialog(gm).get_by_role("radio", name=grade).check()
    dialog(gm).get_by_label("Fee").fill(str(fee))
    dialog(gm).get_by_label("Damages").fill(str(damages))
    submit(gm)
    expect(gm.get_by_role("link", name="Invoice")).to_be_visible()
    gm.goto(table)
    is_live(gm)
    expect(phone.locator("#week")).to_contain_text("do with the week?")


def propose(phone, key):
    press(phone, "Propose a purchase")
    dialog(phone).get_by_label("What", exact=True).select_option(key)
    dialog(phone).get_by_label("Your pitch").fill("It will pay for itself")
    submit(phone)


def test_three_jobs_and_the_weeks_between_them(devices):
    gm, phone = found_a_business(devices)
    table = phone.url

    take_a_job(gm, phone)
    close_the_job(gm, phone, "Botched", 500, 1900)
    press(phone, "Pick something")
    dialog(phone).get_by_label("Moonlight").check()
    submit(phone)
    expect(gm.locator("#week")).to_contain_text("Moonlight")
    devices.server.next_rolls("5 6 6")
    next_move(gm, "Pass the week")
    logged("$400 in", gm, phone)
    expect(phone.locator("#week")).to_contain_text("A letter from")
    expect(gm.get_by_role("button", name="Cut off the Grid")).to_be_visible()
    propose(phone, "gear:Ecto-goggles")
    expect(gm.get_by_text("The firm has −$310. That is not enough.")).to_be_visible()

    take_a_job(gm, phone)
    close_the_job(gm, phone, "Excellent", 9000, 0)
    logged("The firm is out of debt", phone)
    press(gm, "Approve")
    logged("picks up: Ecto-goggles", phone)
    propose(phone, "upgrade:Stream tuner")
    press(gm, "Approve")
    logged("New at the firehouse: Stream tuner", gm, phone)
    press(gm.locator("#region-undo"), "Undo")
    expect(gm.get_by_text("The firm has $7,990.")).to_be_visible()
    press(gm, "Turn it down")
    propose(phone, "upgrade:Occult library")
    press(gm, "Approve")
    logged("New at the firehouse: Occult library", gm)
    next_move(gm, "Pass the week")
    expect(phone.locator("#region-clock")).to_contain_text("Day 15")

    take_a_job(gm, phone)
    press(phone.locator("#region-stars"), "Brains")
    submit(phone)
    logged("+ 1 Occult library", gm, phone)
    close_the_job(gm, phone, "Completed", 2000, 300)

    phone.get_by_role("link", name="The front page").click()
    expect(phone.locator(".newspaper")).to_contain_text("Reputation -1 (+1)")
    phone.get_by_role("link", name="The invoice").click()
    expect(phone.locator(".invoice tfoot")).to_contain_text("$1,700")
    phone.get_by_role("link", name="The cash book").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("The cash book: $3,880")
    expect(phone.get_by_role("row").filter(has_text="Stream tuner")).to_have_count(2)
    phone.goto(table.split("play/")[0])
    expect(phone.locator("[data-upgrade]")).to_have_attribute("data-upgrade", "library")
    assert "All in order" in devices.server.run("verify").stdout
