import psutil
import psycopg
import pytest
from playwright.sync_api import expect

from tests.support.devices import Devices, dialog, is_live, logged, press
from tests.support.nights import roll


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Needs Linux, to cap a process's files.")
def test_a_full_disk_gets_a_plain_message_and_the_roll_goes_through_once_there_is_room(
    sqlite_night, chromium
):
    night, server = sqlite_night, sqlite_night.server
    devices = Devices(chromium, server)
    phone = devices.phone(night.players[0])
    assert roll(server.visitor(night.players[0]), night.ada_rolls, "while there was room").status_code == 204

    # The system now refuses the server any write past the first 4 KB of a file, as a full disk would.
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited[1]))
    phone.reload()
    is_live(phone)
    logged("while there was room", phone)
    phone.locator("#region-stars button.pool").first.click()
    form = dialog(phone)
    form.get_by_label("Brownie Points for extra dice").fill("3")
    form.get_by_label("What makes it possible?").fill("A long run-up")
    press(form, "Roll", exact=True)
    expect(form.get_by_role("alert")).to_contain_text("the disk is full")
    expect(form.get_by_label("What makes it possible?")).to_have_value("A long run-up")
    assert night.points("Ada") == 20

    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    logged("A long run-up", phone)
    assert (night.points("Ada"), len(night.entries("roll"))) == (17, 2)
    assert night.adds_up()
    devices.close()


def test_a_campaign_locked_for_too_long_gets_a_plain_message(postgres_night):
    night = postgres_night
    player = night.server.visitor(night.players[0])
    with psycopg.connect(night.server.database_url) as someone_else:
        someone_else.execute("SELECT 1 FROM campaigns_campaign FOR UPDATE")
        assert player.get(night.play).status_code == 200
        refused = roll(player, night.ada_rolls, key="patient", points=1)
    assert refused.status_code == 503
    assert "the database is busy" in refused.text
    assert roll(player, night.ada_rolls, key="patient", points=1).status_code == 204
    assert night.points("Ada") == 19
