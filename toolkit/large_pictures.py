"""Brings a picture that is too large to hold down to one that `pixels.shrunk` can take.

Pillow decodes a PNG or a WebP whole. libvips goes down it strip by strip, and is loaded for nothing else.
"""

import io
import os
from importlib.util import find_spec

from rules.refusal import Refusal
from toolkit.pixels import FORMATS, LONGEST_SIDE

# Pillow holds this many of any kind.
EASY_PIXELS = 12_000_000


def manageable(data: bytes, longest_side: int) -> tuple[bytes | None, int, int]:
    """A smaller copy if one is needed, and the size of the original. Call it in a subprocess."""
    is_png, is_webp = (
        data.startswith(b"\x89PNG") and data.startswith(b"IHDR", 12),
        data.startswith(b"WEBP", 8),
    )
    if is_png:
        size = int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    else:
        size = _webp_size(data) if is_webp else _size(data)
    is_large = size[0] * size[1] > EASY_PIXELS and max(size) <= LONGEST_SIDE
    # libvips is not built for every computer. Without it, Pillow takes what it can hold.
    if (is_png or is_webp) and is_large and find_spec("pyvips"):
        return _strip_by_strip(data, longest_side / max(size), is_webp), *size
    return None, *size


def _webp_size(data: bytes) -> tuple[int, int]:
    """From its header, since both libraries set aside room for all of it merely to open it."""
    if data.startswith(b"VP8X", 12):
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data.startswith(b"VP8L", 12):
        bits = int.from_bytes(data[21:25], "little")
        return bits % 2**14 + 1, (bits >> 14) % 2**14 + 1
    return int.from_bytes(data[26:28], "little") % 2**14, int.from_bytes(data[28:30], "little") % 2**14


def _size(data: bytes) -> tuple[int, int]:
    """Nothing by nothing if it cannot be told. `pixels.shrunk` then says what is wrong."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
            return opened.size
    except (OSError, ValueError, SyntaxError, RuntimeError):
        return 0, 0


def _strip_by_strip(data: bytes, scale: float, is_webp: bool) -> bytes:
    os.environ |= {"VIPS_CONCURRENCY": "1", "VIPS_BLOCK_UNTRUSTED": "1"}
    import pyvips

    source, how = pyvips.Source.new_from_memory(data), {"access": "sequential", "fail_on": "truncated"}
    try:
        if is_webp:
            image = pyvips.Image.webpload_source(source, scale=scale, **how)
        else:
            image = pyvips.Image.pngload_source(source, **how).resize(scale)
        return bytes(image.pngsave_buffer(compression=1))
    except pyvips.Error:
        causes = "is damaged, or is too large for its kind of file"
        raise Refusal(f"That picture {causes}. Export it again, as a JPEG.") from None
