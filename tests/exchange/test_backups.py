"""Each test is one script, run in an installation of its own, since starting Python is the slow part."""

import re
import sqlite3
import zipfile
from contextlib import closing
from textwrap import dedent

import pytest

from tests.exchange.archives import files, zipped
from tests.releases.keep_archive import KEPT

OPENING = """
import io, os, pathlib, threading
from django.core.management import CommandError, call_command
from django.db import connection
from accounts.models import User
from campaigns.members.membership import found_campaign
from campaigns.models import Campaign
from exchange import daily
from exchange.backups.files import folder

def names():
    return list(Campaign.objects.values_list("name", flat=True))
"""


def script(installation, text):
    code = f"exec({OPENING + dedent(text)!r}, {{}})"
    return installation.run("shell", "-v0", "-c", code, cwd=installation.folder).stdout


@pytest.fixture
def on_sqlite(installed):
    if installed.database_url:
        pytest.skip("This is about SQLite’s file.")
    return installed


def test_a_backup_made_during_play_adds_up_and_restoring_it_keeps_what_it_replaces(installed):
    printed = script(
        installed,
        """
        from tests.support.firm import Firm
        firm, stop = Firm("Before"), threading.Event()
        User.objects.create_user("owner", password="slime")

        def play():
            while not stop.is_set():
                firm.star("Temp")
            connection.close()

        (player := threading.Thread(target=play)).start()
        call_command("backup", "during-play.zip")
        stop.set(), player.join()
        found_campaign(None, "Later")
        call_command("migrate", "exchange", "zero", verbosity=0)  # What is replaced is an older release’s.

        call_command("restore", "during-play.zip")
        call_command("verify")
        assert names() == ["Before"] and User.objects.get().check_password("slime")
        User.objects.create_user("newcomer")

        call_command("restore", next(folder().glob("before-restore-*")))
        assert names() == ["Before", "Later"]
        assert "exchange_tray" in connection.introspection.table_names()
        """,
    )
    assert "All in order" in printed
    assert "What it replaced is kept in" in printed


