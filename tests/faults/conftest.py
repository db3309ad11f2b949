import shutil

import pytest

from tests.support import servers
from tests.support.nights import Night


@pytest.fixture
def night(installed):
    """On the database under test, and serving."""
    night = Night(installed)
    installed.start()
    yield night
    assert "Traceback" not in installed.printed()


@pytest.fixture
def server(night):
    return night.server


@pytest.fixture
def postgres_night(postgres, tmp_path):
    """On a cluster that the test may stop."""
    installation = servers.Installation(
        tmp_path, servers.new_database(postgres.url), FIREHOUSE_TEST_LOCK_SECONDS="2"
    )
    night = Night(installation)
    installation.start()
    yield night
    installation.stop()
    assert "Traceback" not in installation.printed()


@pytest.fixture
def sqlite_night(migrated_sqlite, tmp_path):
    installation = servers.Installation(shutil.copytree(migrated_sqlite.folder, tmp_path / "data"))
    night = Night(installation)
    installation.start()
    yield night
    installation.stop()
    assert "Traceback" not in installation.printed()
