"""Marks up a scene's Markdown: finds its cues, and leaves a gap in the HTML for each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

from adventures.models import LONGEST_CLUE
from adventures.scenes import written_rolls
from adventures.scenes.cues import (
    Answers,
    Breakage,
    Cue,
    Link,
    Marked,
    Passage,
    Showdown,
    WrittenClue,
    WrittenRoll,
)
from adventures.scenes.written_rolls import Talents
from campaigns.log.wording import fold
from campaigns.web import prose
from journal import markdown
from journal.handouts import Images
from rules.money import MOST_DOLLARS

if TYPE_CHECKING:
    from markdown_it.token import Token

# Past this many, the rest of a text is only prose.
MOST_CUES = 400
_LABEL = re.compile(
    r"(?:^[ •·–—*+-]{0,4}|(?<=[.!?)] )(?=(?-i:Clue)))(?P<label>clue|breakage|encounter)s?(?: #?\d{1,2})?"
    r"(?P<remark> \([^()\n]{1,120}\))?(?: ?:| ?[–—]| -{1,2} ) *",
    re.IGNORECASE | re.MULTILINE,
)
# A line that starts in lower case carries on the one before.
_END_OF_LINE = re.compile(r"\n(?![a-z])")
_COST = re.compile(r"\(?(?:\$ ?(\d[\d,]{0,12})(?:\.\d\d)?|(\d[\d,]{0,12})(?: dollars)?(?=\)?\.?$))\)?")
_QUOTED = re.compile(r"^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)*>[ \t]?")
# Only this module can make one, since a text's own HTML is escaped.
_GAP = re.compile(r'<span class="gap">(\d+)</span>')
_MOST_EMPHASES = 4
_SPOKEN = ("text", "name_link", "code_inline")


@lru_cache(maxsize=64)
def mark(text: str, talents: Talents = frozenset(), images: Images = ()) -> Marked:
    source = _with_quotations_closed(text)
    try:
        tokens = prose.parse(source)
    except prose.TooIntricate:
        return Marked((markdown.render(text),))
    marker = _Marker(source.split("\n"), talents)
    html = markdown.draw(list(marker.blocks(tokens)), images=dict(images), top=3)
    parts = _GAP.split(html.replace('<td class="across">', '<td class="across" colspan="20">'))
    return Marked(
        tuple(marker.cues[int(part)] if at % 2 else SafeString(part) for at, part in enumerate(parts))
    )


def _with_quotations_closed(text: str) -> str:
    """Markdown runs a quotation on into the next line, which here would read a secret note aloud."""
    lines = re.split(r"\r\n?|\n", text)
    return "\n".join(
        line + "\n" if _QUOTED.match(line) and after.strip() and not _QUOTED.match(after) else line
        for line, after in pairwise([*lines, ""])
    )


def _token(kind: str, content: str = "") -> "Token":
    from markdown_it.token import Token

    return Token(kind, "", 0, content=content)


def _html(html: str) -> "Token":
    return _token("html_inline", html)


def _words(token: "Token") -> str:
    return "\n" if token.type.endswith("break") else token.content if token.type in _SPOKEN else ""


def _plain(tokens: Sequence["Token"]) -> str:
    return "".join(map(_words, tokens))


def _cut(tokens: Sequence["Token"], edges: Sequence[int]) -> list[list["Token"]]:
    """Cuts at these places in the plain text. Each piece stays inside whatever emphasis it had."""
    pieces: list[list[Token]] = [[]]
    opened: list[Token] = []
    ahead, at = list(reversed(edges)), 0

    def close(opening: "Token") -> None:
        if pieces[-1] and pieces[-1][-1] is opening:
            pieces[-1].pop()
        else:
            pieces[-1].append(opening.copy(type=opening.type.replace("open", "close"), nesting=-1, attrs={}))

    for token in tokens:
        whole = words = _words(token)
        while words and ahead and ahead[-1] < at + len(words):
            letters = ahead.pop() - at
            if letters:
                pieces[-1].append(token.copy(content=words[:letters]))
            for opening in reversed(opened[:_MOST_EMPHASES]):
                close(opening)
            pieces.append(opened[:_MOST_EMPHASES])
            words, at = words[letters:], at + letters
        at += len(words)
        if token.nesting < 0:
            close(opened.pop())
        elif words or token.type != "text":
            pieces[-1].append(token if words == whole else token.copy(content=words))
        if token.nesting > 0:
            opened.append(token)
    return pieces + [[] for _ in ahead]


def _labelled(text: str) -> Iterator[tuple[str, list[int]]]:
    """Each `Clue:` or the like, with the edges of its label, its remark in brackets, and its words."""
    at = 0
    for label, following in pairwise([*_LABEL.finditer(text), None]):
        assert label
        limit = following.start() if following else len(text)
        ending = _END_OF_LINE.search(text, label.end(), limit)
        words = text[label.end() : ending.start() if ending else limit].rstrip()
        if words:
            start, end = at + len(text[at : label.start()].rstrip()), label.end() + len(words)
            remark = label.span("remark") if label["remark"] else (label.end(), label.end())
            at = ending.end() if ending else end
            yield label["label"].lower(), [start, *remark, label.end(), end, at]


class _Marker:
    def __init__(self, lines: list[str], talents: Talents) -> None:
        self.lines = lines
        self.talents = talents
        self.cues: list[Cue] = []
        self.seen: Counter[str] = Counter()
        # Rolls whose answers go beneath the paragraph or the table's row that is being read.
        self.unanswered: list[str] = []

    @property
    def full(self) -> bool:
        return len(self.cues) >= MOST_CUES

    def gap(self, cue: Cue) -> "Token":
        self.cues.append(cue)
        return _html(f'<span class="gap">{len(self.cues) - 1}</span>')

    def key(self, kind: str, words: str, *, apart: bool = False) -> str:
        """With `apart`, the same words written twice are two cues."""
        said = f"{kind} {' '.join(fold(words).split())}"
        self.seen[said] += apart
        return blake2b(f"{said} {self.seen[said]}".encode(), digest_size=8).hexdigest()

    def blocks(self, tokens: Sequence["Token"]) -> Iterator["Token"]:
        quotations: list[Token] = []
        columns: list[str] = []
        column = 0
        for before, token in pairwise([_token(""), *tokens]):
            match token.type:
                case "blockquote_open":
                    quotations.append(token)
                case "blockquote_close":
                    opening = quotations.pop()
                    if not (quotations or self.full):
                        yield self.passage(opening)
                case "paragraph_open" | "paragraph_close":
                    # A menu may not stand in a <p>.
                    token.tag = "p" if quotations else "div"
                case "table_open":
                    columns = []
                case "tr_open":
                    column = 0
                case "inline":
                    inline = token.children or []
                    if before.type == "th_open":
                        columns.append(fold(_plain(inline)).strip(" :"))
                    if quotations or self.full or before.type in ("heading_open", "th_open"):
                        token.children = self.linked(inline)
                    elif before.type == "td_open":
                        holds_clues = columns[column] in ("clue", "clues") and not _LABEL.match(
                            _plain(inline)
                        )
                        token.children = self.clue(inline) if holds_clues else self.paragraph(inline)
                        column += 1
                    else:
                        token.children = [*self.paragraph(inline), *self.answers()]
            yield token
            if token.type == "tr_close" and self.unanswered:
                yield from (_html('<tr><td class="across">'), *self.answers(), _html("</td></tr>"))

    def passage(self, opening: "Token") -> "Token":
        start, end = opening.map or (0, 0)
        quoted = "\n".join(_QUOTED.sub("", line) for line in self.lines[start:end]).strip()
        return self.gap(Passage(self.key("passage", quoted), quoted))

    def answers(self) -> list["Token"]:
        keys, self.unanswered = self.unanswered, []
        return [self.gap(Answers(key)) for key in keys]

    def paragraph(self, tokens: Sequence["Token"]) -> list["Token"]:
        lines = list(islice(_labelled(_plain(tokens)), MOST_CUES - len(self.cues)))
        pieces = iter(_cut(tokens, [edge for _, edges in lines for edge in edges]))
        draw = {"clue": self.clue, "breakage": self.breakage, "encounter": self.showdown}
        marked: list[Token] = []
        for label, _ in lines:
            before, _label, remark, _colon, words, _break = islice(pieces, 6)
            marked += [*self.running(before), *self.running(remark), *draw[label](words)]
        return marked + self.running(next(pieces))

    def slip(self, kind: str, tokens: Sequence["Token"], cue: Cue) -> list["Token"]:
        words = self.running(tokens)
        return [
            _html(f'<div class="cue-slip {kind}"><div>'),
            *words,
            _html("</div>"),
            self.gap(cue),
            _html("</div>"),
        ]

    def clue(self, tokens: Sequence["Token"]) -> list["Token"]:
        text = self.as_given(tokens)
        return (
            self.slip("lead", tokens, WrittenClue(self.key("clue", text), text))
            if text
            else self.running(tokens)
        )

    def as_given(self, tokens: Sequence["Token"]) -> str:
        """A clue without the directions around it: the roll that finds it, and a closing “Show [[…]]”."""
        text = " ".join(_plain(tokens).split())
        if links := [token.content for token in tokens if token.type == "name_link"]:
            text = re.sub(rf"(?:^|(?<=[.!?] ))Show {re.escape(links[-1])}\.?$", "", text)
        for start, end, _ in reversed(list(written_rolls.find(text, self.talents))):
            before, after = text[:start], text[end:]
            if before.endswith("(") and after.startswith(")"):
                text = before[:-1].rstrip() + after[1:]
            elif not before or (before.endswith(". ") and not after.strip(".")):
                text = before + after
        text = text.lstrip(" :.,;–—-").strip()
        return (text[:1].upper() + text[1:])[:LONGEST_CLUE]

    def breakage(self, tokens: Sequence["Token"]) -> list["Token"]:
        text = " ".join(_plain(tokens).split())
        price = _COST.search(text)
        cost = min(int((price[1] or price[2]).replace(",", "")), MOST_DOLLARS) if price else 0
        what = (text[: price.start()].strip(" ,:–—-") or text[price.end() :]) if price else text
        what = what.strip(" .,:–—-")[:200] or "something"
        return self.slip("breakage", tokens, Breakage(self.key("breakage", text), what, cost))

    def showdown(self, tokens: Sequence["Token"]) -> list["Token"]:
        linked = [token.meta["name"] for token in tokens if token.type == "name_link"]
        names = tuple(linked or [_plain(tokens).strip(" .")])
        return self.slip("showdown", tokens, Showdown(self.key("encounter", " ".join(names)), names))

    def running(self, tokens: Sequence["Token"]) -> list["Token"]:
        found = written_rolls.find(_plain(tokens).replace("\n", " "), self.talents)
        rolls = list(islice(found, max(MOST_CUES - len(self.cues), 0)))
        pieces = iter(_cut(tokens, [edge for start, end, _ in rolls for edge in (start, end)]))
        marked: list[Token] = []
        for _, _, terms in rolls:
            before, written = islice(pieces, 2)
            words = " ".join(_plain(written).split())
            roll = WrittenRoll(self.key("roll", words, apart=True), words, terms)
            marked += [*self.linked(before), self.gap(roll)]
            # Someone linked inside a roll is in the scene all the same.
            marked += [
                self.gap(Link("", each.meta["name"], "")) for each in written if each.type == "name_link"
            ]
            self.unanswered.append(roll.key)
        return marked + self.linked(next(pieces))

    def linked(self, tokens: Sequence["Token"]) -> list["Token"]:
        return [
            self.gap(Link("", token.meta["name"], token.content))
            if token.type == "name_link" and not self.full
            else token
            for token in tokens
        ]
