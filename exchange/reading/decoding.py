"""From bytes to text."""

import codecs
import re

from .errors import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or CSV",
    b"%PDF-": "a PDF. Copy its text and paste that",
    b"{\\rtf": "rich text. Copy its text and paste that",
    b"\x89PNG": "a picture. Type the card and paste that",
    b"\xff\xd8\xff": "a picture. Type the card and paste that",
    b"\x1f\x8b": "a compressed file. Unpack it first",
}
_CODE_PAGES = ["cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp1253", "cp932", "gb18030"]
_NOT_WESTERN = re.compile(
    r"[\ufffdƒˆ˜¤¸]|[a-z](?<!Mc)(?<!Mac)[À-ÖØ-ÞŠŒŽŸ]|[À-ÿ]{4}|[A-Za-z][‚„†‡‰‹›¡-¬¯-³µ¶¹-¿][a-z]"
)
_SAMPLE = 64 * 1024


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding is a guess."""
    for signature, advice in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Unreadable(f"This is {advice}.")
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding or "utf-8"), []
    except UnicodeDecodeError as error:
        if encoding or _mostly_utf8(data):
            line = data[: error.start].decode(encoding or "utf-8", "replace").count("\n") + 1
            cause = "the text is damaged, or mixes two encodings. Save it again as UTF-8."
            raise Unreadable.at(f"Line {line}", cause) from error
    return _decode_code_page(data)


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Labels are ASCII, so in unmarked UTF-16 most other bytes are zero.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - damaged >= damaged


def _decode_code_page(data: bytes) -> tuple[str, list[str]]:
    """Windows-1252 unless most accents look wrong in it: a detector misjudges text that has only a few."""
    western = data.decode("cp1252", "replace")
    odd = len("".join(_NOT_WESTERN.findall(western)))
    if not odd:
        return western, []
    accents = len(data) - len(data.decode("ascii", "ignore"))
    encoding = _guess(data) if "\ufffd" in western or odd > accents / 2 else "cp1252"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable("This is not text in any known encoding. Save it as UTF-8.") from error
    return text, [f"The encoding is a guess ({encoding}). If accents look wrong, save the file as UTF-8."]


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_CODE_PAGES, preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"
