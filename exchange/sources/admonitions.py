"""The boxes of MkDocs, Pandoc and Obsidian's Admonition plug-in, rewritten as callouts."""

import re

from . import marks

_TITLE = r"(?P<title>[^\n]{0,200})\n"
_FENCED = re.compile(
    r"^```ad-(?P<kind>[\w-]{1,30})[ ]*\n(?:title:" + _TITLE + r")?(?P<text>(?:(?!```).*\n){0,200})```[ ]*$",
    re.M,
)
_INDENTED = re.compile(
    r"^(?:!!!|\?\?\?\+?) (?P<kind>[\w-]{1,30})" + _TITLE + r"(?P<text>(?:\n?(?:    |\t).*+\n?){1,200})", re.M
)
_BETWEEN_COLONS = re.compile(
    r"^:::++[ ]?\{?\.?(?P<kind>[\w-]{1,30})\}?" + _TITLE + r"(?P<text>(?:(?!:::).*\n){0,200}):::++[ ]*$", re.M
)
_OF_A_BOX = re.compile(r"read|box|descri|quote|callout|flavou?r|note|info|tip|warning|caution|danger", re.I)


def as_callouts(text: str) -> str:
    return marks.outside_code(_FENCED.sub(_callout, text), _outside_code)


def _outside_code(prose: str) -> str:
    # Colons also fence columns and tabs.
    prose = _BETWEEN_COLONS.sub(lambda it: _callout(it) if _OF_A_BOX.search(it["kind"]) else it[0], prose)
    return _INDENTED.sub(_callout, prose)


def _callout(found: re.Match[str]) -> str:
    title = (found["title"] or "").strip(' "[]')
    lines = [f"[!{found['kind']}] {title}", *(line.strip() for line in found["text"].strip().split("\n"))]
    return "\n".join(f"> {line}".rstrip() for line in lines) + "\n"
