"""Finds what the channel should no longer have: talk taken back, a reveal undone, a handout made private."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns.log import history
from campaigns.members.seats import Seat
from campaigns.models import Entry
from integrations.discord import outbox, posts
from integrations.discord.models import Channel, Post, Topic
from journal.models import Page

OUT_OF_REACH = "↩️ **Taken back:** something that was said above."


def review(screen: Seat, channel: Channel) -> None:
    """It looks past any backlog, so that a withdrawal never waits its turn."""
    logged = screen.campaign.entries_logged
    if channel.reviewed_through >= logged:
        return
    told = channel.posts(Post.State.WAITING, Post.State.SENT, Post.State.AGAIN)
    since = Entry.objects.filter(
        campaign=screen.campaign, number__range=(channel.reviewed_through + 1, logged)
    )
    undone = told.filter(entry__in=since.exclude(undoes=None).values("undoes"))
    doomed: list[int] = []
    for record in history.records(Entry.objects.filter(id__in=undone.values("entry"))):
        left = [post.text for post in posts.of_a_record(screen, record, Topic.values)]
        doomed += told.filter(entry=record.id).exclude(text__in=left).values_list("id", flat=True)
    of_handouts = told.filter(page__isnull=False)
    shown = Page.objects.filter(id__in=of_handouts.values("page")).only("id")
    public = [page.id for page in shown if screen.knows(page.presence_key)]
    with transaction.atomic():
        if Channel.objects.filter(pk=channel.pk).update(reviewed_through=logged):
            withdraw(channel, told.filter(id__in=doomed))
            withdraw(channel, of_handouts.exclude(page__in=public))


def withdraw(channel: Channel, doomed: QuerySet[Post]) -> None:
    doomed.filter(state__in=[Post.State.WAITING, Post.State.AGAIN]).delete()
    give_up_on(channel, doomed.filter(message=""))
    doomed.update(state=Post.State.WITHDRAWN, text="")


def give_up_on(channel: Channel, stuck: QuerySet[Post]) -> None:
    """For posts whose message cannot be changed, as when another webhook sent it."""
    if stuck.delete()[0]:
        outbox.add(channel, [Post(style=Post.Style.NOTICE, text=OUT_OF_REACH)])
