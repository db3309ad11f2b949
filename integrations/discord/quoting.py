"""Markdown that people wrote, as a quotation in Discord's. It keeps the meaning, and none of the emphasis."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from campaigns.web import prose
from integrations.discord import markup
from journal import markdown

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

INDENT = "\u2003"  # Discord would drop ordinary spaces.


class _Run(NamedTuple):
    text: str
    style: str = "plain"


_Row = list[_Run]
_BREAK = _Run("", "break")


def quotation(source: str, speaker: str = "") -> list[str]:
    from markdown_it.tree import SyntaxTreeNode

    try:
        blocks = SyntaxTreeNode(prose.parse(source)).children
    except prose.TooIntricate:
        return markup.quoted(f"{speaker}:\n" * bool(speaker) + markdown.unlinked(source))
    rows = [row for block in blocks for row in _block(block)]
    if speaker and len(rows) == 1 and blocks[0].type == "paragraph":
        rows[0][:0] = [_Run(f"{speaker}: ")]
    elif speaker:
        rows.insert(0, [_Run(f"{speaker}:")])
    return [f"> {line}" for row in rows for line in _drawn(row)]


def _block(node: "SyntaxTreeNode") -> Iterator[_Row]:
    match node.type:
        case "inline":
            yield from (list(runs) for ends, runs in groupby(_inline(node), _BREAK.__eq__) if not ends)
        case "heading":
            yield from _marked("▸ ", _block(node.children[0]))
        case "fence" | "code_block":
            yield from ([_Run(line)] for line in markdown.unlinked(node.content).splitlines())
        case "bullet_list" | "ordered_list":
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                yield from _marked("• " if node.type == "bullet_list" else f"{number}\\. ", _block(item))
        case "table":
            yield from _table(node)
        case _:
            for child in node.children:
                yield from _block(child)


def _marked(mark: str, rows: Iterable[_Row]) -> Iterator[_Row]:
    for place, row in enumerate(rows):
        yield [_Run(INDENT if place else mark, "mark"), *row]


def _table(table: "SyntaxTreeNode") -> Iterator[_Row]:
    """Discord draws no tables, so each row is a line, in which each cell follows its heading."""
    headings, *rows = (
        [list(_inline(cell)) for cell in row.children] for part in table.children for row in part.children
    )
    for cells in rows or [headings]:
        line = [_Run("• ", "mark")]
        for heading, cell in zip(headings, cells, strict=True):
            if cell:
                line += [_Run(" · ")] * (len(line) > 1)
                line += [*heading, _Run(": "), *cell] if heading and rows else cell
        yield line


def _inline(node: "SyntaxTreeNode", style: str = "plain") -> Iterator[_Run]:
    for child in node.children:
        if child.type.endswith("break"):
            yield _BREAK
        elif child.type == "link":
            yield from _link(str(child.attrs["href"]), list(_inline(child, style)))
        elif child.children:
            yield from _inline(child, "struck" if child.type == "s" else style)
        elif child.content:
            yield _Run(markdown.unlinked(child.content), style)


def _link(address: str, label: _Row) -> _Row:
    """The address is always shown, so that no label can disguise it."""
    is_on_the_web = address.startswith(("http://", "https://")) and len(address) < markup.LONGEST_LINE
    shown = _Run(f"<{address}>", "mark") if is_on_the_web else _Run(address.removeprefix("mailto:"))
    if "".join(run.text for run in label) in ("", address.removeprefix("mailto:")):
        return [shown]
    return [*label, _Run(" ("), shown, _Run(")")] if ":" in address else label


def _drawn(row: _Row) -> Iterator[str]:
    line = ""
    for piece in _pieces(row):
        if line and len(line) + len(piece) > markup.LONGEST_LINE:
            yield line
            line = ""
        line += piece
    if line.strip():
        yield line.rstrip()


def _pieces(row: _Row) -> Iterator[str]:
    for style, runs in groupby(row, lambda run: run.style):
        if style == "mark":
            yield from (run.text for run in runs)
            continue
        text, mark = "".join(run.text for run in runs), "~~" * (style == "struck")
        yield " " * text[:1].isspace()
        yield from (f"{' ' * bool(at)}{mark}{each}{mark}" for at, each in enumerate(markup.literal(text)))
        yield " " * (text[-1:].isspace() and not text.isspace())
