"""Files that belong together: in a zip, in a folder, or beside a lone file."""

import os
import posixpath
import zipfile
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import IO
from unicodedata import normalize
from urllib.parse import unquote

from exchange import zips
from exchange.reading.limits import MEGABYTE
from rules.refusal import Refusal

from .limits import MOST_FILES

_TOO_MANY = f"An adventure may be at most {MOST_FILES:,} files. Bring just its own folder."
_INDEX_ENTRY = b"PK\x01\x02"


def _spelling(path: str) -> str:
    """Windows and macOS do not mind about case or slashes, so neither did the author."""
    return normalize("NFC", posixpath.normpath(path.replace("\\", "/"))).casefold().lstrip("/")


def _is_hidden(path: str) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.split("/"))


class Folder:
    def __init__(
        self,
        sizes: Mapping[str, int] = MappingProxyType({}),
        read: Callable[[str, int], bytes] = lambda *_: b"",
    ) -> None:
        # `read` takes a name and the most bytes to accept.
        self.sizes, self.read = sizes, read
        self.names = sorted(name for name in sizes if not _is_hidden(name))
        self._by_ending: dict[str, str] = {}
        for name in sorted(self.names, key=lambda name: name.count("/")):
            parts = _spelling(name).split("/")
            for start in range(max(len(parts) - 8, 0), len(parts)):
                self._by_ending.setdefault("/".join(parts[start:]), name)

    def find(self, wanted: str, beside: str = "") -> str | None:
        """By its path from the file that names it or, as Obsidian does, by its name alone."""
        for path in (wanted.replace("\\", "/"), unquote(wanted)):
            for guess in (posixpath.join(posixpath.dirname(beside), path), path, posixpath.basename(path)):
                if found := self._by_ending.get(_spelling(guess)):
                    return found
        return None


def zipped(file: IO[bytes]) -> Folder:
    # Opening a zip reads its whole index, however long.
    if sum(block.count(_INDEX_ENTRY) for block in iter(lambda: file.read(MEGABYTE), b"")) > 2 * MOST_FILES:
        raise Refusal(_TOO_MANY)
    try:
        try:
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")  # macOS does not say that it is.
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(file)
    except (*zips.DAMAGE, ValueError, OSError) as error:
        raise zips.Damaged("The zip", error) from None
    if any(each.flag_bits & 1 for each in archive.infolist()):
        raise Refusal("The zip is locked with a password. Unpack it, and zip it again without one.")
    parts = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
    sizes = {name: part.file_size for name, part in parts.items() if not name.endswith("/")}
    return _within_limits(
        Folder(sizes, lambda name, most: zips.read_part(archive, parts[name].filename, most))
    )


def on_disk(root: Path) -> Folder:
    sizes = {name: (root / name).stat().st_size for name in islice(_walk(root), MOST_FILES + 1)}
    return _within_limits(Folder(sizes, _reader(root)))


def _within_limits(folder: Folder) -> Folder:
    if len(folder.names) > MOST_FILES:
        raise Refusal(_TOO_MANY)
    return folder


class Surroundings(Folder):
    """The folder of a lone file, which may be anyone's home, and so is never searched."""

    def __init__(self, root: Path) -> None:
        super().__init__(read=_reader(root))
        self.root = root

    def find(self, wanted: str, beside: str = "") -> str | None:
        path = unquote(wanted).replace("\\", "/")
        guesses = (wanted, path, f"attachments/{path}")
        return next((guess for guess in guesses if _is_inside(self.root / guess, self.root)), None)


def _is_inside(file: Path, root: Path) -> bool:
    try:
        return file.resolve().is_relative_to(root.resolve()) and file.is_file()
    except (OSError, ValueError, RuntimeError):
        return False


def _walk(root: Path) -> Iterator[str]:
    for here, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        paths = (Path(here, name) for name in files if not _is_hidden(name))
        yield from (path.relative_to(root).as_posix() for path in paths if _is_inside(path, root))


def _reader(root: Path) -> Callable[[str, int], bytes]:
    def read(name: str, most: int) -> bytes:
        try:
            if (root / name).stat().st_size > most:
                raise Refusal(f"{name} is over {most // MEGABYTE} MB.")
            return (root / name).read_bytes()
        except OSError as error:
            raise Refusal(f"{name} cannot be read: {error.strerror}.") from None

    return read
