"""Reads Markdown within an allowance of work, since a little of it can ask for a great deal.

Work is counted rather than timed, so that a text which could be saved can be shown on any computer.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.encoding import iri_to_uri

from campaigns.web import forms as fields

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# [[Name]], or [[Name|the words to show]]. Either may be wrapped onto another line.
LINK = re.compile(r"\[\[((?:[^\[\]|\n]|\n(?!\s*\n)){1,200}?)(?:\\?\|((?:[^\[\]\n]|\n(?!\s*\n)){1,200}))?\]\]")
# However it is escaped or mistyped.
_VEILED = re.compile(r"\\?\[\\?\[[^\[\]|]{1,400}\|(?:([^\[\]]{0,400}?)\\?\]\\?\])?")
# Each level of a list takes two.
DEEPEST = 100
# A step is a tag or a piece of text made; a table's cell takes three. Each character allows one more.
STEPS_FOR_ANY_TEXT = 20_000
MOST_STEPS = 150_000
_LOOK_AT_A_LINE = 0.2
_LETTER = 0.1


class TooIntricate(forms.ValidationError):
    def __init__(self) -> None:
        super().__init__(
            "This has too much formatting to show: thousands of table cells, links, brackets or nested "
            "quotations. Simplify it, or divide it into parts."
        )


def field(longest: int, label: str | None = None, **options: Any) -> forms.CharField:
    """The form field for any text that is shown as Markdown."""
    return fields.text(longest, label, validators=[parse], **options)


def parse(text: str) -> list["Token"]:
    """Raises `TooIntricate`, so it serves as a validator too."""
    allowance = _Allowance(min(STEPS_FOR_ANY_TEXT + len(text), MOST_STEPS))
    allowance.spend(len(text) * _LETTER)
    tokens = parser().parse(text, {"allowance": allowance})
    # An address defined once is written out at every link that refers to it.
    links = (token for block in tokens for token in block.children or () if token.type == "link_open")
    allowance.spend(sum(len(str(value)) for link in links for value in link.attrs.values()) * _LETTER)
    # The parser would drop the rest of the text without a word.
    if any(token.level >= DEEPEST - 1 for token in tokens):
        raise TooIntricate
    if "|" in text:
        _keep_veiled_names_back(tokens)
    return tokens


def without_veiled_names(text: str) -> str:
    return _VEILED.sub(lambda link: link[1] or "", text)


def _keep_veiled_names_back(tokens: list["Token"]) -> None:
    """Where a link is no link, as in code or a picture's description, it would be shown as typed."""
    for token in tokens:
        token.content = token.content if token.type == "inline" else without_veiled_names(token.content)
        token.attrs |= {
            name: without_veiled_names(str(token.attrs[name])) for name in token.attrs.keys() & {"title"}
        }
        _keep_veiled_names_back(token.children or [])


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            """Leaves Punycode, which is slow, to the browser."""
            return iri_to_uri(without_veiled_names(url))

    made = Parser("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST}).enable(
        ["table", "strikethrough"]
    )
    made.core.ruler.at("block", _read_blocks)
    made.inline.ruler.before("text", "count", _count_step)
    made.inline.ruler.before("link", "name_link", _read_link)
    return made


@dataclass
class _Allowance:
    steps: float

    def spend(self, steps: float) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooIntricate


class _Metered(list[Any]):
    """The parser has no limit of its own, but does all of its work on blocks through lists."""

    def __init__(self, allowance: _Allowance, items: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self.spend = allowance.spend

    def __getitem__(self, index: Any) -> Any:
        self.spend(_LOOK_AT_A_LINE)
        return super().__getitem__(index)

    def append(self, item: Any) -> None:
        self.spend(1)
        super().append(item)


def _read_blocks(state: "StateCore") -> None:
    from markdown_it.rules_block import StateBlock

    # A table would end a cell at a link's bar, and so print the name that the link keeps back.
    source = LINK.sub(lambda link: link[0].replace("|", "\0"), state.src)
    blocks = StateBlock(source, state.md, state.env, _Metered(state.env["allowance"]))
    blocks.eMarks = _Metered(state.env["allowance"], blocks.eMarks)
    state.md.block.tokenize(blocks, 0, blocks.lineMax)
    for token in blocks.tokens:
        token.content = token.content.replace("\0", "|")
        state.tokens.append(token)


def _count_step(state: "StateInline", silent: bool) -> bool:
    # Looking ahead for the end of a link is the dearer kind.
    state.env["allowance"].spend(3 if silent else 1)
    return False


def _read_link(state: "StateInline", silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        token = state.push("name_link", "", 0)
        token.content, token.meta = (
            " ".join((found[2] or found[1]).split()),
            {"name": " ".join(found[1].split())},
        )
    state.pos = found.end()
    return True
