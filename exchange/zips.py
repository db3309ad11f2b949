"""What archives and backups share: a zip file with a manifest."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from rules.refusal import Refusal

BACKUP_MANIFEST = "backup.json"
# What zipfile raises, between them, for a file that has been cut short or scrambled.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OverflowError)


class Damaged(Refusal):
    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"{place} is damaged: {str(cause)[:300].rstrip('.')}.")


def folder_holding(bundle: zipfile.ZipFile, name: str) -> str | None:
    """Safari unpacks what it downloads, and zipping that again puts everything inside a folder."""
    names = bundle.namelist()
    inside = [each.removesuffix(name) for each in names if each.endswith(f"/{name}")]
    return "" if name in names else inside[0] if len(inside) == 1 else None


@contextmanager
def opened(bundle: zipfile.ZipFile, name: str) -> Iterator[zipfile.ZipExtFile]:
    try:
        info = bundle.getinfo(name)
    except KeyError:
        raise Refusal(f"{name} is missing from it.") from None
    if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Damaged(name, "it is encrypted, or packed in an unusual way")
    if info.header_offset < 0:
        raise Damaged(name, "the file’s index points nowhere")
    try:
        with bundle.open(info) as part:
            assert isinstance(part, zipfile.ZipExtFile)
            yield part
    except (*DAMAGE, msgspec.DecodeError, RecursionError) as error:
        raise Damaged(name, error) from None


def read_part(bundle: zipfile.ZipFile, name: str, most: int) -> bytes:
    with opened(bundle, name) as part:
        data = part.read(most + 1)
    if len(data) > most:
        raise Refusal(f"{name} is over {most // 2**20} MB.")
    return data


def manifest_bytes(manifest: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(manifest))
