"""Shrinks a picture within a fixed amount of memory. It runs apart from the server, so knows no Django."""

import io
from contextlib import closing, suppress
from math import ceil
from typing import TYPE_CHECKING

from rules.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
KINDS = "JPEG, PNG, WebP, AVIF or GIF"
LONGEST_SIDE = 20_000
# What a decoder may hold. The file, Python and the smaller picture bring it to nearly 300 MiB.
DECODING_BYTES = 204_000_000
# WebP, AVIF and animations are decoded through several whole copies.
_BYTES_A_PIXEL = {"PNG": 4, "GIF": 4, "WEBP": 16, "AVIF": 16, "APNG": 16}
_ANIMATED_PNG = b"\0\0\0\x08acTL"
_ROWS_AT_ONCE = 128


def shrunk(data: bytes, longest_side: int) -> tuple[bytes, int, int]:
    """Upright, in sRGB and as WebP, with its width and height."""
    from PIL import AvifImagePlugin, ExifTags, Image, ImageOps, PngImagePlugin

    Image.MAX_IMAGE_PIXELS = DECODING_BYTES
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    PngImagePlugin.MAX_TEXT_MEMORY = 2**21
    try:
        if data.startswith(b"\x89PNG") and _ANIMATED_PNG in data:  # Merely opening one fills a canvas.
            _check_size((int.from_bytes(data[16:20]), int.from_bytes(data[20:24])), _BYTES_A_PIXEL["APNG"])
        file = io.BytesIO(data)
        with closing(Image.open(file, formats=FORMATS)) as opened:
            whole, scale = opened.size, min(longest_side / max(opened.size), 1)
            size = max(round(opened.width * scale), 1), max(round(opened.height * scale), 1)
            opened.draft(None, size)
            _check_size(whole, _BYTES_A_PIXEL.get(opened.format or "") or _jpeg_bytes(opened, whole, file))
            image = _resized(opened, size)
            profile = opened.info.get("icc_profile")
            orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
    except Image.DecompressionBombError:
        raise Refusal("That picture has far too many megapixels. Save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise Refusal(f"That file is damaged, or is not a {KINDS}.") from None
    image = _in_srgb(image, profile)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    image.info.clear()
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=82)
    return encoded.getvalue(), image.width, image.height


def _check_size(size: tuple[int, int], bytes_a_pixel: float) -> None:
    if max(size) > LONGEST_SIDE:
        raise Refusal(f"That picture is over {LONGEST_SIDE:,} pixels a side. Save a smaller copy.")
    if size[0] * size[1] * bytes_a_pixel > DECODING_BYTES:
        most = int(DECODING_BYTES / bytes_a_pixel / 10**6)
        raise Refusal(
            f"That picture is over {most} megapixels, the most for its kind of file. "
            "Save a smaller copy, or an ordinary JPEG."
        )


def _jpeg_bytes(drafted: "Image", whole: tuple[int, int], file: io.BytesIO) -> float:
    """A JPEG shrinks as it is decoded, but one that comes in several scans is first held at full size."""
    shrinking = 4 * drafted.width * drafted.height / (whole[0] * whole[1])
    samples = [across * down for _, across, down, _ in vars(drafted)["layer"]]
    header = file.getvalue()[: file.tell()]
    in_first_scan = header[header.rfind(b"\xff\xda") + 4 :][:1]
    if drafted.info.get("progressive") or in_first_scan != bytes([len(samples)]):
        return float(shrinking + 2 * sum(samples) / max([*samples, 1]))
    return shrinking


def _resized(source: "Image", size: tuple[int, int]) -> "Image":
    """Band by band, since Pillow would first make whole copies."""
    from PIL import Image

    mode = "CMYK" if source.mode == "CMYK" else "RGBA"
    result, scale = Image.new(mode, size), source.height / size[1]
    rows, overlap = ceil(_ROWS_AT_ONCE / scale), ceil(2 * scale)
    for top in range(0, result.height, rows):
        bottom = min(top + rows, result.height)
        first, last = max(int(top * scale) - overlap, 0), min(ceil(bottom * scale) + overlap, source.height)
        band = source.crop((0, first, source.width, last))
        if band.mode == "I;16":  # Converting would clip it to white.
            band = band.point(lambda grey: grey / 257 + 0.5).convert("L")
            band.info.clear()
        box = (0, top * scale - first, band.width, min(bottom * scale, last) - first)
        result.paste(band.convert(mode).resize((result.width, bottom - top), box=box), (0, top))
    return result


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    from PIL import ImageCms

    # A missing or damaged profile leaves the colours as they are.
    with suppress(OSError, ValueError, ImageCms.PyCMSError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile or b""))
        mode = {"GRAY": "L", "CMYK": "CMYK"}.get(source.profile.xcolor_space, "RGB")
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
        converted = transform.apply(image.convert(mode))
        converted.putalpha(image.convert("RGBA").getchannel("A"))
        return converted
    return image.convert("RGBA")
