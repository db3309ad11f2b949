"""None of these is Tracked, since the log records every change to such a row, and none is in archives."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member, Picture
from toolkit.fields import value_field


class Topic(models.TextChoices):
    RESULTS = "results", "Rolls and results"
    TALK = "talk", "Talk, and what is read aloud"
    CLUES = "clues", "Clues"
    HANDOUTS = "handouts", "Handouts"
    RECAPS = "recaps", "A recap when a job closes"
    MENTIONS = "mentions", "“You’re up” mentions"


class Trouble(models.TextChoices):
    GONE = "gone", "Discord no longer accepts this webhook. Make a new one, and paste its address."
    FORUM = (
        "forum",
        "That channel is a forum. Paste the address again, ending in ?thread_id= and a post’s id.",
    )
    THREAD = "thread", "That thread is locked or gone. Paste the address again, with another thread or none."
    UNREACHABLE = "unreachable", "Discord cannot be reached, or took too long to answer."
    FAILING = "failing", "Discord is answering with errors."
    LIMITED = "limited", "Discord has asked Firehouse to slow down."


class Channel(models.Model):
    """Where a campaign's news goes, and how delivery stands."""

    IN_ARCHIVES = False
    # Sending again would only earn a ban.
    FOR_GOOD = (Trouble.GONE, Trouble.FORUM, Trouble.THREAD)

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    webhook = models.CharField(max_length=200, help_text="The end of its address: a credential.")
    thread = models.CharField(max_length=20, blank=True)
    topics: tuple[str, ...] = value_field(tuple[str, ...], default=tuple)

    read_through = models.PositiveBigIntegerField(help_text="The last entry that the outbox has been fed.")
    reviewed_through = models.PositiveBigIntegerField(default=0, help_text="The same, for withdrawals.")
    mentioned: tuple[str, ...] = value_field(tuple[str, ...], default=tuple)

    leased_until = models.DateTimeField(default=timezone.now, help_text="A worker is sending until then.")
    not_before = models.DateTimeField(default=timezone.now)
    trouble = models.CharField(max_length=12, choices=Trouble, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    delivered = models.DateTimeField(null=True, blank=True)
    unconfirmed = models.BooleanField(
        default=False, help_text="The last message may or may not have arrived."
    )
    singly = models.PositiveIntegerField(default=0, help_text="Posts to send alone, to find a refused one.")
    refused = models.PositiveIntegerField(default=0, help_text="Posts that Discord would not take.")

    def __str__(self) -> str:
        return "Discord channel"

    @property
    def stopped(self) -> bool:
        return self.trouble in self.FOR_GOOD

    def posts(self, *states: "Post.State") -> models.QuerySet["Post"]:
        return self.post_set.filter(state__in=states)


class Post(models.Model):
    """A row of the outbox. Several go in one message. It is kept after, so that it can be withdrawn."""

    IN_ARCHIVES = False

    class Style(models.TextChoices):
        RESULT = "result"
        TALK = "talk"
        PAPER = "paper"
        NOTICE = "notice"
        MENTION = "mention"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn", "To be taken out of its message"
        AGAIN = "again", "To be sent anew, once its message has been deleted"

    channel = models.ForeignKey(Channel, models.CASCADE)
    entry = models.UUIDField(null=True, blank=True, db_index=True)
    page = models.UUIDField(null=True, blank=True, help_text="The handout that it is part of.")
    style = models.CharField(max_length=8, choices=Style)
    text = models.TextField(help_text="In Discord’s Markdown.")
    picture = models.ForeignKey(Picture, models.CASCADE, null=True, blank=True, related_name="+")
    pings = models.CharField(max_length=20, blank=True, help_text="The one Discord user whom it may ping.")
    state = models.CharField(max_length=9, choices=State, default=State.WAITING)
    message = models.CharField(max_length=20, blank=True, help_text="Discord’s id for the one that holds it.")

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["channel", "state"], name="posts_by_state"),
            models.Index(
                fields=["channel"], condition=models.Q(page__isnull=False), name="posts_of_handouts"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.style} post"


class Handle(models.Model):
    """Who a player is on Discord."""

    IN_ARCHIVES = False

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    user_id = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.user_id
