"""Asks PDFium for a page's words, boxes and images."""

import ctypes
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from exchange.sources import marks

from .pages import Area, Illustration, PrintedPage, TextLine, Type, Word

# PDFium gives this for a hyphen at the end of a line.
_WORD = re.compile(r"[^\s\x02]+\x02?")
_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|bx|-bd", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|-\w*it$|ti\d", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_PLAIN = str.maketrans(
    dict.fromkeys(map(chr, range(32)), "\ufffd")
    | {"\x02": "-", "\xad": "-", "‐": "-", "\uf0b7": "•", "\uf0a7": "•"}
    | marks.LIGATURES
)
_WIDEST_SPACE = 0.8  # ems
_MOST_SHAPES = 2_000
_SHAPES_OF_A_DRAWING = 40


def scan(page: Any, number: int) -> PrintedPage:
    words = list(_words(page.get_textpage()))
    turn = next(iter(Counter(word.type.turn for word in words).most_common(1)), (0, 0))[0]
    area = _area(page.get_bbox(), turn)
    lines = _lines(words)
    found = PrintedPage(number, area, [line for line in lines if line.words[0].type.turn == turn])
    found.sideways = [line for line in lines if line.words[0].type.turn != turn]
    shapes: list[Area] = []
    count = 0
    for kind, handle, matrix in objects(page):
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            image = pdfium.PdfObject(handle, page=page, pdf=page.pdf)
            likeness = (*image.get_px_size(), zlib.crc32(image.get_data()))
            where = _area(matrix.on_rect(*image.get_bounds()), turn)
            found.illustrations.append(Illustration(number, len(found.illustrations), where, likeness))
        elif (count := count + 1) < _MOST_SHAPES and _could_be_a_box(handle):
            shapes.append(_area(matrix.on_rect(*pdfium.PdfObject(handle, page=page).get_bounds()), turn))
    _add_bullets(found.lines, shapes)
    for box in _boxes(shapes, found):
        for line in filter(box.holds, found.lines):
            line.box = line.box or box
    if count > _SHAPES_OF_A_DRAWING and len(words) < _SHAPES_OF_A_DRAWING and not found.illustrations:
        found.illustrations.append(Illustration(number, None, area, (number,)))
    return found


def objects(page: Any, form: Any = None, matrix: Any = None) -> Iterator[tuple[int, Any, Any]]:
    """Each image and shape, with the matrix that puts it on the page."""
    matrix = matrix or pdfium.PdfMatrix()
    for index in range(raw.FPDFFormObj_CountObjects(form) if form else raw.FPDFPage_CountObjects(page)):
        handle = raw.FPDFFormObj_GetObject(form, index) if form else raw.FPDFPage_GetObject(page, index)
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from objects(
                page, handle, pdfium.PdfObject(handle, page=page).get_matrix().multiply(matrix)
            )
        elif kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH):
            yield kind, handle, matrix


def _area(bounds: tuple[float, float, float, float], turn: int) -> Area:
    left, bottom, right, top = bounds
    return Area(left, -top, right, -bottom).turned(turn)


def _words(text_page: Any) -> Iterator[Word]:
    handle = text_page.raw
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(text_page.count_chars()))
    text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    types: dict[int | None, Type] = {}
    first, last, x, y = raw.FS_RECTF(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for found in _WORD.finditer(text):
        start = found.start()
        drawn = raw.FPDFText_GetTextObject(handle, start)
        key = ctypes.addressof(drawn.contents) if drawn else None
        kind = types.get(key) or types.setdefault(key, _type(handle, start))
        raw.FPDFText_GetLooseCharBox(handle, start, first)
        raw.FPDFText_GetLooseCharBox(handle, found.end() - 1, last)
        raw.FPDFText_GetCharOrigin(handle, start, x, y)
        left, right = min(first.left, last.left), max(first.right, last.right)
        baseline = -y.value
        if kind.turn:
            bottom, top = min(first.bottom, last.bottom), max(first.top, last.top)
            left, _, right, _ = _area((left, bottom, right, top), kind.turn)
            baseline = _area((x.value, y.value, x.value, y.value), kind.turn).top
        # Where a character takes two code units, PDFium counts each.
        word = found[0].translate(_PLAIN).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        # Of the words whose ligature a font may fail to name, this is the one that a roll needs.
        word = word.replace("i\ufffdcult", "ifficult")
        yield Word(word, left, right, baseline, kind)


def _type(handle: Any, index: int) -> Type:
    matrix, name, flags = raw.FS_MATRIX(), ctypes.create_string_buffer(128), ctypes.c_int()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags)
    font = name.value.decode("latin_1")
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    is_slanted = abs(matrix.b) < 0.01 * abs(matrix.a) and abs(matrix.c) > 0.15 * abs(matrix.d)
    return Type(
        max(round(size * 2) / 2, 1),
        bool(_BOLD.search(font) or flags.value & _BOLD_FLAG),
        bool(_ITALIC.search(font) or flags.value & _ITALIC_FLAG or is_slanted),
        round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4,
    )


