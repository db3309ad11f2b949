"""A paragraph's Markdown tokens, read and cut as if they were plain text."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from journal.markdown import PRIVATE_BEGINS, PRIVATE_ENDS

if TYPE_CHECKING:
    from markdown_it.token import Token

_MOST_EMPHASES = 4
_SPOKEN = ("text", "name_link", "code_inline")
_PRIVATE = re.compile(
    f"{PRIVATE_BEGINS}[^{PRIVATE_ENDS}]*(?:{PRIVATE_ENDS}(?:[ |]*[|][ |]*(?={PRIVATE_BEGINS}))?)?"
)


def html(markup: str) -> "Token":
    from markdown_it.token import Token

    return Token("html_inline", "", 0, content=markup)


def _words(token: "Token") -> str:
    return "\n" if token.type.endswith("break") else token.content if token.type in _SPOKEN else ""


def plain(tokens: Sequence["Token"]) -> str:
    return "".join(map(_words, tokens))


def masked(text: str) -> str:
    """With a NUL, which the parser never leaves in a text, for each private letter."""
    return _PRIVATE.sub(lambda part: "\0" * len(part[0]), text)


def stretches(tokens: Sequence["Token"], style: str) -> list[tuple[int, int]]:
    """Where in the plain text this style, such as `em`, starts and ends."""
    found, opened, at = [], [], 0
    for token in tokens:
        if token.type == f"{style}_open":
            opened.append(at)
        elif token.type == f"{style}_close" and opened:
            found.append((opened.pop(), at))
        at += len(_words(token))
    return found


def cut(tokens: Sequence["Token"], edges: Sequence[int]) -> list[list["Token"]]:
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
