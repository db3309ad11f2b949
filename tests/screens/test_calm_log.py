import pytest

from adventures.scenes.cues.roll import WrittenRoll, call_written_roll
from adventures.talk.commands import take_back_message, talk
from characters.commands import rolls
from rules.pools import Talent, Trait
from rules.refusal import Refusal
from tests.support import scenes
from tests.support.maps import sent


def test_one_call_for_a_roll_is_one_line(firm):
    rolls.call_for_roll(firm.gm, firm.stars, ["Cool"], 10, reason="a draught")
    assert firm.log().splitlines()[-1] == "Ada, Ben and Cy are called on to roll Cool against 10 (a draught)."
    firm.star("Di", talents=[Talent("Parapsychology", Trait.BRAINS)])
    shop, *_ = scenes.play(firm)
    call_written_roll(firm.gm, shop, scenes.cue(firm, WrittenRoll, 1), hidden=True)
    told = "Ada, Ben and Cy are called on to roll Brains; Di to roll Parapsychology"
    assert firm.log(firm.players[0]).splitlines()[-1] == f"{told}."
    assert firm.log().splitlines()[-1] == f"{told}, against 10."


@pytest.mark.parametrize("by", ["its speaker", "the Ghostmaster"])
def test_a_message_taken_back_is_gone_from_pages_search_and_exports(firm, by):
    speaker, reader = firm.players[:2]
    said = talk(speaker, "Rutabaga did it")

    def places():
        browsers = [firm.browser(each, htmx=False) for each in (reader, firm.gm)]
        addresses = [
            firm.url("play"),
            firm.url("log"),
            firm.url("search") + "?q=rutabaga",
            firm.url("export-log"),
        ]
        return [
            "did it" in each.get(address).getvalue().decode() for each in browsers for address in addresses
        ]

    assert all(places())
    address = firm.url("take-back-message", said)
    assert [address in str(sent(firm, each)["log"]) for each in (speaker, firm.gm, reader)] == [
        True,
        True,
        False,
    ]
    assert firm.browser(speaker if by == "its speaker" else firm.gm).post(address).status_code == 204
    assert not any(places())
    assert "A message from Player A is taken back." in firm.log()
    assert "taken back" not in firm.log(reader)


def test_only_ones_own_messages_can_be_taken_back_and_only_once(firm):
    speaker, other = firm.players[:2]
    whisper = talk(speaker, "Psst", [other.id])
    call = rolls.call_for_roll(firm.gm, [firm.ada], ["Cool"], 5)
    for member, entry in ((other, whisper), (firm.gm, call)):
        with pytest.raises(Refusal):
            take_back_message(member, entry.id)
    take_back_message(speaker, whisper.id)
    assert "Psst" not in firm.log(other)
    with pytest.raises(Refusal, match="already"):
        take_back_message(firm.gm, whisper.id)
