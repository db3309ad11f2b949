"""A pasted card, corrected in the preview, ends up in the streams."""

import re

from playwright.sync_api import expect

from tests.support.devices import dialog, is_live, logged, pick, press, submit

CARD = """Old Mabel, Class IV, cranky librarian
Power 4 Flight
Poltergeist
Ectopresence 3
Goal: Silence"""


def open_the_exchange(gm):
    gm.get_by_role("navigation").get_by_text("More", exact=True).click()
    gm.get_by_role("link", name="Import and export").click()


def test_a_pasted_card_is_corrected_imported_and_played(devices):
    links = devices.server.demo()
    gm = devices.laptop(links["ghostmaster"])
    dashboard = gm.url
    open_the_exchange(gm)

    gm.get_by_label("Paste").fill(CARD.replace("Power 4", "Power 3-5"))
    press(gm, "Preview")
    expect(gm.get_by_role("alert")).to_contain_text("must be one whole number")
    gm.get_by_label("Paste").fill(CARD)
    press(gm, "Preview")

    card = gm.get_by_role("article")
    expect(card).to_contain_text("It needs Brains and Cool.")
    expect(card).to_contain_text("Flight (new)")
    gm.get_by_label("+2").check()
    expect(card.locator(".slip-scores dd").last).to_have_text("6")
    press(gm, "Import 1 ghost card")
    expect(gm.get_by_role("alert")).to_contain_text("Nothing was imported")

    press(card, "Correct")
    dialog(gm).get_by_label("Name", exact=True).fill("Mabel the Stern")
    dialog(gm).get_by_label("Brains").fill("3")
    dialog(gm).get_by_label("Cool").fill("2")
    submit(gm)
    expect(card).to_contain_text("Mabel the Stern")
    press(card, "Roll what is missing")
    expect(card).to_contain_text("Touch Result: Stun")
    expect(gm.get_by_label("+2")).to_be_checked()
    press(gm, "Import 1 ghost card")
    expect(gm.get_by_role("region", name="Your import")).to_contain_text("Imported 1 ghost card")

    player = devices.phone(links["players"][2])
    gm.goto(dashboard)
    is_live(gm)
    pick(gm, "Add a ghost")
    dialog(gm).get_by_label("Card").select_option(label="Mabel the Stern (Power 6)")
    dialog(gm).get_by_label("That it is there").check()
    dialog(gm).get_by_label("Its name").check()
    submit(gm)
    press(player, "Fire at Mabel the Stern")
    submit(player)
    logged("to hit Mabel the Stern", gm, player)

    open_the_exchange(gm)
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the archive").click()
    gm.goto(re.search(r"http://\S+/welcome/\S+", devices.server.printed())[0])
    gm.get_by_label("Username").fill("owner")
    for label in ("Password", "Password again"):
        gm.get_by_label(label, exact=True).fill("slime and tide")
    gm.keyboard.press("Enter")
    gm.get_by_role("link", name="Import a campaign").click()
    gm.get_by_label("Archive").set_input_files(download.value.path())
    button = gm.get_by_role("button", name="Import the campaign")
    assert button.evaluate("button => (button.click(), button.disabled)"), (
        "a second press would import it twice"
    )
    expect(gm.get_by_role("main")).to_contain_text("It is all here")
