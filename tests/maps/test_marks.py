from datetime import timedelta

import pytest

from encounters.commands import staging
from maps.commands import marking
from maps.models import Ping
from rules.grids import Space
from rules.refusal import Refusal
from tests.support.firm import fresh
from tests.support.maps import MappedBust, sent


def label(bust, at, words, secret=False):
    return marking.write_label(bust.firm.gm, bust.map, Space.named(at), words, secret)


def outsiders_see(firm):
    return str(sent(firm, firm.players[0])), str(sent(firm, None, "screen"))


def test_everyone_reads_a_label_until_it_is_rubbed_out_or_undone(firm):
    bust = MappedBust(firm)
    label(bust, "D4", "Boiler <b>")
    assert all("Boiler &lt;b&gt;" in page for page in outsiders_see(firm))
    label(bust, "D4", "")
    assert not any("Boiler" in page for page in outsiders_see(firm))
    firm.undo()
    assert all("Boiler" in page for page in outsiders_see(firm))


def test_a_secret_or_fogged_label_changes_nothing_that_players_are_sent(firm):
    bust = MappedBust(firm)
    bust.paint("fog", "K2")
    before = outsiders_see(firm)
    label(bust, "K2", "Crypt")
    label(bust, "D4", "Trapdoor", secret=True)
    assert outsiders_see(firm) == before
    assert all(words in str(sent(firm, firm.gm)) for words in ("Crypt", "Trapdoor"))
    bust.paint("reveal")
    assert all("Crypt" in page and "Trapdoor" not in page for page in outsiders_see(firm))


def test_labels_are_the_ghostmasters_and_have_limits(firm, monkeypatch):
    bust = MappedBust(firm)
    address = firm.url("write-label", bust.map)
    assert firm.browser(firm.players[0]).post(address, {"at": "A1", "words": "Mine"}).status_code == 404
    assert "off the map" in firm.browser().post(address, {"at": "Z50", "words": "Far"}).text
    monkeypatch.setattr(marking, "MOST_LABELS", 1)
    label(bust, "A1", "Hall")
    label(bust, "A1", "Lobby")
    assert firm.browser().get(address, {"at": "A1"}).context["form"]["words"].value() == "Lobby"
    with pytest.raises(Refusal, match="room for 1"):
        label(bust, "A2", "Stairs")


def test_a_ping_reaches_everyone_and_then_fades(firm, monkeypatch):
    bust = MappedBust(firm)
    for at in ("C7", "C8"):
        firm.browser(firm.players[1]).post(firm.url("ping", bust.map), {"at": at})
    assert [each.at for each in Ping.objects.all()] == ["C8"]
    assert all('data-at="C8"' in page for page in (*outsiders_see(firm), str(sent(firm, firm.gm))))
    monkeypatch.setattr(Ping, "LASTS", timedelta(0))
    assert not any('data-at="C8"' in page for page in outsiders_see(firm))


def test_a_ping_is_not_in_the_log_nor_in_the_way_of_undo(firm):
    bust = MappedBust(firm)
    bust.paint("wall", "C7")
    log = firm.log()
    marking.ping(firm.players[0], bust.map, Space.named("C7"))
    assert firm.log() == log
    firm.undo()
    assert not fresh(bust.map).walled


def test_a_player_cannot_ping_a_map_that_they_do_not_see(firm):
    bust = MappedBust(firm)
    staging.pause_encounter(firm.gm, firm.encounter)
    assert firm.browser(firm.players[0]).post(firm.url("ping", bust.map), {"at": "C7"}).status_code == 404
