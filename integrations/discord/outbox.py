"""Feeds the outbox from the log, one message's worth at a time and just before it is sent.

So the backlog is the log itself, which loses nothing, and a post tells only what the table may know now.
"""

import logging
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from campaigns.log import history
from campaigns.log.history import Record
from campaigns.members.seats import Seat
from campaigns.models import Entry
from integrations.discord import mentions, posts
from integrations.discord.message import Message
from integrations.discord.models import Channel, Post, Topic

logger = logging.getLogger(__name__)
# A burst ends with this much quiet, or when it has gone on this long.
QUIET = timedelta(seconds=2)
LONGEST_BURST = timedelta(seconds=8)
ENTRIES_AT_ONCE = 100


def is_gathering(screen: Seat, channel: Channel) -> bool:
    times = [entry.created for entry in history.seen(screen, _unread(screen, channel.read_through))]
    now = timezone.now()
    return bool(times) and abs(now - times[-1]) < QUIET and now - times[0] < LONGEST_BURST


def feed(screen: Seat, channel: Channel) -> None:
    """The wording is done with no lock held. If two workers do it at once, only one's counts."""
    waiting = channel.posts(Post.State.WAITING).exclude(entry=None)
    # The rest of an entry that has begun to go, such as a long handout, keeps its wording.
    gone = channel.posts(Post.State.SENT, Post.State.REFUSED).filter(entry__in=waiting.values("entry"))
    begun = set(gone.values_list("entry", flat=True))
    stale = waiting.exclude(entry__in=begun)
    first = Entry.objects.filter(id__in=stale.values("entry")).aggregate(first=Min("number"))["first"]
    place, fresh = first - 1 if first else channel.read_through, list[Post]()
    for record in () if begun else _unread(screen, place):
        place = record.number
        fresh += (worded := _worded(screen, channel, record, fresh))
        if worded and (worded[-1].picture_id or not Message(fresh).fits()):
            break
    mentioned = channel.mentioned
    if place == screen.campaign.entries_logged and Topic.MENTIONS in channel.topics:
        calls, mentioned = mentions.due(screen, mentioned)
        fresh += calls
    with transaction.atomic():
        unmoved = Channel.objects.filter(pk=channel.pk, read_through=channel.read_through)
        if unmoved.update(read_through=place, mentioned=mentioned):
            stale.delete()
            add(channel, fresh)


def add(channel: Channel, fresh: list[Post]) -> None:
    for post in fresh:
        post.channel = channel
    Post.objects.bulk_create(fresh)


def _unread(screen: Seat, after: int) -> Iterator[Record]:
    campaign = screen.campaign
    entries = Entry.objects.filter(campaign=campaign, number__range=(after + 1, campaign.entries_logged))
    return islice(history.records(entries, newest_first=False), ENTRIES_AT_ONCE)


def _worded(screen: Seat, channel: Channel, record: Record, fresh: list[Post]) -> list[Post]:
    try:
        if record.undoes:
            told = [*channel.posts(Post.State.SENT).filter(entry=record.undoes), *fresh]
            worded = [posts.of_an_undo(post) for post in told if post.entry == record.undoes][:1]
        else:
            worded = posts.of_a_record(screen, record, channel.topics)
    except DatabaseError:
        raise
    except Exception:  # It would fail every time, and hold up all that follows.
        logger.exception("Could not word entry %s for Discord.", record.id)
        return []
    for post in worded:
        post.entry = record.id
    return worded
