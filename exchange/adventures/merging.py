"""Brings a corrected file's changes into a text that may have been changed here as well."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from hashlib import blake2b

Marks = tuple[str, ...]
_ALIKE = 0.6


def paragraphs(text: str) -> list[str]:
    return [each for each in re.split(r"\n(?:[ \t]*\n)+", text.replace("\r\n", "\n")) if each.strip()]


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=5).hexdigest()


def marks_of(text: str) -> Marks:
    """Enough to tell later which paragraphs have changed."""
    return tuple(digest(each.strip().encode()) for each in paragraphs(text))


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def merged(imported: Marks, here: str, file: str) -> str:
    """Each side keeps the paragraphs that only it has changed. Where both have, the file's stand."""
    ours, theirs = marks_of(here), marks_of(file)
    if ours in (imported, theirs) or theirs == imported:
        return file if ours == imported != theirs else here
    written, known = paragraphs(here), set(theirs) - set(imported)
    slots = [[each] for each in paragraphs(file)] + [[]]
    # Where each imported paragraph that the file has left alone now stands in it.
    moved = {
        a + n: b + n
        for a, b, size in SequenceMatcher(None, imported, theirs).get_matching_blocks()
        for n in range(size)
    }
    fresh = [words_of(text) for mark, (text,) in zip(theirs, slots, strict=False) if mark not in imported]
    for change, start, end, first, last in SequenceMatcher(None, imported, ours).get_opcodes():
        if change == "equal":
            continue
        untouched = all(at in moved for at in range(start, end))
        kept = range(first if untouched else first + end - start, last)
        own = [written[at] for at in kept if ours[at] not in known and not _is_among(written[at], fresh)]
        for at in range(start, end) if untouched else ():
            slots[moved[at]].pop()
        following = (moved[at] for at in range(start, len(imported)) if at in moved)
        slots[next(following, -1)][:0] = own
    return "\n\n".join(text for slot in slots for text in slot)


def with_additions(here: str, file: str) -> str:
    """With no record of what was imported, whatever is like nothing in the file was added here."""
    theirs = [words_of(each) for each in paragraphs(file)]
    added = [each for each in paragraphs(here) if not _is_among(each, theirs)]
    return "\n\n".join([file, *added]).strip("\n")


def _is_among(text: str, others: Sequence[set[str]]) -> bool:
    words = words_of(text)
    return any(likeness(words, other) > _ALIKE for other in others)
