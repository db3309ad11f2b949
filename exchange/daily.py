"""The backups that an installation on SQLite makes by itself."""

import logging
import shutil
import time
import zipfile
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign
from exchange.backups.files import back_up, folder, is_set_up, new_path
from exchange.backups.sqlite import PART, SCRATCH
from exchange.files import PARTIAL
from exchange.zips import BACKUP_MANIFEST, DAMAGE

KEPT = 7
BETWEEN_LOOKS = timedelta(minutes=10)
logger = logging.getLogger(__name__)


def _is_a_file() -> bool:
    return connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]


def keep_backing_up() -> None:
    while _is_a_file():
        try:
            back_up_today()
        except Exception:  # A full disk today must not end tomorrow's backups.
            logger.exception("Today’s backup failed, and will be tried again.")
        connection.close()
        time.sleep(BETWEEN_LOOKS.total_seconds())


def back_up_today() -> None:
    # An empty installation's backups would push out the ones worth having.
    if Campaign.objects.exists() and not (path := folder() / f"daily-{timezone.now():%Y-%m-%d}.zip").exists():
        back_up(path)
        _prune("daily")


def before_migrating(plan: list[object] | None = None, **kwargs: object) -> None:
    if plan and _is_a_file() and is_set_up():
        try:
            back_up(new_path("before-upgrade"))
        except OSError as error:
            raise CommandError(f"The database was not upgraded, since its backup failed: {error}") from error
        _prune("before-upgrade")


def _is_a_backup(file: Path) -> bool:
    """The data folder may have had a backups/ of its own."""
    try:
        with zipfile.ZipFile(file) as bundle:
            return {BACKUP_MANIFEST, PART} <= set(bundle.namelist())
    except (*DAMAGE, OSError, ValueError):
        return False


def _prune(reason: str) -> None:
    yesterday = (timezone.now() - timedelta(days=1)).timestamp()
    abandoned = [
        file for file in folder().glob(f".{reason}-*.zip.*{PARTIAL}") if file.stat().st_mtime < yesterday
    ]
    for file in sorted(filter(_is_a_backup, folder().glob(f"{reason}-????-??-??*.zip")))[:-KEPT] + abandoned:
        file.unlink(missing_ok=True)
    for copy in settings.DATA_FOLDER.glob(f"{SCRATCH}*"):  # Stopping the server in mid-backup leaves one.
        if copy.stat().st_mtime < yesterday:
            shutil.rmtree(copy, ignore_errors=True)
