"""Finds in a text's Markdown the words that were selected, whether there or where it is drawn."""

import re
from dataclasses import dataclass

from rules.refusal import Refusal

# What is typed and never drawn.
_UNSEEN = re.compile(
    r"!\[[^\[\]\n]*\]\([^()\n]*\)|\[\[[^\[\]|\n]*\||(?<=\])\([^()\n]*\)|\[![^\[\]\n]*\]|&#?\w+;"
    r"|^[ >]*\d{1,9}[.)] "
    r"|^picture:.*|^ *```.*|\b(?:clue|breakage|encounter)s?(?: #?\d\d?)?[*_]*:",
    re.IGNORECASE | re.MULTILINE,
)
_LABELS = re.compile(r"\b(?:clue|breakage|encounter)s?(?: #?\d\d?)?:", re.IGNORECASE)
_LINK = re.compile(r"\[\[[^\[\]\n]*\]\]|\[[^\[\]\n]*\]\([^()\n]*\)")
_ENOUGH = 24  # letters, by which to know either end
_OPENING, _CLOSING = "\"'“‘(¿¡*_$", "\"'”’).!?…*_。"


@dataclass(frozen=True)
class Selection:
    before: str
    words: str
    after: str

    @property
    def line_so_far(self) -> str:
        return self.before.rpartition("\n")[2]


def locate(text: str, preceding: str, selected: str) -> Selection:
    """Widened to whole words, links and emphasis, with the punctuation that ends them."""
    if not any(map(str.isalnum, selected)):
        raise Refusal("Select some words first.")
    if text.startswith(preceding + selected):
        start, end = (
            len(preceding) + len(selected) - len(selected.lstrip()),
            len(preceding + selected.rstrip()),
        )
    else:
        start, end = _by_its_letters(text, preceding, selected)
    for link in _LINK.finditer(text):
        if link.start() < end and start < link.end():
            start, end = min(start, link.start()), max(end, link.end())
    while start and (text[start - 1] in _OPENING or _are_one_word(text[start - 1 : start + 1])):
        start -= 1
    while end < len(text) and (text[end] in _CLOSING or _are_one_word(text[end - 1 : end + 1])):
        if text[end] == ")" and text.count("(", start, end) <= text.count(")", start, end):
            break
        end += 1
    if text[start] == "(" and text.count("(", start, end) > text.count(")", start, end):
        start += 1
    return Selection(text[:start], text[start:end], text[end:])


def _are_one_word(pair: str) -> bool:
    """Scripts from Thai onwards put no spaces between words."""
    return pair.isalnum() and max(pair) < "\u0e00"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, _LABELS.sub("", text)))


def _by_its_letters(text: str, preceding: str, selected: str) -> tuple[int, int]:
    seen = _UNSEEN.sub(lambda unseen: " " * len(unseen[0]), text)
    places = [at for at, letter in enumerate(seen) if letter.isalnum()]
    letters, wanted, offset = "".join(seen[at] for at in places), _letters(selected), len(_letters(preceding))

    def nearest(part: str, to: int) -> int:
        found = [at for at in (letters.rfind(part, 0, to + len(part)), letters.find(part, to)) if at >= 0]
        if not (found and part):
            raise Refusal("Those words could not be found in the text. Try a shorter stretch.")
        return min(found, key=lambda at: abs(at - to))

    head, tail = wanted[:_ENOUGH], wanted[-_ENOUGH:]
    first = nearest(wanted if wanted in letters else head, offset)
    last = max(nearest(tail, first + len(wanted) - len(tail)) + len(tail) - 1, first)
    return places[first], places[last] + 1
