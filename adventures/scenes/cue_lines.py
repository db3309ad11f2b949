"""Finds each `Clue:` or the like, and tells a line that carries it on from a note beneath it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from adventures.scenes import inline
from adventures.scenes.cue_kinds import CueKind, CueLine, NameLink, kinds
from adventures.scenes.written_rolls import Talents
from journal.markdown import PRIVATE_BEGINS, PRIVATE_ENDS
from toolkit import private

if TYPE_CHECKING:
    from markdown_it.token import Token

# No editor wraps its lines shorter than this.
NARROWEST_WRAP = 36
_FINISHED = re.compile(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\bProf)(?<!\b[A-Z])[.!?…。][\"”’')\]]*$"
)
_DANGLING = re.compile(
    r"(?:[,;:–—]|\b(?:an?|the|is|are|was|were|and|or|but|of|to|with|from|by|at|for|that|than|its|their"
    r"|Mrs?\.?|Ms\.?|Dr\.?|St\.?|Prof\.?))$"
)
_AFTERTHOUGHT = re.compile(
    r"(?:(?<=[.!?…”\"]) (?:[(\[].*[)\]]\.?|(?:--?|[–—]) [a-z].*)| // .*"
    r"| \((?i:only if|unless they|if they|really|actually|in fact)\b[^()]*\)(?=\.?$))(?=\.?$)"
)
_NOTHING_MORE = re.compile(r"[\0. ]*(?:\Z|\n\w+ ?:)")
_LABELLED = re.compile(
    r"[ \t]*(?:[-*+] +)?(?P<stress>[*_]{0,3})(?P<label>[A-Za-z ]{1,20})(?=[*_]{0,3} ?[:(])"
)
_SET_APART = re.compile(r"[(\[\0]|(?:--?|[–—]|//) |[A-Za-z]+(?: [A-Za-z]+)?: ")
_A_DIRECTION = re.compile(
    r"(?:only|if|unless|give|tell|show|note|don['’]t|do not|actually|really|in fact)\b", re.IGNORECASE
)
_OPENS_A_SENTENCE = re.compile(
    r"(?:The|An?|He|She|It|They|This|That|There|His|Her|Their|If|Only|When|Give|Tell|Show)\b"
)


def without_afterthought(words: str) -> str:
    """What follows a finished sentence in brackets, or after a dash, is for the Ghostmaster."""
    return _AFTERTHOUGHT.sub("", words)


def kind_labelled(label: str) -> CueKind | None:
    return (
        next((each for each in kinds.value if each.label.lower() == label.lower()), None) if label else None
    )


@cache
def label_pattern() -> re.Pattern[str]:
    labels = "|".join(re.escape(each.label) for each in kinds.value if each.label)
    anywhere = "|".join(re.escape(each.label) for each in kinds.value if each.anywhere)
    return re.compile(
        rf"(?:^[ •·–—*+-]{{0,4}}|(?<=[.!?)] )(?=(?-i:{anywhere})))(?P<label>{labels})"
        r"(?P<more>s?(?: #?\d{1,2})?)(?P<remark> \([^()\n]{1,120}\))?(?: ?:| ?[–—]| -{1,2} ) *",
        re.IGNORECASE | re.MULTILINE,
    )


def with_parts_joined(source: str) -> str:
    """A cue's parts, such as a track's `Win:`, may be typed as a list, as paragraphs, or in lower case."""
    lines: list[str] = []
    parts: Sequence[str] = ()
    for line in source.split("\n"):
        found = _LABELLED.match(line)
        label = found["label"].strip().capitalize() if found else ""
        if found and label in parts:
            while not lines[-1].strip():
                lines.pop()
            line = found["stress"] + label + line[found.end() :]
        elif kind := kind_labelled(label):
            parts = kind.parts
        elif parts and line.strip() and not lines[-1].strip():
            parts = ()
        lines.append(line)
    return "\n".join(lines)


def wrap_width(source: str) -> int:
    """The column at which an editor has broken the text's sentences, or 0 if it has not."""
    broken = [
        (len(line), len(line) + 1 + len(following.split()[0]))
        for line, following in pairwise(source.split("\n"))
        if len(line) >= NARROWEST_WRAP and following.lstrip(" >")[:1].islower() and not _FINISHED.search(line)
    ]
    width = max((length for length, _ in broken), default=0)
    return width if sum(unbroken > width for _, unbroken in broken) >= 2 else 0


