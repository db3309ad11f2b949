import pytest

from characters.commands import rolls
from characters.models import Complication, Decision
from characters.rolling import Choice
from rules.refusal import Refusal
from tests.support.dice import next_rolls
from tests.support.firm import fresh


def test_points_buy_a_die_each_and_go_in_the_ledger_with_the_explanation(firm):
    rolls.roll(firm.players[0], firm.ada, Choice("Brains", points=2, explanation="I read the manual"), 10)
    row = firm.ada.ledger.last()
    assert (row.amount, row.balance, row.explanation) == (-2, 18, "I read the manual")
    assert "Brains (Brains 3 + 2 Brownie Points): 15 against 10" in firm.log()


@pytest.mark.parametrize(
    ("choice", "why"),
    [
        (Choice(points=21, explanation="Luck"), "has 20 Brownie Points"),
        (Choice(points=-1, explanation="Luck"), "only add dice"),
        (Choice(points=1), "Say what makes it possible"),
        (Choice(points=1, explanation="Luck", faces=(1, 2, 3)), "needs 4 faces"),
        (Choice("Juggling"), "cannot be rolled"),
        (Choice(adjustment=5), "Only the Ghostmaster"),
    ],
)
def test_a_refused_roll_changes_nothing(firm, choice, why):
    before = firm.log()
    with pytest.raises(Refusal, match=why):
        rolls.roll(firm.players[0], firm.ada, choice)
    assert (fresh(firm.ada).points, firm.log()) == (20, before)


def test_a_pool_over_five_hundred_is_refused_even_if_the_points_are_there(firm):
    rich = firm.star("Rich", points=600)
    with pytest.raises(Refusal, match="at most 500"):
        rolls.roll(firm.gm, rich, Choice(points=498, explanation="Everything"))


def test_extras_have_no_brownie_points(firm):
    with pytest.raises(Refusal, match="Only Stars"):
        rolls.roll(firm.gm, firm.extra(), Choice(points=1, explanation="Luck"))


def test_real_dice_are_marked_and_can_be_turned_off(firm):
    entry = rolls.roll(firm.players[0], firm.ada, Choice(faces=(6, 6, 4)), 10)
    assert (entry.lines[0].throw.typed, entry.lines[0].throw.outcome) == (True, "success_with_ghost")
    firm.house_rules(real_dice="off")
    with pytest.raises(Refusal, match="server’s dice only"):
        rolls.roll(firm.players[0], firm.ada, Choice(faces=(1, 1, 1)))


def test_a_call_offers_each_star_the_talent_or_else_its_trait(firm):
    plain = firm.star("Plain", talents=())
    rolls.call_for_roll(firm.gm, [firm.ada, plain, firm.ben], ("Fire Weapon", "Moves"), 10)
    firm.answer(firm.ada)
    firm.answer(plain)
    rolls.withdraw_prompt(firm.gm, firm.prompt(firm.ben))
    assert "Ada rolls Fire Weapon: 18 against 10" in firm.log()
    assert "Plain rolls Moves: 9 against 10" in firm.log()
    assert firm.prompt(firm.ben) is None


def test_a_prompt_is_answered_once_and_only_by_its_player_or_the_ghostmaster(firm):
    rolls.call_for_roll(firm.gm, [firm.ada], ("Cool",), 10)
    prompt = firm.prompt(firm.ada)
    with pytest.raises(Refusal, match="someone else’s"):
        rolls.answer_prompt(firm.players[1], prompt)
    with pytest.raises(Refusal, match="cannot be declined"):
        rolls.decline_prompt(firm.players[0], prompt)
    rolls.answer_prompt(firm.gm, prompt, Choice(points=1, explanation="Spent for her"))
    with pytest.raises(Refusal, match="already been dealt with"):
        rolls.answer_prompt(firm.players[0], prompt)


def test_a_roll_made_first_is_judged_after_and_its_ghost_then_complicates(firm):
    next_rolls("G 6 3")
    rolls.roll(firm.players[0], firm.ada)
    entry = rolls.judge(firm.gm, Decision.objects.get(), 10)
    assert entry.lines[0].throw.outcome == "failure_with_ghost"
    rolls.record_complication(firm.gm, Decision.objects.get(kind="complication"), "The shelf comes down.")
    assert "Complication for Ada: The shelf comes down." in firm.log(firm.players[1])


@pytest.mark.parametrize(("difficulty", "table"), [(5, "minor"), (20, "bad")])
def test_the_suggested_complications_fit_the_outcome(firm, difficulty, table):
    next_rolls("G 6 3")
    rolls.roll(firm.players[0], firm.ada, difficulty=difficulty)
    form = firm.browser().get(firm.url("complicate", Decision.objects.get())).context["form"]
    texts = [text for text, _ in form.fields["suggestion"].widget.choices]
    assert {row.outcome for row in Complication.objects.filter(text__in=texts)} == {table}


def test_neither_side_of_an_opposed_roll_sees_dice_until_both_have_chosen(firm):
    rolls.oppose(firm.gm, firm.ada, firm.ben, ("Cool",), ("Brains",))
    firm.answer(firm.ben, "5 5 1")
    assert "11" not in firm.log()
    firm.answer(firm.ada, "1 5 5")
    assert "Ada wins the exchange" in firm.log()


def test_calling_off_an_opposed_roll_returns_points_paid_for_unseen_dice(firm):
    rolls.oppose(firm.gm, firm.ada, firm.ben, ("Cool",), ("Cool",))
    firm.answer(firm.ada, points=4, explanation="A hard stare")
    rolls.withdraw_prompt(firm.gm, firm.prompt(firm.ben))
    assert fresh(firm.ada).points == 20


def test_a_secret_roll_can_be_revealed_later(firm):
    entry = rolls.roll(firm.gm, firm.ada, Choice("Brains"), 12, "noticing the wire", is_secret=True)
    assert "wire" not in firm.log(firm.players[0])
    rolls.reveal_roll(firm.gm, entry.id)
    assert "(noticing the wire): 9 against 12" in firm.log(firm.players[0])
    firm.undo()
    assert "wire" not in firm.log(firm.players[0])


def test_revealing_an_unmet_extras_secret_roll_shows_it(firm):
    entry = rolls.roll(firm.gm, firm.extra(), is_secret=True)
    rolls.reveal_roll(firm.gm, entry.id)
    assert "Janitor rolls" in firm.log(firm.players[0])


def test_a_call_takes_the_called_trait_and_its_talents_unless_the_ghostmaster_rolls(firm):
    rolls.call_for_roll(firm.gm, [firm.ada], ("Brains",), 15)
    with pytest.raises(Refusal, match="Fire Weapon cannot be rolled"):
        firm.answer(firm.ada, pool="Fire Weapon")
    rolls.answer_prompt(firm.gm, firm.prompt(firm.ada), Choice("Fire Weapon"))
    assert "Fire Weapon: 18 against 15" in firm.log()
