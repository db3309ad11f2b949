import pytest

from campaigns.log import history
from campaigns.log.plain_words import lead
from characters.commands import rolls
from tests.support.dice import next_rolls, totalling


def said(firm, roller=None):
    entry = next(history.seen(firm.seat(firm.players[0]), history.newest(firm.table)))
    return str(lead(entry, roller and roller.id))


@pytest.mark.parametrize(
    ("faces", "difficulty", "words"),
    [
        ("4 4 4", 12, "Success!"),
        ("4 4 3", 12, "No luck."),
        ("G 6 6", 12, "Success! But the Ghost came up, so there’s a catch"),
        ("G 1 1", 12, "Disaster! It fails, and the Ghost came up"),
        ("4 4 3", None, "Rolled 11."),
    ],
)
def test_a_roll_leads_with_how_it_went(firm, faces, difficulty, words):
    next_rolls(faces)
    rolls.roll(firm.players[0], firm.ada, rolls.Choice(pool="Brains"), difficulty)
    assert said(firm) == words


def test_a_volley_leads_with_what_it_did_to_the_ghost(firm):
    firm.bust(power=6, known=("name",))
    firm.skip(firm.ghost)
    firm.shoot(firm.ada, 15)
    assert said(firm) == "Hit! Worth 2 Power in this volley"
    firm.shoot(firm.ben, 7)
    assert said(firm) == "Miss!"
    firm.shoot(firm.cy, 18, totalling(15, 6))
    assert said(firm) == "Hit! It loses 4 Power, but wriggles away"
    firm.undo()
    assert said(firm) == "None"
    firm.shoot(firm.cy, 18, totalling(8, 6))
    assert said(firm) == "Caught! It loses 4 Power. Now hold on"


def test_a_contest_reads_one_way_to_the_table_and_another_to_each_side(firm):
    rolls.oppose(firm.gm, firm.ada, firm.ben, ["Cool"], ["Cool"])
    firm.answer(firm.ada, "1 2 3")
    firm.answer(firm.ben, "4 4 4")
    assert [said(firm, who) for who in (None, firm.ada, firm.ben)] == ["12 beats 6!", "No luck.", "Success!"]
