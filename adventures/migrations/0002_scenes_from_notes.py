"""Cuts each adventure's notes into scenes at their headings, with its own copy of the Markdown reader."""

import re
from collections import Counter
from hashlib import blake2b
from itertools import pairwise

from django.db import migrations
from django.utils.encoding import iri_to_uri

MOST_SCENES = 200
LONGEST_TITLE = 80
NUMBERING = re.compile(r"^(?:(?:scene|part|act)\s+)?\d{1,3}[a-z]?(?:[.):]|\s+[-–—:])\s+", re.IGNORECASE)
LINK = re.compile(r"\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{1,200}))?\]\]")


class TooIntricate(Exception):
    pass


def parse(text):
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

    left = min(20_000 + len(text), 150_000)

    def spend(steps):
        nonlocal left
        left -= steps
        if left < 0:
            raise TooIntricate

    class Metered(list):
        def __getitem__(self, index):
            spend(0.2)
            return super().__getitem__(index)

        def append(self, item):
            spend(1)
            super().append(item)

    def read_blocks(state):
        source = LINK.sub(lambda link: link[0].replace("|", "\0"), state.src)
        blocks = StateBlock(source, state.md, state.env, Metered())
        blocks.eMarks = Metered(blocks.eMarks)
        state.md.block.tokenize(blocks, 0, blocks.lineMax)
        for token in blocks.tokens:
            token.content = token.content.replace("\0", "|")
            state.tokens.append(token)

    def read_link(state, silent):
        if found := LINK.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("name_link", "", 0).content = (found[2] or found[1]).strip()
            state.pos = found.end()
        return bool(found)

    spend(len(text) * 0.1)
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.normalizeLink = iri_to_uri
    parser.core.ruler.at("block", read_blocks)
    parser.inline.ruler.before("text", "count", lambda state, silent: bool(spend(3 if silent else 1)))
    parser.inline.ruler.before("link", "name_link", read_link)
    tokens = parser.parse(text)
    links = (token for block in tokens for token in block.children or () if token.type == "link_open")
    spend(sum(len(str(value)) for link in links for value in link.attrs.values()) * 0.1)
    return tokens


def title_of(words):
    try:
        blocks = parse(f"# {words}")
    except TooIntricate:
        return " ".join(LINK.sub(lambda link: link[2] or link[1], f"# {words}").split())
    pieces = (
        "".join(" " if token.type.endswith("break") else token.content for token in block.children or ())
        for block in blocks
    )
    return " ".join(" ".join(pieces).split()) or "Untitled"


def sections(notes):
    try:
        tokens = parse(notes)
    except TooIntricate:
        return
    lines = notes.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    headings = [
        (opening.tag, opening.map, words.content)
        for opening, words in pairwise(tokens)
        if opening.type == "heading_open" and opening.level == 0 and opening.map
    ]
    levels = Counter(tag for tag, _, _ in headings)
    if len(levels) > 1 and headings[0][0] == min(levels) and levels[min(levels)] == 1:
        del levels[min(levels)]
    cuts = [(span, words) for tag, span, words in headings if tag == min(levels)][:MOST_SCENES]
    starts = [*(span[0] for span, _ in cuts), len(lines)]
    for ((start, below), words), end in zip(cuts, starts[1:], strict=True):
        source, title = "\n".join(lines[start:end]).strip("\n"), title_of(words)
        whole = len(title) <= LONGEST_TITLE and "[" not in words
        yield {
            "title": title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…",
            "body": "\n".join(lines[below:end]).strip("\n") if whole else source,
            "cut_from": blake2b(source.encode(), digest_size=8).hexdigest(),
        }


def fill(adventures, scene):
    for job in adventures.exclude(notes=""):
        found = list(sections(job.notes))
        numbered = sum(bool(NUMBERING.match(each["title"])) for each in found) > 1
        scene._base_manager.bulk_create(
            scene(
                campaign_id=job.campaign_id,
                adventure_id=job.id,
                shelved=job.gone or job.state == "closed",
                position=position,
                plates=(),
                aside=numbered and not NUMBERING.match(each["title"]),
                **each,
            )
            for position, each in enumerate(found)
        )


def cut_notes(apps, schema_editor):
    fill(apps.get_model("campaigns", "Adventure")._base_manager, apps.get_model("scenes", "Scene"))


class Migration(migrations.Migration):
    dependencies = [("scenes", "0001_initial")]

    operations = [migrations.RunPython(cut_notes, migrations.RunPython.noop)]
