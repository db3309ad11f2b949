"""From bytes to text."""

import math

from .errors import Unreadable, quote

# What the pages offer. The command line takes any that Python knows.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850 (Western European)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
}
# A card has too few accents to tell more code pages apart.
_NARROW = ["utf_8", "cp1252", "cp1251"]
# Labels are ASCII, so a card in one of these has zero bytes.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding is a guess."""
    if encoding:
        return _decoded(data, encoding), []
    guess = detect(data)
    if is_unicode(guess):
        return _decoded(data, guess), []
    warning = f"The encoding is a guess: {ENCODINGS[guess]}. If letters look wrong, choose another."
    return _decoded(data, guess), [warning]


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = f"this is not {ENCODINGS.get(encoding, encoding)} text. Choose another encoding."
        raise Unreadable.at(f"Line {line}", cause) from error
    except (LookupError, ValueError) as error:
        raise Unreadable(f"{quote(encoding)} is not a text encoding. Try utf-8 or windows-1252.") from error


def detect(data: bytes) -> str:
    from charset_normalizer import from_bytes

    among = _NARROW + _WIDE if 0 in data else _NARROW
    # With no threshold, boxes and symbols around a card do not rule an encoding out.
    matches = from_bytes(data, cp_isolation=among, threshold=math.inf, preemptive_behaviour=False)
    ranked = [match.encoding for match in matches]
    if not ranked:
        raise Unreadable("This is not text in a usual encoding. Choose its encoding, or save it as UTF-8.")
    # The ranking is by how like prose the text is, and can put valid UTF-8 second.
    return "utf_8" if "utf_8" in ranked and 0 not in data else ranked[0]


def is_unicode(encoding: str) -> bool:
    return encoding.startswith("utf")
