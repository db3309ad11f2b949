"""Feeds the outbox from the log. A channel keeps its place there, so a crash after a commit loses nothing."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.engine.table import Table
from campaigns.log import history
from campaigns.log.history import Record
from campaigns.members.seats import Seat
from campaigns.models import Entry
from integrations.discord import mentions, posts
from integrations.discord.models import Channel, Post, Topic

logger = logging.getLogger(__name__)
# A burst ends with this much quiet, or when it has gone on this long.
QUIET = timedelta(seconds=2)
LONGEST_BURST = timedelta(seconds=8)
ENTRIES_AT_ONCE = 100
MOST_WAITING = 500
SENT_KEPT = 500


def feed(channel: Channel) -> None:
    """The wording is done with no lock held. If two workers do it at once, only one's counts."""
    table = Table.current(channel.campaign_id)
    if table is None:
        return
    screen, logged = Seat(table), table.campaign.entries_logged
    unread = Entry.objects.filter(campaign=table.campaign, number__range=(channel.read_through + 1, logged))
    records = list(islice(history.records(unread, newest_first=False), ENTRIES_AT_ONCE))
    if not records or _still_coming([entry.created for entry in history.seen(screen, iter(records))]):
        return

    fresh: list[Post] = []
    for record in records:
        try:
            fresh += list(_posts(screen, channel, record, fresh))
        except DatabaseError:
            raise
        except Exception:  # It would fail every time, and hold up all that follows.
            logger.exception("Could not word entry %s for Discord.", record.id)
    mentioned = channel.mentioned
    if records[-1].number == logged and Topic.MENTIONS in channel.topics:
        calls, mentioned = mentions.due(screen, mentioned)
        fresh += calls
    with transaction.atomic():
        unmoved = Channel.objects.filter(pk=channel.pk, read_through=channel.read_through)
        if unmoved.update(read_through=records[-1].number, mentioned=mentioned):
            withdrawn = [record.undoes for record in records if _withdraws(screen, record)]
            channel.post_set.filter(entry__in=withdrawn, sent=False).delete()
            add(channel, fresh)


def _still_coming(times: list[datetime]) -> bool:
    now = timezone.now()
    return bool(times) and abs(now - times[-1]) < QUIET and now - times[0] < LONGEST_BURST


def _withdraws(screen: Seat, record: Record) -> bool:
    """Talk taken back, or a reveal undone: the screen no longer shows it, so it is not sent now."""
    return record.undoes is not None and history.seen_by(screen, record) is None


def _posts(screen: Seat, channel: Channel, record: Record, fresh: list[Post]) -> Iterator[Post]:
    if record.undoes:
        told = [*channel.post_set.filter(entry=record.undoes), *fresh]
        first = next((post for post in told if post.entry == record.undoes), None)
        if first and (first.sent or not _withdraws(screen, record)):
            yield posts.of_an_undo(first)
    elif entry := history.seen_by(screen, record):
        for post in posts.of_an_entry(screen, entry, channel.topics):
            post.entry = record.id
            yield post


def add(channel: Channel, fresh: list[Post]) -> None:
    """When there is no room, the oldest go."""
    if not fresh:
        return
    for post in fresh:
        post.channel = channel
    Post.objects.bulk_create(fresh)
    _keep_newest(channel, SENT_KEPT, sent=True)
    if dropped := _keep_newest(channel, MOST_WAITING, sent=False):
        Channel.objects.filter(pk=channel.pk).update(dropped=F("dropped") + dropped)


def _keep_newest(channel: Channel, most: int, *, sent: bool) -> int:
    rows = channel.post_set.filter(sent=sent)
    return rows.filter(id__lte=newest.id).delete()[0] if (newest := rows.reverse()[most:].first()) else 0
