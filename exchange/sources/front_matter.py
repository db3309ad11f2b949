"""The fields with which Obsidian, Jekyll and Hugo open a note."""

import re

from exchange.reading.text import comparable

from . import marks

_BLOCK = re.compile(
    r"\s*+(?P<rule>---|\+\+\+)[ ]*\n(?P<fields>(?s:.{0,20000}?))^(?:(?P=rule)|\.\.\.)[ ]*$\n?", re.M
)
_FIELD = re.compile(r"^(\w[\w -]{0,40}):[ ]*(.*)", re.MULTILINE)
_TITLE_HERE = re.compile(r"\A# \{\{ ?(?:page\.)?title ?\}\}")
# These tell a program how to show the note, and say nothing of the adventure.
_PRESENTATION = {
    *("layout", "cssclass", "cssclasses", "obsidianuimode", "permalink", "slug", "path", "template"),
    *("publish", "published", "draft", "toc", "navorder", "renderer", "theme"),
}


def unfolded(text: str) -> str:
    """With its fields as `Key: value` lines under the title. The lines after that keep their numbers."""
    block = _BLOCK.match(text)
    fields = _fields(block["rule"], block["fields"]) if block else None
    if block is None or fields is None:
        return text
    body = text[block.end() :].lstrip("\n")
    title = next((fields.pop(key) for key in list(fields) if key.lower() == "title"), "")
    heading, body = "", _TITLE_HERE.sub(lambda _: f"# {title}" if title else "", body, count=1).lstrip("\n")
    if first := marks.HEADING.match(body):
        named = comparable(first[2]) == comparable(title)
        if named or (first[1] == "#" and (not title or [n for n, _ in marks.headings(body)].count(1) == 1)):
            heading, body = f"# {first[2]}", body[first.end() + 1 :]
            fields |= {"title": title} if title and not named else {}
    if title and not heading:
        heading, body = f"# {title}", marks.lowered(body, 2)
    kept = {
        key: value
        for key, value in fields.items()
        if value and "{{" not in value and comparable(key) not in _PRESENTATION
    }
    lines = [f"{key[:1].upper()}{key[1:].replace('_', ' ')}: {value}" for key, value in kept.items()]
    result = "\n".join([*filter(None, [heading]), *lines, "", body.removeprefix("\n")])
    return "\n" * (text.count("\n") - result.count("\n")) + result


def _fields(rule: str, block: str) -> dict[str, str] | None:
    """None if this is only text between two rules."""
    import tomllib

    import yaml

    try:
        found = tomllib.loads(block) if rule == "+++" else yaml.load(block, yaml.BaseLoader) or {}
    except (yaml.YAMLError, ValueError, RecursionError):
        # People write “title: Boo: the Return”, which is not YAML.
        lines = [_FIELD.fullmatch(line) for line in block.split("\n") if line.strip()]
        return {line[1]: line[2] for line in lines if line} if all(lines) else None
    if not isinstance(found, dict) or re.search(r"^#+ ", block, re.MULTILINE) or _repeats(block):
        return None
    return {str(key): " ".join(_plain(value).split()) for key, value in found.items()}


def _repeats(block: str) -> bool:
    """YAML forgets all but the last of a key, and lets a few aliases stand for millions of words."""
    keys = [key for key, _ in _FIELD.findall(block)]
    return len(set(keys)) < len(keys) or bool(re.search(r"(?:^|[\s\[,{])&\w", block) and "*" in block)


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(each)}" for key, each in value.items())
    if isinstance(value, list):
        is_link = len(value) == 1 and isinstance(value[0], list)  # An unquoted [[Name]].
        return f"[[{_plain(value[0])}]]" if is_link else ", ".join(map(_plain, value))
    return str(value)
