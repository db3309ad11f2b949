"""What the settings read from the machine."""

import os
import secrets
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("FIREHOUSE_DATA") or user_data_path("firehouse", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {folder} for FIREHOUSE_DATA: {error.strerror}.") from error
    return folder


def secret_key(folder: Path) -> str:
    if configured := os.environ.get("FIREHOUSE_SECRET_KEY"):
        return configured
    file = folder / "secret-key"
    try:
        if not file.exists() or not file.read_text().strip():
            # Appending lets two first runs race safely: both go on to read the first line.
            file.touch(mode=0o600)
            with file.open("a") as keys:
                keys.write(secrets.token_urlsafe(50) + "\n")
        return file.read_text().split()[0]
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {file}: {error.strerror}.") from error


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "firehouse.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset for SQLite.")
    try:
        config = dict(dj_database_url.parse(url))
    except ValueError as error:
        raise ImproperlyConfigured(f"DATABASE_URL cannot be read: {error}") from error
    # Queries run on a fixed handful of threads, each keeping its connection: that is the pool.
    options = {"connect_timeout": 5, "options": "-c lock_timeout=10s"}
    given: Any = config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options | given}


def static_version(folder: Path) -> str:
    """Changes whenever a static file does, so that browsers may keep them for good."""
    digest = sha256(f"{version('django')} {version('django-htmx')}".encode())
    for file in sorted(folder.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]