def _lines(words: list[Word]) -> list[TextLine]:
    runs: list[list[Word]] = []
    for word in words:
        last = runs[-1][-1] if runs else None
        if last is None or last.type.turn != word.type.turn:
            runs.append([word])
            continue
        size, gap = max(word.type.size, last.type.size), word.left - last.right
        if _is_a_dropped_capital(last, word) and len(runs[-1]) == 1:
            runs[-1] = [word._replace(text=last.text + word.text, left=last.left)]
        elif abs(word.y - last.y) < 0.45 * size and _follows(last, word, gap / size):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [TextLine(run, number) for number, run in enumerate(runs)]


def _follows(last: Word, word: Word, gap: float) -> bool:
    is_right_to_left = any("\u0590" <= each.text[0] <= "\u08ff" for each in (last, word))
    return -0.5 < gap < _WIDEST_SPACE or (is_right_to_left and gap < 0)


def _is_a_dropped_capital(letter: Word, word: Word) -> bool:
    is_large = len(letter.text) == 1 and letter.text.isupper() and letter.type.size > 1.8 * word.type.size
    is_beside = abs(word.left - letter.right) < letter.type.size and 0 <= letter.y - word.y < letter.type.size
    return is_large and is_beside


def _could_be_a_box(handle: Any) -> bool:
    """It is simple, and can be seen on white paper."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPath_GetDrawMode(handle, fill, stroke)
    raw.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha)
    is_tinted = fill.value and alpha.value and min(red.value, green.value, blue.value) < 250
    return bool(stroke.value or is_tinted) and raw.FPDFPath_CountSegments(handle) < 50


def _add_bullets(lines: list[TextLine], shapes: list[Area]) -> None:
    """A browser draws them as shapes."""
    for dot in [each for each in shapes if 2 < each.width < 7 and abs(each.width - each.height) < 0.5][:100]:
        for at, line in enumerate(lines):
            if 0 < line.left - dot.right < 1.5 * line.size and 0 < line.y - dot.top < 0.8 * line.size:
                lines[at] = TextLine(
                    [line.words[0]._replace(text="•", left=dot.left), *line.words], line.number
                )


def _boxes(shapes: list[Area], page: PrintedPage) -> list[Area]:
    """Frames, even of four separate rules, tints, and the bar beside a quotation. The smallest first."""
    rules = [each for each in shapes if each.height < 5 and each.width > 60]
    found = [each for each in shapes if each.height > 8 and each.width > 60]
    for bar in (each for each in shapes if each.width < 6 and each.height > 8):
        ends = (each for each in rules if abs(each.left - bar.left) < 4)
        corner = next((it for it in ends if min(abs(it.top - bar.top), abs(it.top - bar.bottom)) < 4), None)
        beside = [
            it.right for it in page.lines if 0 < it.left - bar.left < 30 and bar.top < it.y < bar.bottom
        ]
        if corner or (beside and bar.width > 1.9):
            found.append(bar._replace(right=corner.right if corner else max(beside)))
    boxes: list[Area] = []
    # Word tints a paragraph one line at a time.
    for each in sorted(found, key=lambda it: (round(it.left), it.top)):
        if boxes and each.continues(boxes[-1]):
            boxes[-1] = boxes[-1]._replace(bottom=each.bottom)
        else:
            boxes.append(each)
    small = [each for each in boxes if each.height < 0.6 * page.area.height]
    return sorted(small, key=lambda each: each.width * each.height)[:200]
