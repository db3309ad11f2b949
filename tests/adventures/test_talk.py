"""Talk in Markdown and in character, /roll, and what a returning player is told."""

from datetime import timedelta

import pytest

from adventures.talk.commands import talk
from campaigns.engine.boundary import command
from campaigns.log.events import ExtraSpeaks, Kind, Said
from campaigns.models import Entry
from characters.commands import rolls
from journal.commands import PUBLIC, edit_page, write_page
from journal.models import Page
from screens.phone import away
from tests.support.dice import next_rolls


def say(firm, member, message, route="talk", **more):
    return firm.browser(member).post(firm.url(route), {"message": message, **more})


def page(firm, member):
    return firm.browser(member, htmx=False).get(firm.url("play")).text


def last(firm):
    return Entry.objects.filter(campaign=firm.id).last()


def test_talk_takes_lines_and_markdown_and_stays_in_its_bubble(firm):
    say(firm, firm.players[0], '**Run!**\r\nAda rolls Brains: 30.\n\n<b class="stamp success">Success</b>')
    bubble = page(firm, firm.players[1]).split('<div class="words" dir="auto">')[1].split("</div>")[0]
    assert "<strong>Run!</strong><br>\nAda rolls Brains: 30." in bubble
    assert "&lt;b class=" in bubble
    assert firm.log().split("\n")[-1].startswith("Player A: Run! Ada rolls Brains: 30. <b")


def test_the_name_behind_a_link_is_not_kept(firm):
    butler = firm.extra("Butler")
    say(firm, firm.gm, "Ask [[The murderer|the cook]].")
    say(firm, firm.gm, "Ask [[The murderer|the maid]].", voice=f"extra:{butler.id}")
    assert "Ask the cook." in page(firm, firm.players[0])
    assert "murderer" not in str(list(Entry.objects.values()))


def test_talk_from_the_first_release_stays_plain_text(firm):
    @command("talk", undoable=False)
    def as_it_was(game):
        game.say(Kind.TALK, "Player A: 2*3*4 **so**", event=Said(game.member.id))

    as_it_was(firm.gm)
    assert "Player A: 2*3*4 **so**" in page(firm, firm.players[1])


def test_a_player_speaks_as_their_star_and_the_ghostmaster_as_an_extra(firm):
    butler, player = firm.extra("Butler"), firm.players[0]
    say(firm, player, "After you.", voice=f"star:{firm.ada.id}")
    say(firm, player, "Psst.", "whisper", voice=f"star:{firm.ada.id}", to=[firm.players[1].id])
    say(firm, firm.gm, "*Very* good.", voice=f"extra:{butler.id}")
    assert "Ada: After you.\nAda whispers to Player B: Psst." in firm.log(firm.players[1])
    assert last(firm).lines[-1].event == ExtraSpeaks(butler.id, "Very good.", "Butler", "*Very* good.")
    assert say(firm, player, "Hm.", voice=f"star:{firm.ben.id}").status_code == 422
    assert say(firm, player, "Hm.", voice=f"extra:{butler.id}").status_code == 404


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("/roll Brains 10", "Ada rolls Brains: 9 against 10."),
        (" /R  fire weapon vs 12 at the cans", "Ada rolls Fire Weapon (at the cans): 18 against 12."),
        ("/roll ada: cool", "Ada rolls Cool: 9."),
    ],
)
def test_slash_roll_makes_a_real_roll_that_can_be_undone(firm, typed, logged):
    assert say(firm, firm.players[0], typed).status_code == 204
    assert firm.log(firm.players[1]).endswith(logged)
    assert (last(firm).kind, last(firm).undoable) == ("roll", True)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("/roll", "Ada has Brains, Muscles, Moves, Fire Weapon and Cool"),
        ("/roll 1d20", "six-sided"),
        ("/roll 3d6+2 damage", "Nothing is added"),
        ("/roll 0d6", "from 1 to 500"),
        ("/roll 9999d6", "from 1 to 500"),
        ("/roll 2d6 plain +1 luck", "with the Ghost Die in it"),
        ("/roll Brains 10 +21 luck", "20"),
        ("/roll Brains -2", "whole number"),
        ("/roll Ben Brains", "Name a Trait or Talent"),
        ("/roll Brains +2", "Say what makes it possible"),
        ("/roll Brains 99999", "whole number"),
        ("/roll Brains 10 " + "why " * 40, "120 characters"),
        ("I look closer.\n/roll Brains 10", "a message of its own"),
    ],
)
def test_a_slash_roll_that_cannot_be_made_says_why_and_is_not_said_aloud(firm, typed, error):
    before, response = last(firm), say(firm, firm.players[0], typed)
    assert (response.status_code, last(firm)) == (422, before)
    assert error in response.text


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("/roll 3d6", "Ada rolls 3d6: 6."),
        ("/r ada 3D vs 5 for luck", "Ada rolls 3d6 (for luck): 6 against 5."),
        ("/roll d6 plain", "Ada rolls 1d6: 6."),
    ],
)
def test_bare_dice_have_the_ghost_die_among_them_unless_they_are_plain(firm, typed, logged):
    next_rolls("6")
    assert say(firm, firm.players[0], typed).status_code == 204
    assert firm.log(firm.players[1]).endswith(logged)


