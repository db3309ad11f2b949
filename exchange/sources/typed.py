"""Plain text and Markdown, in whichever dialect it was typed."""

import re

from exchange.reading.detecting import text_of
from exchange.reading.text import even

from . import admonitions, forum, front_matter, homebrewery, marks, tags
from .attachments import Attachments
from .document import Document
from .limits import MOST_TEXT_MB, check_size

_OUR_PART = re.compile(r"(?:Scene|Aside|Extra|Ghost|Handout|Page|Encounter): .*|Briefing|Notes")
# Obsidian's anchor for a paragraph, and its highlighter.
_ANCHOR = re.compile(r"(?m)(?:^|(?<=[ >]))\^[A-Za-z\d-]++[ ]*+$")
# A field for the Dataview plug-in.
_TWO_COLONS = re.compile(r"(?m)^([-*> ]{0,6}\w[\w *]{0,30}):(?=: )")
# A heading's anchor, as Google Docs and Pandoc write it, and Reddit's empty paragraph.
_UNSEEN = re.compile(r"(?m)(?<=\S) ?\{#[^{}\s]{1,200}\}(?=[ ]*$)|^&#x200B;$")
_WIKI_HEADING = re.compile(r"(?m)^(={1,5})(?= ?\w)([^=\n]{1,100})\1[ ]*$")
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
    text = _from_a_wiki(text)
    is_post = forum.recognises(text)
    text = forum.read(text) if is_post else text
    text = homebrewery.read(text) if is_brew else text
    text = front_matter.unfolded(tags.flattened(admonitions.as_callouts(text)))
    text = marks.outside_code(text, _without_editors_marks)
    text = attachments.attach(text, name)
    return Document(marks.tidied(text), converted=True) if is_brew or is_post else Document(text)


def _from_a_wiki(text: str) -> str:
    """MediaWiki's headings and bold type, if its headings go from large to small."""
    levels = [len(signs) for signs, _ in _WIKI_HEADING.findall(text)]
    if len(set(levels)) < 2 or levels[0] > min(levels) or marks.headings(text):
        return text
    return _WIKI_HEADING.sub(lambda it: f"{'#' * len(it[1])} {it[2].strip()}", text).replace("'''", "**")


def _without_editors_marks(prose: str) -> str:
    return _HIGHLIGHT.sub(r"**\1**", _TWO_COLONS.sub(r"\1", _ANCHOR.sub("", _UNSEEN.sub("", prose))))


def is_ours(text: str) -> bool:
    """In a file as Firehouse exports it, whatever looks like another dialect is only text."""
    parts = [words for level, words in marks.headings(text) if level == 2]
    return text.lstrip().startswith("# ") and bool(parts) and all(map(_OUR_PART.fullmatch, parts))
