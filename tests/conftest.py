import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.machine import Missing, find_chromium
from tests.support import dice, servers

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
DATABASE_URL = os.environ.get("DATABASE_URL")


# Folders that play the game through its commands, without a server.
QUICK = ("rules", "characters", "encounters", "ghosts", "maps", "gear", "scenes", "dashboard", "releases")
# A browser tells no more of a second database than this does.
BROWSED_ON_BOTH = "test_bust.py"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the rules and the commands")


def pytest_ignore_collect(collection_path, config):
    inside = collection_path.is_dir() and collection_path.parent == Path(__file__).parent
    return True if config.getoption("quick") and inside and collection_path.name not in QUICK else None


def pytest_collection_modifyitems(items):
    for item in items:
        if not ({"db", "migrated"} & set(item.fixturenames) or item.get_closest_marker("django_db")) or (
            item.path.parent.name == "browser" and item.path.name != BROWSED_ON_BOTH
        ):
            item.add_marker("any_database")


@pytest.fixture(autouse=True)
def no_leftover_dice():
    dice.script.faces.clear()


@pytest.fixture
def firm(db, monkeypatch):
    """The usual cast. Whatever the test does, the ledgers must add up at the end."""
    from tests.support.firm import Firm

    # The test's own transaction never commits, and the table kept in memory is what production reads.
    monkeypatch.setattr("django.db.transaction.on_commit", lambda callback, **options: callback())
    firm = Firm()
    yield firm
    assert getattr(firm, "tampered", False) or firm.mismatches() == []


@pytest.fixture(scope="session")
def postgres():
    """A cluster of the tests' own, whichever database they are running on."""
    cluster = servers.Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """An installation to copy, since migrating takes longer than most tests."""
    original = servers.Installation(tmp_path_factory.mktemp("migrated"))
    original.start().stop()
    return original


@pytest.fixture(scope="session")
def migrated(tmp_path_factory, request):
    """The same, on the database under test."""
    if not DATABASE_URL:
        yield request.getfixturevalue("migrated_sqlite")
        return
    original = servers.Installation(tmp_path_factory.mktemp("migrated"), servers.new_database(DATABASE_URL))
    original.start().stop()
    yield original
    servers.drop_database(DATABASE_URL, original.database_url)


@pytest.fixture
def installed(migrated, tmp_path):
    """An empty installation on the database under test, not yet serving."""
    url = DATABASE_URL and servers.new_database(DATABASE_URL, servers.database_name(migrated.database_url))
    installation = servers.Installation(shutil.copytree(migrated.folder, tmp_path / "data"), url)
    yield installation
    installation.stop()
    if url:
        servers.drop_database(DATABASE_URL, url)


@pytest.fixture
def server(installed):
    yield installed.start()
    assert "Traceback" not in installed.printed()


@pytest.fixture
def discord():
    """A stand-in on loopback. A server finds it by FIREHOUSE_TEST_DISCORD, which takes its `api`."""
    from tests.support.discord import StandIn

    with StandIn() as stand_in:
        yield stand_in
    assert stand_in.offences == []


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    try:
        # The shell draws the same pages for about half the work.
        program = find_chromium("chromium-headless-shell")
    except Missing as missing:
        servers.lacking(missing.what, missing.how)
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def devices(chromium, server):
    """Laptops and phones pointed at the server. A script error or a blocked resource fails the test."""
    from tests.support.devices import Devices

    devices = Devices(chromium, server)
    yield devices
    devices.close()
    assert devices.errors == []
