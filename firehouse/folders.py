"""Places where a SQLite database is not safe."""

import os
import re
from pathlib import Path

NETWORK_SYSTEMS = re.compile(r"nfs\d?|cifs|smb\w*|afpfs|webdav|davfs|9p|vboxsf|fuse\.(sshfs|rclone)")
SYNCED_NAMES = re.compile(
    r"(dropbox|onedrive|nextcloud|owncloud)( .*)?|google drive|my drive|icloud ?drive"
    r"|mobile documents|cloudstorage",
    re.IGNORECASE,
)
SYNCED_MARKS = (".dropbox.cache", ".stfolder")


def hazard(folder: Path) -> str:
    """What is wrong with it, if anything."""
    if _is_on_the_network(folder):
        return "on a network drive"
    for each in (folder, *folder.parents):
        if SYNCED_NAMES.fullmatch(each.name) or any(os.path.lexists(each / mark) for mark in SYNCED_MARKS):
            return f"synced, as part of {each}"
    return ""


def _is_on_the_network(folder: Path) -> bool:
    import psutil

    above = [each for each in psutil.disk_partitions(all=True) if folder.is_relative_to(each.mountpoint)]
    if mount := max(reversed(above), key=lambda each: len(each.mountpoint), default=None):
        return bool(NETWORK_SYSTEMS.fullmatch(mount.fstype)) or "remote" in mount.opts.split(",")
    return folder.drive.startswith("\\\\")
