"""Archives, deleting and backups, each with rows in every table."""

import os

from django.core.management import call_command
from django.db import connection

from campaigns.deleting import erase_campaign
from campaigns.engine import triggers
from campaigns.members.membership import found_campaign
from exchange.archive.layout import parts
from tests.exchange.archives import essence, packed, unpacked
from tests.support.everything import every_row, furnish


def test_every_table_goes_through_an_archive_and_goes_with_its_deleted_campaign(firm):
    campaign = furnish()
    before, archive = every_row(), packed(campaign)
    copy = unpacked(archive).campaign
    connection.check_constraints()
    assert essence(packed(copy)) == essence(archive)

    erase_campaign(copy.id)
    assert every_row() == before
    erase_campaign(campaign.id)
    connection.check_constraints()
    assert not [name for name, part in parts().items() if part.rows_of(campaign.id).exists()]


def back_up_and_restore():
    """Run by `firehouse shell`."""
    del os.environ["FIREHOUSE_TEST_SERVER"]
    campaign = furnish()
    before = every_row()
    call_command("backup", "everything.zip")
    erase_campaign(campaign.id)
    found_campaign(None, "Later")

    call_command("restore", "everything.zip")
    changed = [label for label, rows in every_row().items() if rows != before[label]]
    assert not changed, changed
    assert triggers.missing() == []
    call_command("verify")


def test_every_table_goes_through_a_backup(installed):
    code = "from tests.exchange import test_everything; test_everything.back_up_and_restore()"
    assert "All in order" in installed.run("shell", "--no-imports", "-c", code, cwd=installed.folder).stdout
