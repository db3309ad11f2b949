"""Homebrewery and GM Binder source: Markdown with directions for the printed page."""

import re

from . import marks

_SIGN = re.compile(
    r"^[ \t]*+(?:\\(?:page|column)(?:break(?:Num)?)?\b|```metadata$|\{\{[a-z][^\s{}]*+[ ]*+$"
    r"|\{\{(?:pageNumber|footnote|descriptive|note)\b|<div class=['\"](?:pageNumber|footnote)|___\n>)",
    re.MULTILINE,
)
_SETTINGS = re.compile(r"\A\s*+```metadata\n(?P<fields>(?s:.*?))^```\n(?:\s*+```css\n(?s:.*?)^```\n)?", re.M)
# A style sheet, and the empty block that once broke a column.
_NOT_TEXT = re.compile(r"\A\s*+```css\n(?s:.*?)^```\n|(?<=\n\n)```\n```$", re.M)
_BREAK = re.compile(r"^[ \t]*+(?:\\(?:page|column)(?:break(?:Num)?)?\b(?:\{.*\})?|:++[ ]*$|___++[ ]*$)", re.M)
_CLASSES = r'(?P<classes>(?>(?:[^\s{}"]++|"[^"\n]{0,200}"){0,40}))'
_OPENING = re.compile(r"^[ \t]*+\{\{" + _CLASSES + r"(?![^\n]*\}\})[ ]*+", re.MULTILINE)
_SPAN = re.compile(r"\{\{" + _CLASSES + r"[ ]?(?P<words>[^{}\n]*+)\}\}")
_STYLE = re.compile(r"(?:^|(?<=[)*_]))[ ]?\{(?:[\w-]+:[^{}\n]{1,300}|[a-z][\w,]{0,60})\}(?!\})", re.M)
_FURNITURE = re.compile(
    r"<div class=['\"](?:pageNumber|footnote)[^<>]*+>[^<>]*+</div>|!\[[^\]\n]*\]\(/assets/[^)\n]*\)", re.M
)
_TITLED_QUOTE = re.compile(r"^> ?#{1,6} .*+(?:\n>.*+)*", re.MULTILINE)
_DEEPEST_SPANS = 5


def recognises(text: str) -> bool:
    return any(_SIGN.search(piece[:12] if is_code else piece) for piece, is_code in marks.stretches(text))


def read(text: str) -> str:
    """Markdown in which each block is a `<div>`, as it was before version 3."""
    if settings := _SETTINGS.match(text):
        about = re.findall(r"^(?:title|description):.*+(?:\n .*+)*", settings["fields"], re.MULTILINE)
        text = "\n".join(["---", *about, "---", text[settings.end() :]])
    return marks.outside_code(_NOT_TEXT.sub("", text), _plain)


def _plain(text: str) -> str:
    text = _FURNITURE.sub("", _BREAK.sub("", text))
    # A quotation with a title is a sidebar or a stat block.
    text = _TITLED_QUOTE.sub(lambda it: "\n" + re.sub(r"(?m)^> ?(?:___+)?", "", it[0]) + "\n", text)
    text = _STYLE.sub("", text)
    for _ in range(_DEEPEST_SPANS):
        text = _SPAN.sub(_span, text)
    text = _OPENING.sub(lambda found: f"{_div(found)}\n", text)
    text = re.sub(r"(?m)\}\}[ ]*$", "\n</div>", text)
    return re.sub(r"(?m)(?<![ ])[ ]*+::(?!:)[ ]*", " ", text)


def _div(found: re.Match[str]) -> str:
    names = (name for name in found["classes"].split(",") if name.isalnum())
    return f'<div class="{" ".join(names)}">'


def _span(found: re.Match[str]) -> str:
    if re.match(r"pageNumber|footnote", found["classes"]):
        return ""
    is_a_block = re.search(r"descriptive|secret", found["classes"])
    return f"{_div(found)}{found['words']}</div>" if is_a_block else found["words"]
