"""An adventure leaves one campaign as a download, and is previewed and imported from that file."""

from playwright.sync_api import expect

from tests.browser.test_campaign import follow, found_the_franchise
from tests.support.devices import dialog, press


def test_the_first_job_is_exported_previewed_and_imported_again(devices, tmp_path):
    gm, _ = found_the_franchise(devices)
    follow(gm, "Office")
    press(gm, "Add your first job")
    with gm.expect_download() as download:
        follow(gm, "Export")
    assert download.value.suggested_filename == "the-odd-sock.zip"
    download.value.save_as(file := tmp_path / "the-odd-sock.zip")
    press(gm, "Discard")

    press(gm, "Import an adventure")
    dialog(gm).get_by_label("Or paste").fill("# Damp\n\nFee: lots")
    expect(dialog(gm).get_by_role("status")).to_contain_text("Line 3: the fee is whole dollars")
    dialog(gm).get_by_label("Or paste").clear()
    dialog(gm).get_by_label("Choose a file").set_input_files(file)
    expect(dialog(gm).get_by_role("status")).to_contain_text("Spin cycle (The Odd Sock)")
    press(gm, "Add it to the case files")
    expect(gm.get_by_role("heading", name="The Odd Sock", level=1)).to_be_visible()
    expect(gm.locator("main")).to_contain_text("Twelve washers")
