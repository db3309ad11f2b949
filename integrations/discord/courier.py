"""Empties the outboxes, on a thread of its own in each worker. A lease gives a channel to one at a time."""

import logging
import threading
import time
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from campaigns.engine.table import Table
from campaigns.models import Entry, Member
from integrations.discord import commands, outbox, webhook
from integrations.discord.message import Message
from integrations.discord.models import Channel, Post, Trouble
from live import wakeups

logger = logging.getLogger(__name__)
# Seconds between looks: with work in hand; with none; and with no channel on the whole site.
BUSY, IDLE, UNUSED = 0.5, 10, 60
POSTS_CONSIDERED = 60
LONGEST_BACK_OFF = 300
FAILURES_BEFORE_ALARM = 5
_nudged = threading.Event()
_connected: set[UUID] = set()


def nudge(table: Table, entry: Entry) -> None:
    """Only saves waiting for the next look, and asks the database nothing."""
    if entry.campaign_id in _connected or entry.kind == commands.connect.name:
        _nudged.set()


def start() -> None:
    threading.Thread(target=_keep_delivering, name="discord", daemon=True).start()


def _keep_delivering() -> None:
    while True:
        _nudged.clear()
        try:
            pause = BUSY if make_rounds() else IDLE if _connected else UNUSED
        except Exception:
            logger.exception("Could not look at Discord’s outbox.")
            pause = IDLE
        if pause != BUSY:
            connection.close()
            _nudged.wait(pause)
        time.sleep(BUSY)  # After a nudge too, so that the roll's own pages are drawn first.


def make_rounds() -> bool:
    """At most one message for each channel. Says whether there may soon be more to do."""
    unsent = Post.objects.filter(channel=OuterRef("pk"), sent=False)
    in_use = Channel.objects.filter(campaign__deleted=None)
    channels = list(in_use.annotate(logged=F("campaign__entries_logged"), has_mail=Exists(unsent)))
    _connected.intersection_update(channel.pk for channel in channels)
    _connected.update(channel.pk for channel in channels)
    soon, busy = timezone.now() + timedelta(seconds=IDLE), False
    for channel in channels:
        behind = channel.read_through < channel.logged
        try:
            if behind:
                outbox.feed(channel)
            if behind or (channel.has_mail and not channel.stopped and channel.not_before < soon):
                _deliver(channel.pk)
                busy = True
        except Exception:  # One campaign's trouble must not hold up the others.
            logger.exception("Could not deliver to a Discord channel.")
            connection.close_if_unusable_or_obsolete()
    return busy


def _deliver(campaign: UUID) -> None:
    now = timezone.now()
    # Longer than connecting, writing and reading can take together.
    lease = now + timedelta(seconds=4 * settings.DISCORD_SECONDS)
    free = Channel.objects.filter(pk=campaign, leased_until__lte=now, not_before__lte=now)
    free = free.exclude(trouble__in=Channel.FOR_GOOD)
    if not (free.filter(post__sent=False).exists() and free.update(leased_until=lease)):
        return
    held = Channel.objects.filter(pk=campaign, leased_until=lease)
    try:
        if channel := held.first():
            _send_the_next(channel)
    finally:
        held.update(leased_until=timezone.now())


def _send_the_next(channel: Channel) -> None:
    waiting = list(channel.post_set.filter(sent=False)[:POSTS_CONSIDERED])
    if not waiting:
        return
    message = Message.from_the_first(waiting)
    answer = webhook.send(channel, message)
    failures = channel.failures + 1 if answer.trouble else 0
    wait = answer.wait or (min(2 ** min(failures - 1, 10), LONGEST_BACK_OFF) if failures else 0)
    now, ids = timezone.now(), [post.id for post in message.posts]
    with transaction.atomic():
        # The Ghostmaster may have pasted another address meanwhile, which has earned none of this.
        same = Channel.objects.filter(pk=channel.pk, webhook=channel.webhook, thread=channel.thread)
        later = now + timedelta(seconds=wait)
        noted = same.update(trouble=answer.trouble or "", failures=failures, not_before=later)
        if answer.refused:
            same.update(refused=F("refused") + len(ids))
            Post.objects.filter(id__in=ids).delete()
        elif not answer.trouble:
            same.update(delivered=now)
            Post.objects.filter(id__in=ids).update(sent=True)
        wakeups.announce(str(channel.pk))
    if noted and answer.trouble and (answer.trouble in Channel.FOR_GOOD or failures == FAILURES_BEFORE_ALARM):
        _raise_the_alarm(channel, answer.trouble)


def _raise_the_alarm(channel: Channel, trouble: Trouble) -> None:
    if founder := Member.objects.filter(campaign=channel.pk, is_founder=True, removed=False).first():
        commands.report_trouble(founder, trouble)
