"""Markdown as safe HTML: no raw HTML, no inline styles, and no picture that was not uploaded here."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# [[Name]], or [[Name|the words to show]].
LINK = re.compile(r"\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{1,200}))?\]\]")
HEADINGS = [f"h{level}" for level in range(1, 7)]
TAGS = {*HEADINGS, "p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "ul", "ol", "li"}
TAGS |= {"a", "img", "span", "div", "table", "thead", "tbody", "tr", "th", "td"}
ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"src", "alt", "width", "height", "loading"},
    "ol": {"start"},
    "div": {"class", "tabindex"},
    **{tag: {"class"} for tag in ("span", "th", "td")},
}
# Gives the address that a name leads to, or nothing.
Resolve = Callable[[str], str | None]


@dataclass(frozen=True)
class Image:
    address: str
    width: int
    height: int


def render(
    text: str, *, links: Resolve | None = None, images: Mapping[str, Image] | None = None, top: int = 2
) -> SafeString:
    """Without `links`, a [[Name]] is plain words. The text's highest heading becomes level `top`."""
    import nh3

    parser = _parser()
    tokens = parser.parse(text)
    _rank_headings(tokens, top)
    for token in tokens:
        if alignment := token.attrs.pop("style", None):
            token.attrs["class"] = str(alignment).removeprefix("text-align:")
    html = parser.renderer.render(tokens, parser.options, {"links": links, "images": images or {}})
    schemes = {"http", "https", "mailto"}
    return SafeString(nh3.clean(html, tags=TAGS, attributes=ATTRIBUTES, url_schemes=schemes))


def names_linked(text: str) -> list[str]:
    # Parsing is slow, and needed only where a link might be escaped or quoted as code.
    if "[[" not in text or not re.search(r"[`\\\t]|~~~|    ", text):
        return [name.strip() for name, _ in LINK.findall(text)]
    return [token.meta["name"] for token in _inline(text) if token.type == "name_link"]


def unlinked(text: str) -> str:
    """Markdown in which each [[link]] is only the words that it shows."""
    return LINK.sub(lambda link: link[2] or link[1], text)


def images_placed(text: str) -> set[str]:
    return {str(token.attrs["src"]) for token in _inline(text) if token.type == "image"}


def plain(text: str) -> str:
    """The words alone, on one line."""
    pieces = (" " if token.type.endswith("break") else token.content for token in _inline(text))
    return " ".join("".join(pieces).split())


def plain_line(line: str) -> str:
    """The words of one line, which may be a row of a table."""
    return plain(line.strip("| ").replace(" | ", ": ") if line.startswith("|") else line)


def literal(text: str) -> str:
    """One line of Markdown that reads exactly as the text does, anywhere but at the start of a line."""
    return re.sub(r"([\\`*_\[\]<>|~#]|&(?=#?\w+;))", r"\\\1", " ".join(text.split()))


def _inline(text: str) -> Iterator["Token"]:
    from markdown_it.token import Token

    for block in _parser().parse(text):
        if block.children:
            yield from block.children
            yield Token("hardbreak", "br", 0)


def _rank_headings(tokens: Sequence["Token"], top: int) -> None:
    used = sorted({token.tag for token in tokens if token.tag in HEADINGS})
    for token in tokens:
        if token.tag in used:
            token.tag = f"h{min(top + used.index(token.tag), 6)}"


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.core.ruler.before("block", "hide_bars", _hide_bars)
    parser.core.ruler.after("block", "restore_bars", _restore_bars)
    parser.inline.ruler.before("link", "name_link", _read_link)
    parser.add_render_rule("name_link", _draw_link)
    parser.add_render_rule("image", _draw_image)
    # A wide table scrolls by itself, and so must be reachable by keyboard.
    parser.add_render_rule("table_open", lambda *_: '<div class="scrolls" tabindex="0"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


def _hide_bars(state: "StateCore") -> None:
    """A table would end a cell at a link's bar, and so print the name that the link keeps back."""
    state.src = LINK.sub(lambda link: link[0].replace("|", "\0"), state.src)


def _restore_bars(state: "StateCore") -> None:
    for token in state.tokens:
        token.content = token.content.replace("\0", "|")


def _read_link(state: "StateInline", silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        token = state.push("name_link", "", 0)
        token.content, token.meta = (found[2] or found[1]).strip(), {"name": found[1].strip()}
    state.pos = found.end()
    return True


def _draw_link(renderer: object, tokens: Sequence["Token"], index: int, options: object, env: Any) -> str:
    token = tokens[index]
    if env["links"] is None:
        return escape(token.content)
    if address := env["links"](token.meta["name"]):
        return format_html('<a href="{}">{}</a>', address, token.content)
    return format_html('<span class="unlinked">{}</span>', token.content)


def _draw_image(renderer: object, tokens: Sequence["Token"], index: int, options: object, env: Any) -> str:
    token = tokens[index]
    image = env["images"].get(token.attrs["src"])
    if image is None:
        return format_html('<span class="unlinked">{}</span>', token.content or "A missing picture")
    tag = '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">'
    return format_html(tag, image.address, token.content, image.width, image.height)
