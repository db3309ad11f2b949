"""The log worded for chat. It is given entries as the table screen sees them, so it has no secret to tell."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate, groupby

from adventures.recaps import writing
from campaigns.log import events, history, plain_words
from campaigns.log.events import Kind
from campaigns.log.history import Record, SeenEntry, SeenLine
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from integrations.discord import markup, quoting
from integrations.discord.models import Post, Topic
from journal.models import Page

LONGEST_PAPER = 8000
TONES = {"good": "✅", "mixed": "⚠️", "bad": "❌", "plain": "▫️"}
RESULTS = {
    *(Kind.ROLL, Kind.JUDGEMENT, Kind.RESULT, Kind.PROMPT, Kind.COMPLICATION, Kind.POINTS, Kind.RULING),
    *(Kind.GHOST, Kind.ABILITY, Kind.REVEAL, Kind.POWER, Kind.INJURY, Kind.EFFECT),
    *(Kind.ENCOUNTER, Kind.ROUND, Kind.ORDERS, Kind.CAUGHT, Kind.CAPTURE, Kind.ESCAPE, Kind.TRAPPED),
    *(Kind.ADVENTURE, Kind.DAMAGES, Kind.MONEY, Kind.TRACK, Kind.NIGHT),
}


def of_a_record(screen: Seat, record: Record, topics: Collection[str]) -> list[Post]:
    """Of an entry that has been undone, only the results are left, so that no roll goes missing."""
    if (entry := history.seen_by(screen, record)) is None:
        return []
    return list(_of_an_entry(screen, entry, {Topic.RESULTS} & set(topics) if entry.undone else topics))


def _of_an_entry(screen: Seat, entry: SeenEntry, topics: Collection[str]) -> Iterator[Post]:
    lead = plain_words.lead(replace(entry, undone=False))
    for topic, lines in groupby((line for line in entry.lines if _topic(line) in topics), _topic):
        if topic == Topic.RESULTS:
            yield from _posts(Post.Style.RESULT, [*_shout(lead), *_results(lines)])
            lead = None
        elif topic == Topic.TALK:
            yield from _posts(Post.Style.TALK, [each for line in lines for each in _talk(line)])
        else:
            for line in lines:
                yield from _clue(line) if topic == Topic.CLUES else _handout(screen, line)
    for line in entry.lines:
        if isinstance(line.event, events.JobClosed) and Topic.RECAPS in topics:
            job = screen.table.get(Adventure, line.event.adventure)
            yield from _paper("📁 **Case closed**", job.title, writing.current(screen.table, job))


def of_an_undo(first: Post) -> Post:
    """It repeats only what the channel has been told already."""
    opening = first.text.split("\n")[: 2 if first.text.startswith(tuple(TONES.values())) else 1]
    return Post(style=Post.Style.NOTICE, text="↩️ **Undone:** " + " ".join(opening)[: markup.LONGEST_LINE])


def _topic(line: SeenLine) -> Topic | None:
    if isinstance(line.event, events.ClueFound):
        return Topic.CLUES
    if isinstance(line.event, events.HandoutShown):
        return Topic.HANDOUTS
    if line.throw or line.kind in RESULTS or isinstance(line.event, events.OrderFollowed):
        return Topic.RESULTS
    return Topic.TALK if line.kind in (Kind.TALK, Kind.SCENE) else None


def _posts(style: Post.Style, lines: list[str]) -> list[Post]:
    return [Post(style=style, text=page) for page in markup.pages(lines)]


def _shout(lead: plain_words.Lead | None) -> list[str]:
    return [f"{TONES[lead.tone]} **{lead.shout}** {lead.rest}".rstrip()] if lead else []


def _results(lines: Iterator[SeenLine]) -> Iterator[str]:
    for line in lines:
        yield from markup.literal(line.text)
        if line.throw:
            yield markup.dice(line.throw.roll) + (" (real dice)" if line.throw.typed else "")


def _talk(line: SeenLine) -> list[str]:
    said, lines = line.event, []
    if isinstance(said, events.Said | events.ExtraSpeaks) and said.markdown:
        lines = quoting.quotation(said.markdown, said.speaker)
    elif isinstance(said, events.ReadAloud):
        lines = quoting.quotation(said.source)
    return lines or markup.quoted(line.text)


def _clue(line: SeenLine) -> list[Post]:
    assert isinstance(line.event, events.ClueFound)
    return _posts(Post.Style.PAPER, ["🔎 **A clue**", *markup.quoted(line.event.text)])


def _handout(screen: Seat, line: SeenLine) -> Iterator[Post]:
    assert isinstance(line.event, events.HandoutShown)
    page = screen.table.get(Page, line.event.page).for_players()
    if not page.gone and screen.knows(page.presence_key):
        posts = _paper("📄 **A handout**", page.title, page.body)
        for plate in page.plates:
            caption = f"🖼️ {markup.phrase(plate.caption or page.title)}"
            posts.append(Post(style=Post.Style.PAPER, text=caption, picture_id=plate.picture))
        for post in posts:
            post.page = page.id
            yield post


def _paper(label: str, title: str, source: str) -> list[Post]:
    lines = quoting.quotation(source)
    shown = sum(size <= LONGEST_PAPER for size in accumulate(map(len, lines)))
    rest = ["*The rest is in Firehouse.*"] if lines[shown:] else []
    return _posts(Post.Style.PAPER, [f"{label} · {markup.phrase(title)}", *lines[:shown], *rest])
