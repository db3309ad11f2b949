"""The address, the outbox, and a Discord that misbehaves."""

import io
import logging
import zipfile
from datetime import timedelta

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from adventures.talk.commands import talk
from campaigns.members.seats import Seat
from campaigns.models import Entry
from characters.commands import rolls
from firehouse.logs import Formatter
from integrations.discord import commands, courier, outbox
from integrations.discord.message import PERHAPS_AGAIN
from integrations.discord.models import Channel, Post
from integrations.discord.webhook import WebhookAddress, read_address
from rules.refusal import Refusal
from tests.exchange.archives import packed
from tests.support.discord import ADDRESS, HANG, TOKEN, WEBHOOK, too_many
from tests.support.servers import wait_until

THREAD = "987654321098765432"


def page(firm):
    return firm.browser(htmx=False).get(firm.url("discord")).text


def stop_waiting():
    Channel.objects.update(not_before=timezone.now())


@pytest.mark.parametrize(
    "typed",
    [
        ADDRESS,
        f" <{ADDRESS}/>\n",
        f"{ADDRESS}?wait=true",
        f"https://canary.discordapp.com/api/v10/webhooks/{WEBHOOK}",
    ],
)
def test_an_address_is_read_as_people_paste_it(typed):
    assert read_address(typed) == WebhookAddress(WEBHOOK)


@pytest.mark.parametrize(
    "typed",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace(".com", ".com.example"),
        ADDRESS.replace(".com", ".com@elsewhere.example"),
        ADDRESS.replace(".com", ".com:8443"),
        ADDRESS.replace("discord", "notdiscord"),
        f"{ADDRESS}/../../../users",
        f"{ADDRESS}?thread_id=general",
        "https://discord.com/channels/123456789012345678/123456789012345678",
    ],
)
def test_no_other_address_is_taken(typed):
    with pytest.raises(Refusal):
        read_address(typed)


def test_the_address_is_in_no_log_archive_page_or_error(firm, discord, deliver, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.handler.setFormatter(Formatter())
    discord.mishaps.append((500, None, {}))
    commands.send_a_test(firm.gm)
    deliver()
    gm, connect = firm.browser(htmx=False), firm.url("connect-discord")
    refused = gm.post(connect, {"address": f"{ADDRESS}/slack"})
    assert "not a Discord webhook" in refused.text
    with zipfile.ZipFile(io.BytesIO(packed(firm.campaign))) as archive:
        archived = b"".join(map(archive.read, archive.namelist())).decode()
    logged = str(list(Entry.objects.values()))
    assert "/webhooks/[hidden]" in caplog.text
    for text in (refused.text, gm.get(connect).text, page(firm), archived, logged, caplog.text):
        assert TOKEN not in text
    assert not admin.site.is_registered(Channel)
    assert firm.browser(firm.players[0]).post(firm.url("test-discord")).status_code == 404


def test_a_roll_asks_nothing_about_discord_even_with_a_channel(firm, discord, deliver):
    deliver()
    with CaptureQueriesContext(connection) as queries:
        rolls.roll(firm.players[0], firm.ada)
    assert ([query for query in queries if "discord" in query["sql"]], discord.requests) == ([], 0)


def test_discords_rate_limits_are_kept_to(firm, discord, deliver):
    discord.allowance, discord.period = 1, 0.5
    discord.mishaps.append(too_many(0.5))
    for word in ("One", "Two"):
        talk(firm.gm, word)
        wait_until(lambda word=word: word in deliver())
    assert (discord.requests, len(discord.messages)) == (3, 2)


def test_failures_back_off_and_tell_the_ghostmaster_and_lose_nothing(firm, discord, deliver, settings):
    settings.DISCORD_SECONDS = 0.5
    elsewhere = (307, None, {"Location": f"{discord.api}/webhooks/elsewhere"})
    discord.mishaps += [HANG, elsewhere, (502, None, {}), (403, {"code": 40333}, {}), (500, None, {})]
    for number in range(5):
        assert "Nothing is reaching" not in firm.log()
        talk(firm.gm, f"Number {number}")
        stop_waiting()
        courier.make_rounds()
        wait_until(lambda: not discord.hanging.is_set())
    assert (deliver(), discord.requests) == ("", 5)
    assert Channel.objects.get().not_before > timezone.now() + timedelta(seconds=8)
    assert "Nothing is reaching Discord. Discord is answering with errors." in firm.log()
    assert "Discord" not in firm.log(firm.players[0])
    assert "the news waits" in page(firm)

    settings.DISCORD_SECONDS = 10
    firm.browser().post(firm.url("test-discord"))
    said = deliver()
    assert [line[-1] for line in said.splitlines() if "Number" in line] == list("01234")
    assert "Testing, testing" in said
    assert [PERHAPS_AGAIN in message["content"] for message in discord.messages] == [True]
    talk(firm.gm, "And now for certain")
    assert deliver().count(PERHAPS_AGAIN) == 1
    assert "Last delivered" in page(firm)


def test_a_deleted_webhook_is_never_used_again_and_the_next_gets_the_whole_backlog(firm, discord, deliver):
    discord.webhooks = {f"{WEBHOOK}2"}
    for number in range(520):
        talk(firm.gm, f"Number {number}")
        if number < 3:
            stop_waiting()
            deliver()
    assert firm.log().count("no longer accepts this webhook") == 1
    gm, connect = firm.browser(), firm.url("connect-discord")
    assert "no longer accepts" in gm.post(connect, {"address": ADDRESS}).text
    gm.post(connect, {"address": f"{ADDRESS}2", "topics": ["talk"]})
    assert [int(line.split()[-1]) for line in deliver().splitlines() if line] == list(range(520))

    gm.post(firm.url("disconnect-discord"))
    assert (Channel.objects.count(), Post.objects.count()) == (0, 0)


def test_a_forum_needs_a_thread_and_a_refused_post_costs_no_other(firm, discord, deliver):
    discord.is_forum = True
    talk(firm.gm, "Something polite")
    talk(firm.gm, "Something rude")
    deliver()
    assert "That channel is a forum" in page(firm)
    commands.connect(firm.gm, read_address(f"{ADDRESS}?thread_id={THREAD}"), ["talk"])
    discord.banned.add("rude")
    talk(firm.gm, "Something nice")
    assert [line.split()[-1] for line in deliver().splitlines()] == ["polite", "nice"]
    for word in ("Together", "again"):
        talk(firm.gm, word)
    deliver()
    assert len(discord.messages) == 3
    assert "Discord refused 1 post" in page(firm)


def test_an_entry_that_cannot_be_worded_holds_nothing_up(firm, deliver, monkeypatch, caplog):
    monkeypatch.setattr("integrations.discord.markup.dice", None)
    rolls.roll(firm.players[0], firm.ada)
    talk(firm.gm, "Still here")
    assert "Still here" in deliver()
    assert "Could not word entry" in caplog.text


def test_two_workers_neither_queue_nor_send_the_same_thing(firm, discord, deliver):
    talk(firm.gm, "Once")
    one, other = Channel.objects.get(), Channel.objects.get()
    outbox.feed(Seat(firm.table), one)
    outbox.feed(Seat(firm.table), other)
    Channel.objects.update(leased_until=timezone.now() + timedelta(minutes=1))
    assert deliver() == ""
    Channel.objects.update(leased_until=timezone.now())
    assert deliver().count("Once") == 1