def labelled(tokens: Sequence["Token"], margin: int = 0) -> Iterator[tuple[CueKind, list[int]]]:
    """Each one's kind, and the edges of its label, its remark in brackets, and its words."""
    text, italics, at = inline.masked(inline.plain(tokens)), inline.stretches(tokens, "em"), 0
    for label, following in pairwise([*label_pattern().finditer(text), None]):
        assert label
        limit = following.start() if following else len(text)
        begins = text.rfind("\n", 0, label.start()) + 1
        kind = kind_labelled(label["label"])
        ending = _end_of_cue(text, begins, label.end(), limit, italics, kind.parts if kind else (), margin)
        words = text[label.end() : ending].rstrip()
        if words and kind and not (kind.exact and label["more"]):
            start, end = at + len(text[at : label.start()].rstrip()), label.end() + len(words)
            remark = label.span("remark") if label["remark"] else (label.end(), label.end())
            at = min(ending + 1, limit)
            yield kind, [start, *remark, label.end(), end, at]


def _end_of_cue(
    text: str,
    begins: int,
    words: int,
    limit: int,
    italics: Sequence[tuple[int, int]],
    parts: Sequence[str],
    margin: int,
) -> int:
    """When in doubt it ends, since a clue cut short can be seen and mended, and a note given out cannot."""
    lines = text[begins:limit].rstrip().split("\n")
    width = max(map(len, lines))

    def is_full(line: str, following: str) -> bool:
        return width >= NARROWEST_WRAP and len(line) + 1 + len(following.partition(" ")[0]) > width * 0.9

    wrapped = any(is_full(*pair) and not _FINISHED.search(pair[0]) for pair in pairwise(lines))
    last_stop = max((at for at, line in enumerate(lines) if _FINISHED.search(line.rstrip("\0 "))), default=0)
    end = begins + len(lines[0])
    for at, (whole, following) in enumerate(pairwise(lines)):
        line = whole.rstrip("\0 ")
        in_italics = any(start == end + 1 and stop >= end + len(following) for start, stop in italics)
        if following.partition(":")[0].strip() in parts:
            goes_on = True
        elif end <= words:
            goes_on = not (in_italics or following.startswith(("(", "[")))
        elif _DANGLING.search(line) or line.count("(") > line.count(")"):
            goes_on = True
        elif in_italics or _SET_APART.match(following):
            goes_on = False
        elif _FINISHED.search(line):
            at_the_margin = len(line) <= margin < len(f"- {line} {following.partition(' ')[0]}")
            goes_on = (at_the_margin or (wrapped and is_full(line, following))) and not (
                following[:1].islower() or _A_DIRECTION.match(following)
            )
        elif following[:1].islower():
            full = wrapped and is_full(line, following) and width >= 60
            goes_on = full or (
                last_stop > at and (is_full(line, following) or not _A_DIRECTION.match(following))
            )
        else:
            goes_on = last_stop > at and is_full(line, following) and not _OPENS_A_SENTENCE.match(following)
        if not goes_on:
            break
        end += 1 + len(following)
    return end


def _links(tokens: Sequence["Token"]) -> tuple[NameLink, ...]:
    return tuple(NameLink(each.content, each.meta["name"]) for each in tokens if each.type == "name_link")


def read(tokens: Sequence["Token"], talents: Talents, remark: Sequence["Token"] = ()) -> CueLine:
    whole = inline.plain(tokens)
    text = inline.masked(whole)
    left_out = [private.Private(*each.span()) for each in re.finditer("\0+", text)]
    left_out += [private.Private(*each) for each in inline.stretches(tokens, "s")]
    left_out += [
        private.Private(start, end)
        for start, end in inline.stretches(tokens, "em")
        if _FINISHED.search(text[:start].rstrip("\0 \n")[-20:]) and _NOTHING_MORE.match(text, end)
    ]
    public = private.for_players(" ".join(private.without(whole, sorted(left_out)).split()))
    words = " ".join(whole.replace(PRIVATE_BEGINS, "").replace(PRIVATE_ENDS, "").split())
    return CueLine(words, public, _links(tokens), talents, inline.plain(remark).strip(" ()"), _links(remark))
