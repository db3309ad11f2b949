"""Evening out typed text, and the two marks that exempt exported text from it."""

import re
import unicodedata

VERBATIM = "¦"
DOTS = "•·∙⋅‧●▪"  # between the items of a list
JSON_STRING = r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*+"'
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")

_EVENED = str.maketrans(
    dict.fromkeys([*range(0x09), *range(0x0E, 0x20), 0x7F, 0xA0, *range(0x2000, 0x200B)], " ")
    | dict.fromkeys([0x202F, 0x205F, 0x3000], " ")
    | dict.fromkeys([0x0B, 0x0C, 0x85, 0x2028, 0x2029], "\n")
    | dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], "")
)
_NARROWED = str.maketrans({wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {ord("ʼ"): ord("'")})
_NOT_A_LETTER = re.compile(r"[\W_]+")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_BOLD_CELL = re.compile(r"\*\*([^*]+)\*\*")
# Normalizing sorts each run of combining marks, in time that grows with the square of its length.
_ACCENTED_LETTER = re.compile(r"[^\W\d][\u0300-\u036f]{1,3}")


def unix_lines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def even(text: str) -> str:
    """Make odd spaces plain, remove invisible marks and join accents to their letters."""
    if text.isascii() and text.isprintable():
        return text
    text = _COLOUR_CODE.sub("", text).translate(_EVENED)
    return _ACCENTED_LETTER.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)


def comparable(text: str) -> str:
    """What is left of a word when case, width, spacing and punctuation are ignored."""
    return _NOT_A_LETTER.sub("", text.translate(_NARROWED).casefold())


def guard(text: str) -> str:
    """Put a spreadsheet's apostrophe before text that would be calculated or tidied."""
    return f"'{text}" if _needs_guard(text) else text


def cell_text(cell: str) -> str:
    """The text that a cell stands for: the reverse of `guard`."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else _tidy(cell)


def _tidy(cell: str) -> str:
    text = even(cell).strip()
    return bold[1] if (bold := _BOLD_CELL.fullmatch(text)) else text


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith(FORMULA_STARTS) or _tidy(bare) != bare
