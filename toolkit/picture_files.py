"""The containers that pictures come in, read without decoding anything."""

import re
from collections.abc import Iterator
from zlib import crc32

_PNG = b"\x89PNG\r\n\x1a\n"
_PIXELS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"}
_HOW_TO_SHOW_THEM = {b"iCCP", b"eXIf"}
_AVIF_EXIF = re.compile(rb"infe[\2\3].{7,9}?(Exif)", re.DOTALL)


def without_notes(data: bytes) -> Iterator[bytes | memoryview]:
    """The file in pieces, less the metadata that a decoder would refuse for being large or broken."""
    whole = memoryview(data)
    if data.startswith(_PNG):
        yield _PNG
        yield from _png_chunks(whole)
    elif data[4:8] == b"ftyp" and (exif := _AVIF_EXIF.search(data, 0, 2**16)):
        # An AVIF says elsewhere which way up it goes.
        yield from (whole[: exif.start(1)], b"free", whole[exif.end(1) :])
    else:
        yield data


def _png_chunks(whole: memoryview) -> Iterator[memoryview]:
    """Of an animation, this leaves the still."""
    at, name = len(_PNG), b""
    while at < len(whole) and name != b"IEND":
        chunk = whole[at : at + 12 + int.from_bytes(whole[at : at + 4])]
        name, at = bytes(chunk[4:8]), at + len(chunk)
        if name in _PIXELS or (
            name in _HOW_TO_SHOW_THEM and crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:])
        ):
            yield chunk


def webp_chunks(data: bytes) -> list[bytes]:
    """Their names, if it is a WebP of at most three chunks and nothing else."""
    names, at = list[bytes](), 12
    while at < len(data) and len(names) < 3:
        names.append(data[at : at + 4])
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    is_whole = at == len(data) == int.from_bytes(data[4:8], "little") + 8
    return names if is_whole and (data[:4], data[8:12]) == (b"RIFF", b"WEBP") else []
