"""A forum post in BBCode."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from . import marks

_SIGN = re.compile(r"\[/(?:b|i|u|quote|size|color|list|spoiler|center|h[1-6]|heading|url|img|table)\]", re.I)
_DECORATION = ("u", "color", "font", "center", "left", "right", "indent", "align", "sub", "sup", "highlight")
_CELL, _ROW = "\x1f", "\x1e"
_LONGEST_HEADING = 80

# From what a tag encloses and what follows its equals sign.
Render = Callable[[str, str], str]


def recognises(text: str) -> bool:
    return any(_SIGN.search(piece) for piece, is_code in marks.stretches(text) if not is_code)


def read(text: str) -> str:
    import bbcode

    parser = bbcode.Parser(
        newline="\n",
        install_defaults=False,
        escape_html=False,
        replace_links=False,
        replace_cosmetic=False,
        max_tag_depth=20,
    )

    def add(name: str, render: Render, **options: bool) -> None:
        def formatter(tag: str, value: str | None, given: dict[str, str], parent: Any, _: object) -> str:
            if tag == "spoiler" and parent and parent.tag_name == "quote":
                return marks.private(value or "")
            return render(value or "", given.get(tag, ""))

        parser.add_formatter(name, formatter, **options)

    for name, render in (_RENDERS | {"size": _sizes(text)}).items():
        add(name, render)
    add("*", lambda words, _: f"\n- {words.strip()}", same_tag_closes=True)
    add("hr", lambda *_: "\n\n", standalone=True)
    add("code", lambda words, _: f"\n```\n{words.strip(chr(10))}\n```\n", render_embedded=False)
    return re.sub(f"[{_CELL}{_ROW}]", " ", parser.format(text))


def _emphasis(mark: str) -> Render:
    def line(found: re.Match[str]) -> str:
        return found[0] if marks.HEADING.match(found[0]) else f"{mark}{found[0]}{mark}"

    return lambda words, _: re.sub(r"\S(?:.*\S)?", line, words)


def _heading(level: int, words: str) -> str:
    return f"\n\n{'#' * level} {' '.join(words.replace('**', '').split())}\n\n"


def _sizes(text: str) -> Render:
    """A short line in large type is a heading. Forums count sizes from 1 to 7, in pixels or in percent."""
    lines = re.findall(r"(?im)^(?:\[\w++(?:=[^\]\n]*+)?\]){0,3}\[size=\"?(\d{1,3})", text)
    large = sorted({size for size in map(int, lines) if 3 < size < 8 or 13 < size < 50 or size > 100})[::-1]

    def render(words: str, size: str) -> str:
        number = int(re.sub(r"\D", "", size)[:3] or 0)
        is_short = 0 < len(words.strip()) <= _LONGEST_HEADING and "\n" not in words.strip()
        if number not in large or not is_short:
            return words
        has_title = len(large) > 1 or len(lines) == 1
        return _heading(min(large.index(number) + (1 if has_title else 2), 6), words)

    return render


def _table(words: str, _: str) -> str:
    rows = [row.split(_CELL)[:-1] for row in words.split(_ROW) if _CELL in row]
    return f"\n\n{marks.table(rows)}\n\n{words.rpartition(_CELL)[2]}" if rows else words


_RENDERS: dict[str, Render] = {
    **dict.fromkeys(_DECORATION, lambda words, _: words),
    **dict.fromkeys(("list", "ul", "ol"), lambda words, _: f"\n{words.strip()}\n\n"),
    **dict.fromkeys(("td", "th"), lambda words, _: words + _CELL),
    "b": _emphasis("**"),
    "i": _emphasis("*"),
    "s": _emphasis("~~"),
    "li": lambda words, _: f"- {words.strip()}",
    "tr": lambda words, _: words + _ROW,
    "table": _table,
    "quote": lambda words, _: f"\n\n{marks.boxed(words)}\n\n",
    # Whole scenes are posted in spoilers, and a scene is for the Ghostmaster already.
    "spoiler": lambda words, title: f"\n\n**{title}**\n\n{words}\n\n" if title else words,
    "url": lambda words, address: f"[{words}]({address})" if address else words,
    "img": lambda words, _: f"![]({words.strip()})",
    "heading": lambda words, level: _heading(int(level) if level in ("1", "2", "3") else 2, words),
    **{f"h{n}": partial(lambda level, words, _: _heading(level, words), n) for n in range(1, 7)},
}
