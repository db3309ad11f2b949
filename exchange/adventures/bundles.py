"""Where an adventure's text and pictures come from: a lone file, a folder or a zip."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from campaigns.web.pictures import LARGEST_UPLOAD_MB
from exchange import zips
from exchange.reading import Unreadable
from exchange.reading.detecting import check_file, text_of
from exchange.reading.limits import MEGABYTE

MOST_TEXT_MB = 20
MOST_ZIPPED_MB = 60
MOST_FILES = 1000
TEXT = "adventure.md"
_ENDINGS = (".md", ".markdown", ".txt")


@dataclass(frozen=True)
class Bundle:
    text: str
    # A picture's bytes by the name that the text gives it, or None if it is not there.
    fetch: Callable[[str], bytes | None]
    warnings: Sequence[str] = ()


def unpack(data: bytes | str, encoding: str | None = None, folder: Path | None = None) -> Bundle:
    """A lone file finds its pictures in `folder`, and never outside it."""
    if isinstance(data, bytes) and data.startswith(b"PK"):
        return _unzip(data, encoding)
    return _bundle(data, encoding, lambda name: _from_folder(folder, name) if folder else None)


def _bundle(data: bytes | str, encoding: str | None, fetch: Callable[[str], bytes | None]) -> Bundle:
    if len(data) > MOST_TEXT_MB * MEGABYTE:
        raise Unreadable(f"An adventure’s text may be at most {MOST_TEXT_MB} MB.")
    check_file(data[:MEGABYTE])
    warnings: list[str] = []
    return Bundle(text_of(data, warnings, encoding), fetch, warnings)


def _from_folder(folder: Path, name: str) -> bytes | None:
    try:
        file = (folder / unquote(name)).resolve()
        if not (file.is_relative_to(folder.resolve()) and file.is_file()):
            return None
    except (OSError, ValueError):
        return None
    with file.open("rb") as opened:
        return opened.read(LARGEST_UPLOAD_MB * MEGABYTE + 1)


def _spelling(path: str) -> str:
    """Windows and macOS do not mind about case or slashes, so neither did the author."""
    return normalize("NFC", posixpath.normpath(path.replace("\\", "/"))).casefold()


def _unzip(data: bytes, encoding: str | None) -> Bundle:
    if len(data) > MOST_ZIPPED_MB * MEGABYTE:
        raise Unreadable(f"A zipped adventure may be at most {MOST_ZIPPED_MB} MB.")
    if data.count(b"PK\x01\x02") > MOST_FILES:
        raise Unreadable(f"A zipped adventure may hold at most {MOST_FILES:,} files.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (*zips.DAMAGE, ValueError) as error:
        raise zips.Damaged("The zip", error) from None
    names = {
        _spelling(name): name
        for name in archive.namelist()
        if not posixpath.basename(name).startswith(".") and not name.startswith("__MACOSX/")
    }
    main = _the_text(list(names))

    def fetch(name: str) -> bytes | None:
        found = names.get(_spelling(posixpath.join(posixpath.dirname(main), unquote(name))))
        return zips.read_part(archive, found, LARGEST_UPLOAD_MB * MEGABYTE) if found else None

    return _bundle(zips.read_part(archive, names[main], MOST_TEXT_MB * MEGABYTE), encoding, fetch)


def _the_text(names: list[str]) -> str:
    if "word/document.xml" in names or "content.xml" in names:
        raise Unreadable("This is a word processor’s document. Save it as plain text, or paste its text.")
    texts = [name for name in names if name.endswith(_ENDINGS)]
    likely = [name for name in texts if posixpath.basename(name) == TEXT]
    likely = likely or [
        name for name in texts if not posixpath.basename(name).startswith(("readme", "licen"))
    ]
    if len(likely or texts) != 1:
        found = "several texts" if texts else "no Markdown file"
        raise Unreadable(f"The zip holds {found}. Call the adventure’s own {TEXT}.")
    return (likely or texts)[0]


def zipped(text: str, pictures: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(TEXT, text, zipfile.ZIP_DEFLATED)
        for name, data in pictures.items():
            archive.writestr(name, data)
    return file.getvalue()
