"""Plain text and Markdown, in whichever dialect it was typed."""

import re

from exchange.reading.detecting import text_of
from exchange.reading.text import even

from . import forum, front_matter, homebrewery, marks, tags
from .attachments import Attachments
from .document import Document
from .limits import MOST_TEXT_MB, check_size

_OUR_PART = re.compile(r"(?:Scene|Aside|Extra|Ghost|Handout|Page|Encounter): .*|Briefing|Notes")
# Obsidian's anchor for a paragraph, and its highlighter.
_ANCHOR = re.compile(r"(?m)(?:^|(?<=[ >]))\^[A-Za-z\d-]++[ ]*+$")
_HIGHLIGHT = re.compile(r"(?<![=\w])==(?=[^=\s])([^=\n]{1,300})(?<=\S)==(?![=\w])")


def read(data: bytes | str, attachments: Attachments, encoding: str | None, name: str = "") -> Document:
    """`name` is its path in the folder that the attachments come from."""
    check_size(len(data), MOST_TEXT_MB, "An adventure’s text")
    text = text_of(data, attachments.warnings, encoding)
    evened = even(text).translate(str.maketrans(marks.LIGATURES))
    trimmed = "\n".join(line.rstrip() for line in evened.split("\n"))
    is_brew = homebrewery.recognises(trimmed)
    if is_ours(text) and not is_brew:
        return Document(attachments.attach(text, name))
    text = trimmed if is_brew else evened
    is_post = forum.recognises(text)
    text = forum.read(text) if is_post else text
    text = homebrewery.read(text) if is_brew else text
    text = front_matter.unfolded(tags.flattened(text))
    text = marks.outside_code(text, lambda prose: _HIGHLIGHT.sub(r"**\1**", _ANCHOR.sub("", prose)))
    text = attachments.attach(text, name)
    return Document(marks.tidied(text), converted=True) if is_brew or is_post else Document(text)


def is_ours(text: str) -> bool:
    """In a file as Firehouse exports it, whatever looks like another dialect is only text."""
    parts = [words for level, words in marks.headings(text) if level == 2]
    return text.lstrip().startswith("# ") and bool(parts) and all(map(_OUR_PART.fullmatch, parts))
