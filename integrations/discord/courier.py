"""Empties the outboxes, on a thread of its own in each worker. A lease gives a channel to one at a time."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from campaigns.engine.table import Table
from campaigns.members.seats import Seat
from campaigns.models import Entry, Member
from integrations.discord import commands, outbox, webhook, withdrawing
from integrations.discord.message import Message
from integrations.discord.models import Channel, Post, Trouble
from live import wakeups

logger = logging.getLogger(__name__)
# Seconds between looks: with work in hand; with none; and with no channel on the whole site.
BUSY, IDLE, UNUSED = 0.5, 10, 60
POSTS_CONSIDERED = 100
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
    unfinished = [Post.State.WAITING, Post.State.WITHDRAWN, Post.State.AGAIN]
    mail = Post.objects.filter(channel=OuterRef("pk"), state__in=unfinished)
    in_use = Channel.objects.filter(campaign__deleted=None)
    channels = list(in_use.annotate(logged=F("campaign__entries_logged"), has_mail=Exists(mail)))
    _connected.intersection_update(channel.pk for channel in channels)
    _connected.update(channel.pk for channel in channels)
    now, busy = timezone.now(), False
    for channel in channels:
        if channel.stopped or not (channel.has_mail or channel.read_through < channel.logged):
            continue
        try:
            table = Table.current(channel.pk) if channel.not_before <= now else None
            if table and (channel.has_mail or not outbox.is_gathering(Seat(table), channel)):
                _deliver(channel.pk)
            busy |= channel.not_before < now + timedelta(seconds=IDLE)
        except Exception:  # One campaign's trouble must not hold up the others.
            logger.exception("Could not deliver to a Discord channel.")
            connection.close_if_unusable_or_obsolete()
    return busy


def _deliver(campaign: UUID) -> None:
    now = timezone.now()
    # Longer than connecting, writing and reading can take together.
    lease = now + timedelta(seconds=4 * settings.DISCORD_SECONDS)
    free = Channel.objects.filter(pk=campaign, leased_until__lte=now, not_before__lte=now)
    if not free.exclude(trouble__in=Channel.FOR_GOOD).update(leased_until=lease):
        return
    held = Channel.objects.filter(pk=campaign, leased_until=lease)
    try:
        if (channel := held.first()) and (table := Table.current(campaign)):
            withdrawing.review(Seat(table), channel)
            if withdrawn := channel.posts(Post.State.WITHDRAWN).first():
                _amend(channel, withdrawn.message)
            elif channel.posts(Post.State.AGAIN).exists():
                _send_the_next(channel, Post.State.AGAIN)
            else:
                outbox.feed(Seat(table), channel)
                _send_the_next(channel, Post.State.WAITING)
    finally:
        held.update(leased_until=timezone.now())


def _send_the_next(channel: Channel, state: Post.State) -> None:
    waiting = channel.posts(state)[: 1 if channel.singly else POSTS_CONSIDERED]
    message = Message(Message.from_the_first(waiting).posts, may_repeat=channel.unconfirmed)
    if not message.posts:
        return
    _unchanged(channel).update(unconfirmed=True)  # In case this process dies before it hears.
    reply = webhook.send(channel, message)
    posts = Post.objects.filter(id__in=[post.id for post in message.posts])
    same, one_fewer = _unchanged(channel), max(channel.singly - 1, 0)
    with _noting(channel, reply):
        same.update(unconfirmed=reply.unsure or channel.unconfirmed)
        if reply.refused and len(message.posts) > 1:
            same.update(singly=len(message.posts))
        elif reply.refused:
            same.update(refused=F("refused") + 1, singly=one_fewer)
            posts.update(state=Post.State.REFUSED, text="")
        elif not reply.trouble:
            is_ours = same.update(delivered=timezone.now(), unconfirmed=False, singly=one_fewer)
            posts.update(state=Post.State.SENT, message=reply.message if is_ours else "")


def _amend(channel: Channel, message: str) -> None:
    withdrawn = channel.posts(Post.State.WITHDRAWN).filter(message=message)
    if not message:
        withdrawing.give_up_on(channel, withdrawn)
        return
    rest = channel.posts(Post.State.SENT).filter(message=message)
    reply = webhook.amend(channel, message, left := Message(list(rest)))
    with _noting(channel, reply):
        if reply.refused and left.posts:  # So the whole message goes, and the rest follows in a new one.
            rest.update(state=Post.State.AGAIN)
        elif reply.refused:
            channel.posts(Post.State.AGAIN).filter(message=message).update(state=Post.State.SENT)
            withdrawing.give_up_on(channel, withdrawn)
        elif not reply.trouble:
            withdrawn.delete()


def _unchanged(channel: Channel) -> QuerySet[Channel]:
    """The Ghostmaster may paste another address meanwhile, which has earned none of this one's replies."""
    return Channel.objects.filter(pk=channel.pk, webhook=channel.webhook, thread=channel.thread)


@contextmanager
def _noting(channel: Channel, reply: webhook.Reply) -> Iterator[None]:
    """How delivery stands, in one transaction with whatever else follows from the reply."""
    failures = channel.failures + 1 if reply.trouble else 0
    wait = reply.wait or (min(2 ** min(failures - 1, 10), LONGEST_BACK_OFF) if failures else 0)
    later = timezone.now() + timedelta(seconds=wait)
    with transaction.atomic():
        noted = _unchanged(channel).update(trouble=reply.trouble or "", failures=failures, not_before=later)
        yield
        wakeups.announce(str(channel.pk))
    if noted and reply.trouble and (reply.trouble in Channel.FOR_GOOD or failures == FAILURES_BEFORE_ALARM):
        _raise_the_alarm(channel, reply.trouble)


def _raise_the_alarm(channel: Channel, trouble: Trouble) -> None:
    if founder := Member.objects.filter(campaign=channel.pk, is_founder=True, removed=False).first():
        commands.report_trouble(founder, trouble)
