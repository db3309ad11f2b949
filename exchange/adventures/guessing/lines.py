"""What a line of anyone's Markdown is, before it is known what it is for."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from exchange.adventures import outline
from exchange.adventures.outline import LONGEST_NAME, NumberedLine
from exchange.reading.errors import quote
from exchange.reading.text import even

FENCE = re.compile(r" {0,3}(?:(`{3,})[^`]*|(~{3,}).*)")
RULE = re.compile(r"[\s>]*+(?:[-=_*~—─═]\s?+){3,}+")
BULLET = re.compile(r"\s{0,8}(?:[-*+–] |[•◦▪·] ?|\d{1,2}[.)] )\s*")
QUOTED = re.compile(r"\s{0,3}(?:> ?)+")
_MARGIN = re.compile(r"[\s>]*+(?:#{1,6} |[-*+–] |[•◦▪·])?\s*+")
_EMPHASIS = re.compile(r"[*`]+|(?<!\w)_+|(?<!_)_++(?!\w)|\\(?=[^\w\s])")
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|(?<!!)\[([^\[\]]{1,200})\]\([^()]{0,300}\)"
)
_SMALL = re.compile(r"an?|the|and|or|of|in|on|at|to|for|with|from|by|into|vs|de|la|le|van|von|der|du|is")
_SENTENCE_END = re.compile(r"[.!?:;…。][\"'”’)*_]*$")
_PAGE_NUMBER = re.compile(r"(?:page |[-–] ?)?\d{1,3}(?: of \d{1,3}| ?[-–])?", re.IGNORECASE)
_ROW_OF_SCORES = re.compile(
    r"(?:Power|Ectopresence)\s++\d|(?:Brains|Muscles|Moves|Cool)\s\s++\d", re.IGNORECASE
)
_WRAPPED = 30  # characters


def bare(text: str) -> str:
    """Its words, without a margin, emphasis or links."""
    text = even(text)
    margin = _MARGIN.match(text)
    assert margin  # every part of it is optional
    return _EMPHASIS.sub("", _LINK.sub(lambda link: link[1] or link[2], text[margin.end() :])).strip()


def ends_a_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text.rstrip()[-8:]))


def is_bold(text: str) -> bool:
    text = QUOTED.sub("", text, count=1).strip().removesuffix(":")
    return len(text) > 4 and text[:2] == text[-2:] in ("**", "__") and text[:2] not in text[2:-2]


def is_capitalised(words: str) -> bool:
    letters = [word for word in re.findall(r"[^\W\d_][\w'’-]*", words) if not _SMALL.fullmatch(word)]
    return bool(letters) and not any(word[0].islower() for word in letters)


def is_short(words: str) -> bool:
    """Whether it could be a name or a heading, rather than a sentence."""
    return (
        0 < len(words) <= LONGEST_NAME
        and len(words.split()) <= 9
        and (words[0].isalnum() or words[0] in "\"“'‘")
        and not words[0].islower()
        and not words.endswith((".", ",", ";", "。", '."', ".”"))
        and not any(mark in words for mark in ("|", "%%", "![", "://"))
    )


def as_a_name(words: str) -> str:
    """Fit for a heading and a link, and no longer shouted."""
    words = " ".join(re.sub(r"[\[\]|]", " ", words).split()).strip(" :-–—").rstrip("# ")
    if words.isupper() and len(words) > 2:
        pairs = pairwise([":", *words.split()])
        words = " ".join(_calmed(word, first=before[-1] in ":.-–—") for before, word in pairs)
    return words if len(words) <= LONGEST_NAME else words[: LONGEST_NAME - 1].rsplit(" ", 1)[0] + "…"


def _calmed(word: str, *, first: bool) -> str:
    if re.fullmatch(r"[IVX]+\W?|NPCS?|GM|PKE|\d+[A-Z]\W?", word):
        return word
    if _SMALL.fullmatch(word.lower()) and not first:
        return word.lower()
    return re.sub(r"(?<=['’])\w{1,2}\b", lambda ending: ending[0].lower(), word.title())


def code_blocks(lines: Sequence[NumberedLine]) -> list[range]:
    """With their fences. One that is not closed before the next of our own headings is only text."""
    blocks, start, fence = [], 0, ""
    for at, line in enumerate(lines):
        marks = FENCE.fullmatch(line.text.rstrip())
        if not fence:
            start, fence = at, (marks[1] or marks[2]) if marks else ""
        elif marks and line.text.strip().startswith(fence) and not line.text.strip().strip(fence[0]):
            blocks.append(range(start, at + 1))
            fence = ""
        elif line.text.startswith("## ") and not lines[at - 1].text.strip():
            fence = "" if (opening := outline.opens_a_part(line.text)) and opening.kind else fence
    return blocks


def in_code(lines: Sequence[NumberedLine]) -> set[int]:
    return {at for block in code_blocks(lines) for at in block}


def opaque(lines: Sequence[NumberedLine]) -> set[int]:
    """Those in code, or in a private comment that began on an earlier line."""
    found = in_code(lines)
    marks = [at for at, line in enumerate(lines) if at not in found and line.text.count("%%") % 2]
    return found.union(*(range(a + 1, b + 1) for a, b in zip(marks[::2], marks[1::2], strict=False)))


def headings_escaped(lines: Sequence[NumberedLine], among: Sequence[range]) -> list[NumberedLine]:
    """A map is left to be read as one."""
    maps = (block for block in code_blocks(lines) if outline.MAP.fullmatch(lines[block[0]].text.strip()))
    wanted = set[int]().union(*among).difference(*maps)
    return [
        line.saying(f"\\{line.text}") if at in wanted and outline.opens_a_part(line.text) else line
        for at, line in enumerate(lines)
    ]


def without_page_furniture(lines: Sequence[NumberedLine], warnings: list[str]) -> list[NumberedLine]:
    """Text copied from a PDF has each page's number, and beside it the same few words."""
    numbers = [at for at, line in enumerate(lines) if _PAGE_NUMBER.fullmatch(line.text.strip())]
    beside = [at for each in numbers for at in (each - 1, each + 1) if 0 <= at < len(lines)]
    counts = Counter(text for at in beside if is_short(text := lines[at].text.strip()) and not text.isdigit())
    headers = [text for text, count in counts.items() if 2 * count > len(numbers) > 1]
    figures = [int(re.sub(r"\D+", " ", lines[at].text).split()[0]) for at in numbers]
    if not headers or any(later <= earlier for earlier, later in pairwise(figures)):
        return list(lines)
    warnings.append(f"Left out as running headers: {', '.join(map(quote, headers))}, and the page numbers.")
    gone = {*numbers, *(at for at in beside if lines[at].text.strip() in headers)}
    kept = [line for at, line in enumerate(lines) if at not in gone]
    # The first may be the only title that it has.
    return (
        kept
        if 0 not in gone or outline.joined(kept[:1]).strip() in headers
        else [lines[0].saying(headers[0]), *kept]
    )


