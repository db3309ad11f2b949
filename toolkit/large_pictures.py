"""Brings a picture that is too large to hold down to one that `pixels.shrunk` can take.

Pillow decodes a PNG or a WebP whole. libvips goes down it strip by strip, and is loaded for nothing else.
"""

import io
import os
from contextlib import suppress

from rules.refusal import Refusal
from toolkit.pixels import KINDS, LONGEST_SIDE

# Pillow holds this many of any kind.
EASY_PIXELS = 12_000_000


def manageable(data: bytes, longest_side: int) -> tuple[bytes | None, int, int]:
    """A smaller copy if one is needed, and the size of the original. Call it in a subprocess."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None
    is_png, is_webp = data.startswith(b"\x89PNG"), data.startswith(b"WEBP", 8)
    with suppress(OSError, ValueError, SyntaxError, RuntimeError), Image.open(io.BytesIO(data)) as opened:
        if opened.width * opened.height <= EASY_PIXELS or not (is_png or is_webp):
            return None, *opened.size
    # Merely opening a large WebP takes more memory than there is.
    if is_webp or (is_png and len(data) > 2**12):
        return _strip_by_strip(data, longest_side, is_webp)
    return None, 0, 0


def _strip_by_strip(data: bytes, longest_side: int, is_webp: bool) -> tuple[bytes, int, int]:
    os.environ |= {"VIPS_CONCURRENCY": "1", "VIPS_BLOCK_UNTRUSTED": "1"}
    import pyvips

    load = pyvips.Image.webpload_source if is_webp else pyvips.Image.pngload_source
    try:
        image = load(pyvips.Source.new_from_memory(data), access="sequential", fail_on="truncated")
        width, height = image.width, image.height
        if max(width, height) > LONGEST_SIDE:
            raise Refusal(f"That picture is over {LONGEST_SIDE:,} pixels a side. Save a smaller copy.")
        scale = min(longest_side / max(width, height), 1)
        if is_webp:
            image = load(pyvips.Source.new_from_memory(data), scale=scale, fail_on="truncated")
        else:
            image = image.resize(scale)
        return image.pngsave_buffer(compression=1), width, height
    except pyvips.Error as error:
        if "memory" in str(error):
            raise Refusal("That picture is too large for its kind of file. Save it as a JPEG.") from None
        raise Refusal(f"That file is damaged, or is not a {KINDS}.") from None
