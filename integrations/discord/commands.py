"""These write their rows directly, so that the log says what was done and never holds the address."""

from collections.abc import Sequence

from django.utils import timezone

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY, whisper_key
from integrations.discord import markup, outbox
from integrations.discord.models import Channel, Handle, Post, Trouble
from integrations.discord.webhook import WebhookAddress
from rules.refusal import Refusal


def _channel(game: Game) -> Channel:
    channel = Channel.objects.filter(pk=game.campaign.id).first()
    if channel is None:
        raise Refusal("No Discord channel is connected.")
    return channel


def _note(game: Game, news: str) -> None:
    game.say(Kind.TABLE, news, needs=GHOSTMASTER_ONLY)


@command("connect_discord", host=True, undoable=False)
def connect(game: Game, address: WebhookAddress, topics: Sequence[str]) -> None:
    """The channel hears of what happens from now on, and gets whatever was waiting for an earlier address."""
    if Channel.objects.filter(pk=game.campaign.id, webhook=address.webhook, trouble=Trouble.GONE).exists():
        raise Refusal(Trouble.GONE.label)
    given = {"webhook": address.webhook, "thread": address.thread, "topics": tuple(topics)}
    # Only the webhook that sent a message can change it.
    sent = Post.objects.filter(channel=game.campaign.id)
    sent.exclude(channel__webhook=address.webhook, channel__thread=address.thread).update(message="")
    Channel.objects.update_or_create(
        campaign_id=game.campaign.id,
        defaults=given | {"trouble": "", "failures": 0, "not_before": timezone.now()},
        create_defaults=given | {"read_through": game.entry.number, "reviewed_through": game.entry.number},
    )
    _note(game, "A Discord channel is connected.")


@command("choose_discord_topics", host=True, undoable=False)
def choose_topics(game: Game, topics: Sequence[str]) -> None:
    Channel.objects.filter(pk=_channel(game).pk).update(topics=tuple(topics))
    _note(game, f"Discord now gets: {', '.join(topics) or 'nothing'}.")


@command("test_discord", host=True, undoable=False)
def send_a_test(game: Game) -> None:
    """It also cuts short a wait after a failure, though not one that Discord asked for."""
    channel = _channel(game)
    if channel.stopped:
        raise Refusal(channel.get_trouble_display())
    failing = Channel.objects.filter(pk=channel.pk, trouble__in=[Trouble.UNREACHABLE, Trouble.FAILING])
    failing.update(not_before=timezone.now())
    text = f"☎️ **Testing, testing.** {markup.phrase(game.campaign.name)} is on the line."
    outbox.add(channel, [Post(style=Post.Style.NOTICE, text=text)])
    _note(game, "A test message is on its way to Discord.")


@command("disconnect_discord", host=True, undoable=False, while_archived=True)
def disconnect(game: Game) -> None:
    _channel(game).delete()
    _note(game, "The Discord channel is disconnected.")


@command("discord_stops", host=True, undoable=False, while_archived=True)
def report_trouble(game: Game, trouble: Trouble) -> None:
    _note(game, f"Nothing is reaching Discord. {trouble.label} See Players and links, then Discord.")


@command("set_discord_id", players=True, undoable=False)
def set_handle(game: Game, user_id: str) -> None:
    if user_id:
        Handle.objects.update_or_create(member_id=game.member.id, defaults={"user_id": user_id})
    else:
        Handle.objects.filter(member=game.member.id).delete()
    news = "will be mentioned on Discord when they are up" if user_id else "will not be mentioned on Discord"
    game.say(Kind.TABLE, f"{game.member.name} {news}.", needs=whisper_key([game.member.id]))
