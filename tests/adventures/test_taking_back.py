"""Words that are taken back are nowhere that a reader can reach."""

import pytest

from adventures.models import Spotlight
from adventures.scenes.commands.playing import speak_as
from adventures.talk.commands import take_back_message, talk
from adventures.tracks.resting import speak_as_ghost
from campaigns.models import Campaign, Entry
from rules.refusal import Refusal
from tests.exchange.archives import essence, files, packed, unpacked
from tests.support.maps import sent


def is_anywhere(firm, word):
    pages = [firm.browser(each, htmx=False).get(firm.url("play")).text for each in (firm.gm, firm.players[0])]
    return word in f"{pages} {firm.log()} {files(packed(firm.campaign))}".lower()


@pytest.mark.parametrize("how", ["undo", "take back"])
def test_an_extras_words_go_and_the_stage_is_as_it_was(firm, how):
    flo = firm.extra("Flo")
    speak_as(firm.gm, flo, "We are shut.")
    said = speak_as(firm.gm, flo, "Xyzzy did it.")
    address = firm.url("take-back-message", said)
    assert [address in str(sent(firm, each)["log"]) for each in (firm.gm, firm.players[0])] == [True, False]
    assert is_anywhere(firm, "xyzzy")
    with pytest.raises(Refusal):
        take_back_message(firm.players[0], said.id)

    firm.undo() if how == "undo" else take_back_message(firm.gm, said.id)
    assert not is_anywhere(firm, "xyzzy")
    assert [each.text for each in firm.table.all(Spotlight)] == ["We are shut."]
    assert "taken back" not in firm.log(firm.players[0])


def test_an_extras_words_go_though_play_has_moved_on_and_no_undo_brings_them_back(firm):
    flo = firm.extra("Flo")
    said = speak_as(firm.gm, flo, "Xyzzy did it.")
    speak_as(firm.gm, flo, "We are shut.")
    take_back_message(firm.gm, said.id)
    assert not is_anywhere(firm, "xyzzy")
    assert "Flo: “We are shut.”" in firm.log(firm.players[0])
    firm.undo()
    assert not is_anywhere(firm, "xyzzy")
    assert [(each.extra_id, each.text) for each in firm.table.all(Spotlight)] == [(flo.id, "")]


def test_an_archive_leaves_out_talk_and_whispers_that_were_taken_back_and_still_opens(firm, admin_client):
    talk(firm.gm, "This stays")
    for to in ([], [firm.players[1].id]):
        take_back_message(firm.gm, talk(firm.players[0], "Xyzzy", to).id)
    assert not is_anywhere(firm, "xyzzy")
    assert "Xyzzy" not in admin_client.get("/admin/campaigns/entry/").text

    copy = unpacked(archive := packed(firm.campaign)).campaign
    assert essence(packed(copy)) == essence(archive)
    assert Entry.objects.filter(campaign=copy, words__contains="this stays").count() == 1


def test_an_earlier_releases_undo_no_longer_repeats_the_words(firm, monkeypatch):
    speak_as(firm.gm, firm.extra("Flo"), "Xyzzy did it.")
    with monkeypatch.context() as as_it_was:
        as_it_was.setattr("campaigns.engine.undo.is_a_message", lambda lines: False)
        assert "Xyzzy" in str(firm.undo().lines)
    Campaign.objects.filter(id=firm.id).revise()
    assert not is_anywhere(firm, "xyzzy")


@pytest.mark.parametrize("how", ["undo", "take back"])
def test_a_ghosts_words_go_too(firm, how):
    said = speak_as_ghost(firm.gm, firm.bust(), "Xyzzy did it.")
    assert is_anywhere(firm, "xyzzy")
    firm.undo() if how == "undo" else take_back_message(firm.gm, said.id)
    assert not is_anywhere(firm, "xyzzy")
