"""What is taken back leaves the channel, or never reaches it."""

import pytest
from django.utils import timezone

from adventures.talk.commands import take_back_message, talk
from characters.commands import rolls
from integrations.discord import commands
from integrations.discord.models import Channel, Post
from integrations.discord.webhook import read_address
from journal.commands import PRIVATE, edit_page, remove_page, share_page, show_handout, write_page
from journal.models import Page
from tests.exchange.archives import picture
from tests.support.discord import ADDRESS, WEBHOOK

DOWN = 500, None, {}


def recover():
    Channel.objects.update(not_before=timezone.now())


def test_talk_is_edited_out_of_a_message_and_the_last_of_it_deletes_the_message(firm, discord, deliver):
    first, second = talk(firm.gm, "Oops"), talk(firm.gm, "Fine")
    deliver()
    take_back_message(firm.gm, first.id)
    assert deliver() == f"> {firm.gm.name}: Fine"
    take_back_message(firm.gm, second.id)
    assert (deliver(), discord.messages, Post.objects.count()) == ("", [], 0)


def test_a_withdrawal_outlasts_an_outage_and_what_was_waiting_never_goes(firm, discord, deliver):
    sent = talk(firm.gm, "Oops, sent")
    deliver()
    discord.mishaps += [DOWN, DOWN]
    waiting = talk(firm.gm, "Oops, waiting")
    deliver()
    for entry in (talk(firm.gm, "Oops, fresh"), waiting, sent):
        take_back_message(firm.gm, entry.id)
    talk(firm.gm, "Fine")
    for _ in range(2):
        recover()
        deliver()
    assert (discord.text, discord.requests) == (f"> {firm.gm.name}: Fine", 5)


@pytest.mark.parametrize("is_down", [True, False], ids=["waiting", "sent"])
@pytest.mark.parametrize("how", ["made private", "removed", "undone"])
def test_a_handout_that_the_players_no_longer_have_is_not_in_the_channel(
    firm, discord, deliver, how, is_down
):
    page = write_page(firm.gm, "Oops", "Oops again.\n\n" * 600, picture=picture()).made(Page)
    rolls.roll(firm.players[0], firm.ada, reason="to stay")
    show_handout(firm.gm, page)
    discord.mishaps += [DOWN] * is_down
    assert ("Oops" in deliver()) != is_down
    {
        "made private": lambda: share_page(firm.gm, page, PRIVATE),
        "removed": lambda: remove_page(firm.gm, page),
        "undone": firm.undo,
    }[how]()
    recover()
    assert "Oops" not in deliver()
    assert "to stay" in discord.text
    assert [message["attachments"] for message in discord.messages] == [[]]
    assert bool(discord.files) != is_down


def test_what_waited_is_worded_as_it_stands_when_it_goes(firm, discord, deliver):
    page = write_page(firm.gm, "A letter", "Oops").made(Page)
    show_handout(firm.gm, page)
    discord.mishaps.append(DOWN)
    deliver()
    edit_page(firm.gm, page, {"body": ("Oops", "Mended")})
    recover()
    assert deliver().splitlines()[1:] == ["> Mended"]


def test_a_message_that_someone_has_deleted_stops_nothing(firm, discord, deliver):
    said = talk(firm.gm, "Oops")
    deliver()
    discord.saved.clear()
    take_back_message(firm.gm, said.id)
    talk(firm.gm, "Fine")
    assert deliver() == f"> {firm.gm.name}: Fine"


def test_a_message_that_cannot_be_edited_is_deleted_and_what_can_be_saved_is_sent_anew(
    firm, discord, deliver
):
    said, _, fine = (talk(firm.gm, words) for words in ("Oops", "Rude", "Fine"))
    deliver()
    discord.banned.add("Rude")
    discord.allowance = 20
    take_back_message(firm.gm, said.id)
    assert deliver() == f"> {firm.gm.name}: Fine"
    take_back_message(firm.gm, fine.id)
    assert deliver() == ""


def test_a_message_that_cannot_be_deleted_either_is_not_repeated(firm, discord, deliver):
    said, _ = talk(firm.gm, "Oops"), talk(firm.gm, "Fine")
    deliver()
    discord.mishaps += [(400, {"code": 50083}, {})] * 2
    take_back_message(firm.gm, said.id)
    assert (deliver().count("Fine"), discord.text.count("Taken back")) == (1, 1)


def test_what_an_earlier_webhook_sent_is_out_of_reach_and_the_channel_is_told(firm, discord, deliver):
    said = talk(firm.gm, "Oops")
    deliver()
    discord.webhooks = {f"{WEBHOOK}2"}
    commands.connect(firm.gm, read_address(f"{ADDRESS}2"), ["talk"])
    take_back_message(firm.gm, said.id)
    assert deliver().splitlines()[1:] == ["↩️ **Taken back:** something that was said above."]
