"""The backups that an installation makes by itself."""

import shutil
import zipfile
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from campaigns.models import Campaign
from exchange.backups.files import back_up, folder, is_set_up, new_path
from exchange.backups.sqlite import SCRATCH
from exchange.files import PARTIAL
from exchange.zips import BACKUP_MANIFEST, DAMAGE

KEPT = 7


def back_up_today() -> None:
    # An empty installation's backups would push out the ones worth having.
    if not (settings.AUTOMATIC_BACKUPS and Campaign.objects.exists()):
        return
    if not (path := folder() / f"daily-{timezone.now():%Y-%m-%d}.zip").exists():
        back_up(path)
        _prune("daily")


def before_migrating(plan: list[object] | None = None, **kwargs: object) -> None:
    if plan and settings.AUTOMATIC_BACKUPS and is_set_up():
        try:
            back_up(new_path("before-upgrade"))
        except (OSError, DatabaseError) as error:
            raise CommandError(f"The database was not upgraded, since its backup failed: {error}") from error
        _prune("before-upgrade")


def _is_a_backup(file: Path) -> bool:
    """The data folder may have had a backups/ of its own."""
    try:
        with zipfile.ZipFile(file) as bundle:
            return BACKUP_MANIFEST in bundle.namelist()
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
