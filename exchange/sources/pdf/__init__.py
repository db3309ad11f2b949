"""A PDF, which says only where each letter is drawn."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import IO, Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from exchange.reading.errors import quote
from exchange.sources.attachments import Attachments
from exchange.sources.document import Document
from exchange.sources.limits import MOST_PAGES
from rules.refusal import Refusal

from . import columns, illustrations, margins, outline, paragraphs, scanning
from .pages import Illustration, PrintedPage, TextLine, usual_size

MOST_WORDS = 500_000
# PDFium keeps all that it has read of a file until the file is closed.
_PAGES_AT_ONCE = 10
_SCAN = (
    "This PDF has no text, only pictures of its pages, as a scan does. "
    "Run it through text recognition (OCR), and bring the result."
)
_UNREADABLE = re.compile(r"[\ue000-\uf8ff\ufffd]")
_NOT_A_TITLE = re.compile(r"untitled.*|\(anonymous\)|microsoft word.*|about:blank|.*\.\w{2,4}", re.IGNORECASE)


def read(file: IO[bytes], attachments: Attachments, progress: Callable[[float], None]) -> Document:
    with closing(_opened(file)) as book:
        count, title = len(book), " ".join(book.get_metadata_value("Title").split())
    if count > MOST_PAGES:
        raise Refusal(
            f"This PDF has {count:,} pages, and may have at most {MOST_PAGES}. Split it into parts."
        )
    warnings = attachments.warnings
    pages = _scanned(file, count, warnings, lambda share: progress(share / 2))
    usual = usual_size(pages)
    if running := margins.trim(pages, usual):
        more = " and others" if len(running) > 3 else ""
        warnings.append(f"Left out as running headers: {', '.join(map(quote, running[:3]))}{more}.")
    _check_text(pages, warnings)
    illustrations.choose(pages, warnings)
    _lift_pictures(file, pages, attachments, lambda share: progress(0.5 + share / 2))
    flow = [(page.number, each) for page in pages for each in _in_order(page, usual, warnings)]
    compositor = paragraphs.Compositor([line for _, line in flow if isinstance(line, TextLine)])
    title = "" if _NOT_A_TITLE.fullmatch(title) else title
    text = outline.written(list(paragraphs.gather(flow, usual)), compositor, usual, [title, *running[:2]])
    return Document(text, title=title, converted=True)


def _opened(file: IO[bytes]) -> Any:
    try:
        return pdfium.PdfDocument(file)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal(
                "This PDF is locked with a password. Open it, and save a copy without one."
            ) from None
        raise Refusal("This PDF is damaged, or was cut short. Download it again.") from None


def _each_page(file: IO[bytes], numbers: list[int]) -> Iterator[tuple[int, Any]]:
    """A page that cannot be loaded is skipped."""
    for start in range(0, len(numbers), _PAGES_AT_ONCE):
        with closing(_opened(file)) as book:
            for number in numbers[start : start + _PAGES_AT_ONCE]:
                try:
                    page = book[number]
                except pdfium.PdfiumError:
                    continue
                with closing(page):
                    yield number, page


def _scanned(
    file: IO[bytes], count: int, warnings: list[str], progress: Callable[[float], None]
) -> list[PrintedPage]:
    pages, words = [], 0
    for number, page in _each_page(file, list(range(count))):
        pages.append(scanning.scan(page, number))
        if (words := words + sum(len(line.words) for line in pages[-1].lines)) > MOST_WORDS:
            raise Refusal(f"This PDF has over {MOST_WORDS:,} words. Split it into parts.")
        progress(number / count)
    if not pages:
        raise Refusal("This PDF is damaged: none of its pages can be read.")
    if damaged := sorted({*range(count)} - {page.number for page in pages}):
        warnings.append(f"Damaged, and so left out: {_pages(damaged)}.")
    return pages


def _pages(numbers: Iterable[int]) -> str:
    listed = [str(number + 1) for number in numbers]
    return f"page{'s' * (len(listed) > 1)} {', '.join(listed[:10])}{' and more' * (len(listed) > 10)}"


def _check_text(pages: list[PrintedPage], warnings: list[str]) -> None:
    text = "".join(line.text for page in pages for line in page.lines)
    pictured = [page.number for page in pages if not page.lines and page.illustrations]
    if len(pictured) > 0.8 * len(pages) and len(text) < 100 * len(pages):
        raise Refusal(_SCAN)
    if len(_UNREADABLE.findall(text)) > 0.2 * len(text):
        raise Refusal(
            "This PDF’s fonts do not say which letters they show, so its text cannot be read. "
            "Run it through text recognition (OCR), and bring the result."
        )
    if "\ufffd" in text:
        warnings.append("Its fonts do not say what some letters are, so those are shown as \ufffd.")
    if inside := [number for number in pictured if 0 < number < len(pages) - 1]:
        warnings.append(f"There is no text to read on {_pages(inside)}, only pictures.")


def _lift_pictures(
    file: IO[bytes], pages: list[PrintedPage], attachments: Attachments, progress: Callable[[float], None]
) -> None:
    wanted = {page.number: page.illustrations for page in pages if page.illustrations}
    share = illustrations.BYTES_KEPT_WHOLE // max(sum(map(len, wanted.values())), 4)
    failed = []
    for done, (number, page) in enumerate(_each_page(file, list(wanted))):
        for each in wanted[number]:
            if found := illustrations.lifted(page, each, share):
                each.name = attachments.add(found[0], f"page-{number + 1}.{found[1]}")
            else:
                failed.append(number)
        progress(done / len(wanted))
    if failed:
        attachments.warnings.append(f"A picture is damaged or too large, and is left out: {_pages(failed)}.")


def _in_order(page: PrintedPage, usual: float, warnings: list[str]) -> list[TextLine | Illustration]:
    if margins.drop_contents(page):
        warnings.append(f"The list of contents on page {page.number + 1} is left out.")
    labels = columns.map_labels(page.lines)
    lines = list(columns.in_order([line for line in page.lines if line.number not in labels], usual))
    keys = [word for line in page.lines if line.number in labels for word in line.words]
    pictures = [each for each in page.illustrations if each.name]
    return [*illustrations.placed(lines, pictures), *page.sideways, *([TextLine(keys, 0)] if keys else [])]