def unwrapped(lines: Sequence[NumberedLine]) -> list[NumberedLine]:
    """Joins the lines of a sentence that was copied from a page, and mends its hyphens."""
    hidden, vocabulary = opaque(lines), set(re.findall(r"[\w-]+", outline.joined(lines).lower()))
    rows: list[tuple[NumberedLine, list[str]]] = []
    for at, line in enumerate(lines):
        above, text = lines[at - 1].text.rstrip() if at else "", line.text.strip()
        if len(above) < _WRAPPED or at in hidden or not _runs_on(above, text):
            rows.append((line, [line.text]))
            continue
        pieces = rows[-1][1]
        pieces[-1] = pieces[-1].rstrip()
        if above[-1] != "-" or not above[-2].isalpha():
            pieces.append(" ")
        elif (above.split()[-1] + re.split(r"\W", text)[0]).lower() not in vocabulary:
            pieces[-1] = pieces[-1][:-1]
        pieces.append(text)
    return [line.saying("".join(pieces)) for line, pieces in rows]


def _runs_on(above: str, text: str) -> bool:
    if not text[:1].isalnum() or ends_a_sentence(above) or above.startswith(("#", ">", "|")):
        return False
    if NumberedLine(0, text).labelled[0] or BULLET.match(text):
        return False
    if _ROW_OF_SCORES.match(text) or (above[-1].isdigit() and re.search(r"[-:] (?:brains|power) \d", text)):
        return False
    if is_capitalised(above) or text[0].islower() or above.endswith(","):
        return not is_capitalised(above)
    is_cut_short = above.split()[-1].islower() or (len(above) > 2 * _WRAPPED and not is_short(text))
    return is_cut_short and not (NumberedLine(0, above).labelled[0] or is_short(above) or BULLET.match(above))
