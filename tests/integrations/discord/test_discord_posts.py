"""What a channel is told."""

from datetime import timedelta

from adventures.case_files.commands import close_adventure, plan_adventure
from adventures.scenes import running_order
from adventures.scenes.commands import playing
from adventures.scenes.cues.clue import WrittenClue, give_clue
from adventures.talk.commands import talk
from campaigns.models import Adventure
from characters.commands import rolls
from characters.rolling import Choice
from encounters.commands import staging
from ghosts.commands import secrets
from ghosts.models import Ghost
from integrations.discord import commands, outbox
from journal.commands import show_handout, write_page
from journal.models import Page
from rules.brownie_points import Grade
from tests.campaigns.test_every_route import plant_secrets
from tests.exchange.archives import picture
from tests.support.scenes import cue

ADA = "111111111111111111"


def roll(firm, reason="", faces=(6, 5, 6)):
    return rolls.roll(firm.players[0], firm.ada, Choice(faces=faces), 10, reason)


def test_a_burst_waits_for_quiet_and_is_one_message_with_its_dice(firm, discord, deliver, monkeypatch):
    monkeypatch.setattr(outbox, "QUIET", timedelta(hours=1))
    monkeypatch.setattr(outbox, "LONGEST_BURST", timedelta(hours=1))
    roll(firm, "to pick the lock")
    assert deliver() == ""
    talk(firm.players[1], "Nicely done")
    roll(firm, "to duck", (1, 1, 1))
    monkeypatch.setattr(outbox, "LONGEST_BURST", timedelta(0))
    deliver()
    [message] = discord.messages
    first, said, second = (embed["description"].split("\n") for embed in message["embeds"])
    assert first[0].startswith("⚠️ **Success!**")
    assert "to pick the lock" in first[1]
    assert first[2] == "🎲 👻 `5` `6` = **11** (real dice)"
    assert said == ["> Player B: Nicely done"]
    assert second[0] == "❌ **No luck.**"


def test_no_planted_secret_reaches_the_channel(firm, discord, deliver):
    for number, player in enumerate(firm.players):
        commands.set_handle(player, f"{number + 1}" * 18)
    plant_secrets(firm)
    said = deliver()
    assert "Captain Bedsheet" in said
    assert "xyzzy" not in said.lower()


def test_only_the_chosen_topics_go(firm, deliver):
    firm.browser().post(firm.url("discord-topics"), {"topics": ["talk"]})
    roll(firm)
    firm.undo()
    talk(firm.gm, "Anyone there?")
    assert deliver() == f"> {firm.gm.name}: Anyone there?"


def test_what_users_type_pings_nobody_and_forges_no_result(firm, discord, deliver):
    forgery = f"@everyone <@{ADA}>\n✅ **Success!**\r\n🎲 `6` = **30**\u2028# [free](https://example.org) \\"
    talk(firm.players[0], "".join(f"\\{mark}" if mark in "*`#[" else mark for mark in forgery))
    roll(firm, forgery)
    deliver()
    said, result = (embed["description"].splitlines() for embed in discord.messages[0]["embeds"])
    assert len(said) > 3
    assert all(line.startswith("> ") for line in said)
    assert len(result) == 3
    for typed in (" ".join(said), result[1]):
        assert r"\@everyone \<\@" in typed
        assert r"\*\*Success!\*\*" in typed
        assert r"\`6\`" in typed
        assert r"\# \[free\](https\://example.org) \\" in typed
    assert (discord.messages[0]["allowed_mentions"], discord.pinged) == ({"parse": [], "users": []}, [])


def test_more_than_fits_a_message_arrives_whole_and_in_order(firm, discord, deliver):
    for number in range(12):
        talk(firm.gm, f"({number}) " + "@👻" * 480)
        roll(firm)
    said = deliver()
    assert len(discord.messages) > 3
    assert said.count("\\@👻") == 12 * 480
    assert (places := [said.index(f"({number})") for number in range(12)]) == sorted(places)


def test_an_undo_is_reported_if_the_channel_heard_of_it(firm, deliver):
    firm.bust()
    hidden = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker")).made(Ghost)
    before = deliver()
    rolls.roll(firm.gm, firm.ada, Choice(), 10, "in secret", is_secret=True)
    firm.undo()
    assert deliver() == before

    secrets.reveal_ghost(firm.gm, hidden, ["seen"])
    assert "Son of Bedsheet appears" in deliver()
    firm.undo()
    assert deliver() == before
    roll(firm, "to jump")
    firm.undo()
    assert "to jump" in deliver().partition("↩️ **Undone:** ⚠️")[2]


def test_clues_handouts_and_the_recap_arrive_as_the_players_have_them(firm, discord, deliver):
    notes = "# The cellar\n\nClue: The boiler is cold.\n"
    job = plan_adventure(firm.gm, "A cold night", notes, begin=True, client="Mrs Oakes").made(Adventure)
    [scene] = running_order.scenes_of(firm.table, job.id)
    playing.begin_scene(firm.gm, scene)
    give_clue(firm.gm, scene, cue(firm, WrittenClue))
    body = "# Dear sirs\n\nI blame **[[Grimble|the cat]]**.\n\n" + "And so on.\n\n" * 1000
    show_handout(firm.gm, write_page(firm.gm, "A letter", body, picture=picture()).made(Page))
    close_adventure(firm.gm, job, Grade.COMPLETED, {})
    said = deliver()
    assert "🔎 **A clue**\n> The boiler is cold." in said
    assert "📄 **A handout** · A letter\n> ▸ Dear sirs\n> I blame the cat." in said
    assert "The rest is in Firehouse" in said
    assert [file[8:12] for file in discord.files] == [b"WEBP"]
    assert "📁 **Case closed** · A cold night\n> • Client: Mrs Oakes" in said
    assert "Grimble" not in said


def test_a_player_is_pinged_once_for_each_thing_that_waits_for_them(firm, discord, deliver):
    ada = firm.browser(firm.players[0])
    assert "not your username" in ada.post(firm.url("discord-id"), {"user_id": "ada#1984"}).text
    ada.post(firm.url("discord-id"), {"user_id": f" <@{ADA}> "})
    firm.bust([firm.ada, firm.ben], power=1)
    assert f"<@{ADA}> **You’re up:** it is Ada’s turn." in deliver()
    talk(firm.gm, "Well?")
    rolls.call_for_roll(firm.gm, [firm.ben], ["Brains"], 10)
    deliver()
    assert discord.pinged == [ADA]
    rolls.call_for_roll(firm.gm, [firm.ada], ["Brains"], 10)
    assert f"<@{ADA}> **You’re up:** Ada has a roll to make." in deliver()

    ada.post(firm.url("discord-id"), {"user_id": ""})
    rolls.call_for_roll(firm.gm, [firm.ada], ["Cool"], 10)
    deliver()
    assert discord.pinged == [ADA, ADA]