def test_a_bad_backup_changes_nothing_and_a_good_one_fills_a_new_installation(installed, tmp_path):
    script(installed, "found_campaign(None, 'Mine'); call_command('backup', 'good.zip')")
    data = (installed.folder / "good.zip").read_bytes()
    good = files(data)
    manifest = good["backup.json"].decode()
    part = "tables/campaigns_member.tsv" if installed.database_url else "firehouse.sqlite3"
    bad = {
        "cut short": data[:-99],
        "firehouse import": zipped({"campaign.json": "{}"}),
        "newer Firehouse": zipped(good | {"backup.json": manifest.replace("0001_initial", "9999_later")}),
        "To change databases": zipped(
            good | {"backup.json": re.sub("sqlite|postgresql", "oracle", manifest)}
        ),
        "is damaged": zipped(good | {part: good[part][: len(good[part]) // 2]}),
    }
    for cause, content in bad.items():
        (installed.folder / f"{cause}.bad").write_bytes(content)
    script(
        installed,
        """
        import pytest
        for file in pathlib.Path().glob("*.bad"):
            with pytest.raises(CommandError, match=f"was not restored.*{file.stem}"):
                call_command("restore", file)
            assert names() == ["Mine"]
        with pytest.raises(CommandError, match="already exists"):
            call_command("backup", "good.zip")
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        """,
    )

    new = type(installed)(tmp_path / "new", installed.database_url)
    assert "kept" not in new.run("restore", installed.folder / "good.zip").stdout
    assert "Campaigns checked: 1" in new.run("verify").stdout
    assert (new.folder / "secret-key").read_bytes() == good["secret-key"]


def test_other_programs_tables_are_left_alone_and_a_later_releases_are_not(installed):
    if not installed.database_url:
        pytest.skip("A SQLite file is Firehouse’s alone.")
    script(
        installed,
        """
        import pytest, zipfile
        run = connection.cursor().execute
        run("CREATE TABLE accounts_payable AS SELECT 1 AS owed; CREATE TABLE django_films (title text)")
        call_command("backup", "good.zip")
        assert "tables/accounts_payable.tsv" not in zipfile.ZipFile("good.zip").namelist()
        run("UPDATE accounts_payable SET owed = 2")
        found_campaign(None, "Later")

        run("CREATE VIEW report AS SELECT name FROM campaigns_campaign")
        with pytest.raises(CommandError, match="needs Firehouse’s tables: view report depends"):
            call_command("restore", "good.zip")
        assert names() == ["Later"]
        run("DROP VIEW report")

        run("CREATE TABLE accounts_badge (owner bigint REFERENCES accounts_user)")
        run("INSERT INTO django_migrations (app, name, applied) VALUES ('accounts', '9999_badges', now())")
        call_command("restore", "good.zip")
        assert names() == []
        assert "accounts_badge" not in connection.introspection.table_names()
        """,
    )
    assert installed.query("SELECT owed FROM accounts_payable") == [(2,)]
    assert installed.query("SELECT * FROM django_films") == []


def test_a_backup_by_the_first_release_restores_into_today(installed):
    name = "postgresql.zip" if installed.database_url else "sqlite.zip"
    installed.run("restore", KEPT / "c5cd816" / name)
    printed = script(installed, "call_command('migrate', '--check'); call_command('verify'); print(names())")
    assert "All in order" in printed
    assert "Spook Shifters" in printed


def test_restore_waits_for_the_server_to_stop_and_keeps_even_a_ruined_database(on_sqlite):
    script(on_sqlite, "found_campaign(None, 'Mine'); call_command('backup', 'good.zip')")
    database, backup = on_sqlite.folder / "firehouse.sqlite3", on_sqlite.folder / "good.zip"
    with closing(sqlite3.connect(database)) as server:
        server.execute("SELECT * FROM campaigns_campaign")
        assert "Stop Firehouse" in on_sqlite.run("restore", backup, check=False).stderr

    database.write_bytes(b"ruined" * 1000)
    on_sqlite.run("restore", backup)
    assert next(on_sqlite.folder.glob("backups/damaged-*/firehouse.sqlite3")).read_bytes() == b"ruined" * 1000
    with closing(sqlite3.connect(database)) as restored:
        assert restored.execute("SELECT name FROM campaigns_campaign").fetchall() == [("Mine",)]


def test_sqlite_is_backed_up_daily_and_before_a_migration_with_its_guards_on(on_sqlite, tmp_path):
    assert not list(on_sqlite.folder.glob("backups/*")), "a new, empty installation needs none"
    script(
        on_sqlite,
        """
        found_campaign(None, "Mine")
        for day in range(1, 10):
            call_command("backup", folder() / f"daily-1984-06-0{day}.zip")
        os.mkdir(".firehouse-copy-abandoned"), os.utime(".firehouse-copy-abandoned", (0, 0))
        for theirs in ("daily-1984-01-01.zip", ".film.partial"):
            (folder() / theirs).write_text("Not Firehouse’s."), os.utime(folder() / theirs, (0, 0))
        daily.back_up_today()
        daily.back_up_today()
        call_command("migrate", verbosity=0)
        call_command("migrate", "exchange", "zero", verbosity=0)
        """,
    )
    theirs, *old, today = sorted(on_sqlite.folder.glob("backups/daily-*"))
    assert theirs.read_text() == theirs.with_name(".film.partial").read_text()
    assert [file.stem[-1] for file in old] == list("456789")
    assert not list(on_sqlite.folder.glob(".firehouse-copy-*"))
    assert "firehouse.sqlite3" in files(today.read_bytes())

    (before,) = on_sqlite.folder.glob("backups/before-upgrade-*")
    with zipfile.ZipFile(before) as bundle:
        copy = bundle.extract("firehouse.sqlite3", tmp_path)
    with closing(sqlite3.connect(copy)) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    assert {"exchange_tray", "campaigns_entry_no_update"} <= names


def test_either_database_is_backed_up_unasked_unless_the_host_says_not(installed):
    printed = script(
        installed,
        """
        from django.test import override_settings
        from firehouse import chores, installation

        found_campaign(None, "Mine")
        with override_settings(AUTOMATIC_BACKUPS=False):
            chores.do_what_is_due()
            call_command("migrate", "exchange", "zero", verbosity=0)
        print(len(list(folder().iterdir())))

        installation.migrate()  # As before `verify`, or any other command.
        chores.do_what_is_due()
        made = sorted(folder().iterdir())
        print(*(file.name.partition("-2")[0] for file in made))
        found_campaign(None, "Later")
        call_command("restore", made[0], stdout=io.StringIO())
        print(*names())
        """,
    )
    assert printed.splitlines() == ["0", "before-upgrade daily", "Mine"]
