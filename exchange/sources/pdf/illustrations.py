"""Tells a book's pictures from its decoration, and lifts them out."""

import io
from collections import Counter
from math import copysign
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from .pages import Illustration, PrintedPage, TextLine
from .scanning import objects

MOST_PICTURES = 200
LONGEST_SIDE = 1600
_SMALLEST = 48  # points
_MOST_PIXELS = 40_000_000
# Shared among a book's JPEGs. One that fits its share is kept as it is.
BYTES_KEPT_WHOLE = 60 * 2**20


def choose(pages: list[PrintedPage], warnings: list[str]) -> None:
    """Leaves on each page only what is worth showing. An image behind a passage is its box."""
    uses = Counter(likeness for page in pages for likeness in {it.likeness for it in page.illustrations})
    for page in pages:
        kept = {}
        for each in page.illustrations[:100]:
            prose = [line for line in page.lines if each.area.holds(line) and len(line.words) > 3]
            is_a_backdrop = sum(len(line.words) for line in prose) > 20
            if prose and each.area.height < 0.4 * page.area.height and _is_filled(each, prose):
                for line in prose + [line for line in page.lines if each.area.holds(line)]:
                    line.box = line.box or each.area
            elif not is_a_backdrop and uses[each.likeness] < 3 and _is_large(each):
                kept[each.likeness] = each
        page.illustrations = list(kept.values())
    everything = [each for page in pages for each in page.illustrations]
    if len(everything) > MOST_PICTURES:
        everything.sort(key=lambda each: -each.area.width * each.area.height)
        largest = set(map(id, everything[:MOST_PICTURES]))
        for page in pages:
            page.illustrations = [each for each in page.illustrations if id(each) in largest]
        warnings.append(f"Of its {len(everything):,} pictures, only the {MOST_PICTURES} largest are kept.")


def _is_filled(illustration: Illustration, lines: list[TextLine]) -> bool:
    area = illustration.area
    return sum((line.right - line.left) * line.size for line in lines) > 0.2 * area.width * area.height


def _is_large(illustration: Illustration) -> bool:
    short, long = sorted((illustration.area.width, illustration.area.height))
    return short >= _SMALLEST and long < 7 * short


def placed(lines: list[TextLine], illustrations: list[Illustration]) -> list[TextLine | Illustration]:
    """Each after the line above it in its column or, at the top of one, before the line below."""
    places: list[tuple[float, TextLine | Illustration]] = list(enumerate(lines))
    for each in illustrations:
        area = each.area
        near = [at for at, it in enumerate(lines) if it.margins[0] < area.right and area.left < it.margins[1]]
        above = [at for at in near if lines[at].y < area.top + lines[at].size]
        places.append((above[-1] + 0.5 if above else near[0] - 0.5 if near else len(lines), each))
    return [each for _, each in sorted(places, key=lambda pair: pair[0])]


def lifted(page: Any, illustration: Illustration, share: int) -> tuple[bytes, str] | None:
    """Its bytes and their kind, or None if it is too large or is damaged."""
    if illustration.number is None:
        return _encoded(page.render(scale=LONGEST_SIDE / max(page.get_size())).to_pil())
    images = [(handle, matrix) for kind, handle, matrix in objects(page) if kind == raw.FPDF_PAGEOBJ_IMAGE]
    handle, outer = images[illustration.number]
    image = pdfium.PdfObject(handle, page=page, pdf=page.pdf)
    width, height = image.get_px_size()
    if not 0 < width * height <= _MOST_PIXELS:
        return None
    a, b, c, d, _, _ = image.get_matrix().multiply(outer).get()
    way_up = (
        (copysign(1, a), 0, 0, copysign(1, d)) if abs(a) > abs(b) else (0, copysign(1, b), copysign(1, c), 0)
    )
    try:
        if way_up == (1, 0, 0, 1) and image.get_filters() == ["DCTDecode"]:
            jpeg = bytes(image.get_data())
            # Only drawing it shows whether it has a mask. A printer's CMYK may be stored as a negative.
            if len(jpeg) <= share and _mode(jpeg) != "CMYK" and _is_opaque(_drawn(image, way_up, 32)):
                return jpeg, "jpg"
        return _encoded(_drawn(image, way_up, min(max(width, height), LONGEST_SIDE)))
    except (pdfium.PdfiumError, ValueError, OSError):
        return None


def _mode(jpeg: bytes) -> str:
    return Image.open(io.BytesIO(jpeg), formats=["JPEG"]).mode


def _drawn(image: Any, way_up: tuple[float, float, float, float], longest_side: int) -> Any:
    size = image.get_px_size()
    width, height = (max(round(side * longest_side / max(size)), 1) for side in size)
    a, b, c, d = way_up
    image.set_matrix(pdfium.PdfMatrix(a * width, b * width, c * height, d * height))
    return image.get_bitmap(render=True, scale_to_original=False).to_pil()


def _is_opaque(picture: Any) -> bool:
    return picture.mode != "RGBA" or bool(picture.getchannel("A").getextrema()[0] > 250)


def _encoded(picture: Any) -> tuple[bytes, str]:
    """On white, as it was printed. A drawing in a few colours keeps its edges."""
    if not _is_opaque(picture):
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    picture, file = picture.convert("RGB"), io.BytesIO()
    if picture.getcolors(64):
        picture.save(file, "PNG", compress_level=3)
        return file.getvalue(), "png"
    picture.save(file, "JPEG", quality=85)
    return file.getvalue(), "jpg"
