"""Marks up a scene's Markdown: finds its cues, and leaves a gap in the HTML for each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate, islice, pairwise
from typing import TYPE_CHECKING, TypeVar

from django.utils.safestring import SafeString

from adventures.scenes import cue_lines, inline, roll_tables, scores
from adventures.scenes.cue_kinds import Cue, CueKind, Sentences, kinds
from adventures.scenes.written_rolls import Talents
from campaigns.log.wording import fold
from campaigns.web import prose
from journal import markdown
from journal.handouts import Images
from toolkit import private

if TYPE_CHECKING:
    from markdown_it.token import Token

# Past this many, the rest of a text is only prose.
MOST_CUES = 400
_QUOTED = re.compile(r"^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)*>[ \t]?", re.MULTILINE)
# Only this module can make one, since a text's own HTML is escaped.
_GAP = re.compile(r'<span class="gap">(\d+)</span>')
_TOO_MANY = SafeString(
    f'<p class="notice">A scene has room for {MOST_CUES} buttons. Divide this one to get the rest.</p>'
)
Wanted = TypeVar("Wanted", bound=Cue)


@dataclass(frozen=True)
class Marked:
    """A text as safe HTML, with cues where its controls go."""

    pieces: tuple[SafeString | Cue, ...]
    names_linked: tuple[str, ...] = ()

    def all(self, kind: type[Wanted]) -> list[Wanted]:
        return [piece for piece in self.pieces if isinstance(piece, kind)]


@lru_cache(maxsize=256)
def mark(text: str, talents: Talents = frozenset(), images: Images = ()) -> Marked:
    source = cue_lines.with_parts_joined(_with_quotations_closed(text))
    # All of a scene is private unless it is given, so a section for the Ghostmaster may hold clues.
    remarks = [each for each in private.private_parts(source) if each.kind != "section"]
    try:
        tokens = prose.parse(markdown.with_private_parts_marked(source, remarks))
    except prose.TooIntricate:
        return Marked((markdown.render(text),))
    links = (each for block in tokens for each in block.children or () if each.type == "name_link")
    names = tuple(islice((each.meta["name"] for each in links), MOST_CUES))
    roll_tables.spell_out(tokens, talents)
    marker = _Marker(source, talents)
    html = markdown.draw(list(marker.blocks(tokens)), images=dict(images), top=3)
    if not marker.room:
        html += _TOO_MANY
    parts = _GAP.split(html.replace('<td class="across">', '<td class="across" colspan="20">'))
    return Marked(
        tuple(marker.cues[int(part)] if at % 2 else SafeString(part) for at, part in enumerate(parts)), names
    )


def _with_quotations_closed(text: str) -> str:
    """Markdown runs a quotation on into the next line, which here would read a secret note aloud."""
    lines = re.split(r"\r\n?|\n", text)
    return "\n".join(
        line + "\n" if _QUOTED.match(line) and after.strip() and not _QUOTED.match(after) else line
        for line, after in pairwise([*lines, ""])
    )


class _Marker:
    def __init__(self, source: str, talents: Talents) -> None:
        self.source = source
        self.line_starts = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=0))
        self.margin = cue_lines.wrap_width(source)
        self.talents = talents
        self.cues: list[Cue] = []
        self.seen: Counter[str] = Counter()
        # What goes beneath the paragraph or the table's row that is being read.
        self.waiting: list[Cue] = []
        self.in_a_stat_block = False

    @property
    def room(self) -> int:
        return max(MOST_CUES - len(self.cues), 0)

    def gap(self, cue: Cue) -> "Token":
        self.cues.append(cue)
        return inline.html(f'<span class="gap">{len(self.cues) - 1}</span>')

    def control(self, cue: Cue, *, apart: bool = False) -> "Token":
        """With `apart`, the same words written twice are two cues."""
        said = f"{cue.kind} {' '.join(fold(cue.words).split())}"
        self.seen[said] += apart
        cue = replace(cue, key=blake2b(f"{said} {self.seen[said]}".encode(), digest_size=8).hexdigest())
        self.waiting += filter(None, [cue.beneath()])
        return self.gap(cue)

    def beneath(self) -> list["Token"]:
        cues, self.waiting = self.waiting, []
        return list(map(self.gap, cues))

    def blocks(self, tokens: Sequence["Token"]) -> Iterator["Token"]:
        texts = [each for each in tokens if each.type == "inline"]
        stat_blocks = {
            id(texts[at])
            for at in scores.lines_of_blocks([inline.plain(each.children or []) for each in texts])
        }
        depth = column = 0
        quoted: Cue | None = None
        columns: list[CueKind | None] = []
        for before, token in pairwise([inline.html(""), *tokens]):
            match token.type:
                case "blockquote_open":
                    depth += 1
                    if depth == 1 and not (quoted := self.quotation(token)):
                        token.attrs["class"] = "kept-back"
                case "blockquote_close":
                    depth -= 1
                    if quoted and not depth:
                        yield from [self.control(quoted)] if self.room else []
                        quoted = None
                case "paragraph_open" | "paragraph_close":
                    # A menu may not stand in a <p>.
                    token.tag = "p" if quoted else "div"
                case "table_open":
                    columns = []
                case "tr_open":
                    column = 0
                case "inline":
                    words, self.in_a_stat_block = token.children or [], id(token) in stat_blocks
                    if before.type == "th_open":
                        columns.append(
                            cue_lines.kind_labelled(fold(inline.plain(words)).strip(" :").removesuffix("s"))
                        )
                    if quoted or not self.room or before.type in ("heading_open", "th_open"):
                        token.children = self.linked(words)
                    elif before.type == "td_open":
                        token.children = self.cell(words, columns[column])
                        column += 1
                    else:
                        token.children = [*self.paragraph(words), *self.beneath()]
            yield token
            if token.type == "tr_close" and self.waiting:
                yield from (
                    inline.html('<tr><td class="across">'),
                    *self.beneath(),
                    inline.html("</td></tr>"),
                )

    def quotation(self, opening: "Token") -> Cue | None:
        first, last = opening.map or (0, 0)
        start, end = self.line_starts[first], self.line_starts[last] - 1
        within = [
            private.Private(max(each.start - start, 0), min(each.end, end) - start)
            for each in private.private_parts(self.source)
            if each.start < end and each.end > start
        ]
        quoted = self.source[start:end]
        whole, public = (_QUOTED.sub("", each).strip() for each in (quoted, private.without(quoted, within)))
        return next(filter(None, (kind.from_quotation(whole, public) for kind in kinds.value)), None)

    def cell(self, tokens: Sequence["Token"], column: CueKind | None) -> list["Token"]:
        if column and column.anywhere and not cue_lines.label_pattern().match(inline.plain(tokens)):
            return self.slip(column, tokens)
        return self.paragraph(tokens)

    def paragraph(self, tokens: Sequence["Token"]) -> list["Token"]:
        lines = list(islice(cue_lines.labelled(tokens, self.margin), self.room))
        pieces = iter(inline.cut(tokens, [edge for _, edges in lines for edge in edges]))
        marked: list[Token] = []
        for kind, _ in lines:
            before, _label, remark, _colon, words, _break = islice(pieces, 6)
            marked += [*self.sentences(before), *self.slip(kind, words, remark)]
        return marked + self.sentences(next(pieces))

    def slip(self, kind: CueKind, tokens: Sequence["Token"], remark: Sequence["Token"] = ()) -> list["Token"]:
        aside, words = self.sentences(remark), self.sentences(tokens)
        if (cue := kind.from_line(cue_lines.read(tokens, self.talents, remark))) is None:
            return aside + words
        opening = f'<div class="cue-slip {cue.kind}-cue"><div><span class="cue-label">{kind.label}'
        label = [inline.html(opening), *aside] if cue.reads_its_remark else [*aside, inline.html(opening)]
        return [
            *label,
            inline.html("</span>"),
            *words,
            inline.html("</div>"),
            self.control(cue),
            inline.html("</div>"),
        ]

    def sentences(self, tokens: Sequence["Token"]) -> list["Token"]:
        text = Sentences(inline.plain(tokens), self.talents, self.in_a_stat_block)
        found: list[tuple[int, int, Cue]] = []
        for each in sorted(
            (each for kind in kinds.value for each in kind.from_sentences(text)), key=lambda each: each[0]
        ):
            if len(found) < self.room and (not found or found[-1][1] <= each[0]):
                found.append(each)
        pieces = iter(inline.cut(tokens, [edge for start, end, _ in found for edge in (start, end)]))
        marked: list[Token] = []
        for *_, cue in found:
            before, _written = islice(pieces, 2)
            marked += [*self.linked(before), self.control(cue, apart=True)]
        return marked + self.linked(next(pieces))

    def linked(self, tokens: Sequence["Token"]) -> list["Token"]:
        def drawn(link: "Token") -> "Token":
            cue = next(
                filter(None, (kind.from_link(link.content, link.meta["name"]) for kind in kinds.value)), None
            )
            return self.gap(cue) if cue and self.room else link

        return [drawn(token) if token.type == "name_link" else token for token in tokens]