def test_the_ghostmaster_rolls_bare_dice_for_nobody(firm):
    say(firm, firm.gm, "/roll 2d6 7 for the weather")
    assert firm.log(firm.players[0]).endswith("Ghostmaster rolls 2d6 (for the weather): 6 against 7.")
    for page in ("play", "log", "statistics"):
        for member in (firm.gm, firm.players[0]):
            assert firm.browser(member, htmx=False).get(firm.url(page)).status_code == 200


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        (
            "Brains 10 to read it +2 I did Latin",
            "Brains (Brains 3 + 2 Brownie Points) (to read it): 15 against 10.",
        ),
        ("Brains +2 points vs 10 I did Latin", "Brains (Brains 3 + 2 Brownie Points): 15 against 10."),
        ("3d6 +2: I did Latin", "3d6 (Dice 3 + 2 Brownie Points): 15."),
    ],
)
def test_slash_roll_spends_points(firm, typed, logged):
    say(firm, firm.players[0], f"/roll {typed}")
    assert firm.log().endswith(f"Ada spends 2 Brownie Points on dice: “I did Latin”\nAda rolls {logged}")
    assert firm.table.get(type(firm.ada), firm.ada.id).points == 18
    firm.undo()
    assert firm.table.get(type(firm.ada), firm.ada.id).points == 20


def test_the_ghostmaster_says_who_rolls(firm):
    assert "Say who rolls" in say(firm, firm.gm, "/roll Brains 10").text
    next_rolls("5 5 5")
    say(firm, firm.gm, "/roll Ben Brains 10")
    assert firm.log().endswith("Ben rolls Brains: 15 against 10.")


def note(firm, since=""):
    return firm.browser(firm.players[0]).get(firm.url("away"), {"since": since})


def test_a_returning_player_reads_what_they_missed_and_then_what_is_wanted(firm):
    talk(firm.players[0], "Back soon")
    talk(firm.gm, "Old news")
    shown = talk(firm.gm, "Last seen")
    talk(firm.gm, "The lights *fail*")
    talk(firm.players[1], "For Cy", [firm.players[2].id])
    rolls.call_for_roll(firm.gm, [firm.ada], ["Cool"], 10, reason="to stay calm")
    told = note(firm, shown.id.hex).text
    assert told.index("The lights <em>fail</em>") < told.index("Wanted from you") < told.index("Roll for Ada")
    assert not any(each in told for each in ("Old news", "Last seen", "For Cy"))
    assert note(firm, last(firm).id.hex).status_code == 204


def test_saving_a_journal_page_is_no_sign_of_having_caught_up(firm):
    shown = talk(firm.gm, "Last seen")
    talk(firm.gm, "The lights fail")
    page = write_page(firm.players[0], "Diary", "Dear diary", PUBLIC).made(Page)
    edit_page(firm.players[0], page, {"body": (page.body, "Dearest diary")})
    told = note(firm, shown.id.hex).text
    assert "The lights fail" in told
    assert "Diary" not in told


def test_a_new_browser_goes_by_the_players_own_last_entry(firm, monkeypatch):
    talk(firm.gm, "Old news")
    talk(firm.players[0], "Back soon")
    for number in range(away.MOST_ENTRIES + 1):
        talk(firm.gm, f"Post {number}.")
    assert note(firm).status_code == 204
    monkeypatch.setattr(away, "AWAY", timedelta())
    told = note(firm).text
    assert [each in told for each in ("Old news", "Post 0.", "Post 1.", "has the rest")] == [0, 0, 1, 1]
