import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from campaigns.engine import triggers
from campaigns.models import Entry
from characters.commands import advancement, rolls
from characters.models import LedgerRow, Person
from characters.rolling import Choice
from rules.refusal import Refusal
from tests.support.firm import Firm, fresh

SPEND = {"points": 3, "aloud": "on", "difficulty": 10}
AWKWARD = '<b>O\'Neil & "Sons"</b> {0} {{ x }} %s 👻'


def unguarded():
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
    triggers.remove()


def test_the_same_key_spends_once(firm):
    player = firm.browser(firm.players[0])
    for key in ("first", "first", "second"):
        assert (
            player.post(firm.url("roll", firm.ada), SPEND, headers={"Idempotency-Key": key}).status_code
            == 204
        )
    assert fresh(firm.ada).points == 14


def test_a_retry_succeeds_even_though_its_prompt_is_gone(firm):
    rolls.call_for_roll(firm.gm, [firm.ada], ("Cool",), 10)
    player, address = firm.browser(firm.players[0]), firm.url("answer", firm.prompt(firm.ada))
    statuses = [player.post(address, headers={"Idempotency-Key": key}).status_code for key in "aab"]
    assert statuses == [204, 204, 404]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"points": 21, "aloud": "on"}, "Ada has 20 Brownie Points, and that takes 21."),
        ({"points": 1}, "What makes it possible? Type a few words"),
        ({"points": "9" * 5000}, "Enter a whole number from 0 to 9999."),
        ({"points": "1.5"}, "Enter a whole number"),
        ({"difficulty": -1}, "Difficulty: Enter a whole number from 0 to 3000."),
        ({"reason": "x" * 121}, "at most 120 characters"),
        ({"reason": "nul\0"}, "Null characters"),
        ({"faces": "1 2"}, "needs 3 faces"),
        ({"pool": "Flying"}, "Select a valid choice"),
    ],
)
def test_bad_input_gets_a_plain_message_and_changes_nothing(firm, data, message):
    player, entries = firm.browser(firm.players[0]), Entry.objects.count()
    response = player.post(firm.url("roll", firm.ada), data)
    assert (response.status_code, Entry.objects.count()) == (422, entries)
    assert message in response.text


def test_without_javascript_a_refused_form_comes_back_as_typed(firm):
    player = firm.browser(firm.players[0], htmx=False)
    page = player.post(firm.url("roll", firm.ada), {"points": 99, "explanation": "My lucky socks"}).text
    assert "Ada has 20 Brownie Points" in page
    assert 'value="My lucky socks"' in page


def test_someone_elses_star_gets_a_plain_message(firm):
    response = firm.browser(firm.players[1]).post(firm.url("roll", firm.ada), SPEND)
    assert "someone else’s to play" in response.text
    assert fresh(firm.ada).points == 20


def test_another_campaigns_rows_are_out_of_reach(firm):
    rival = Firm("Rival")
    assert firm.browser().post(firm.url("roll", rival.ada), SPEND).status_code == 404
    assert firm.browser().post(rival.url("roll", rival.ada), SPEND).status_code == 404
    with pytest.raises(Refusal):
        advancement.award(firm.gm, rival.ada, 5, "A bribe")


def test_the_odds_follow_the_points_and_roll_nothing(firm):
    player, entries = firm.browser(firm.players[0]), Entry.objects.count()
    odds = player.post(firm.url("roll", firm.ada), {"preview": "part", "difficulty": 20, "points": 3}).text
    assert all(chance in odds for chance in ("49.6%", "5.1%", "33.8%", "11.6%"))
    assert Entry.objects.count() == entries


def test_awkward_names_stay_text(firm):
    star = firm.star(AWKWARD, firm.players[0], talents=[])
    firm.bust([star], name=AWKWARD, power=1)
    rolls.roll(firm.gm, star, Choice(points=1, explanation=AWKWARD), reason=AWKWARD)
    shoot = firm.url("shoot", firm.place(star), firm.place(firm.ghost))
    for member in (firm.gm, firm.players[0]):
        client = firm.browser(member, htmx=False)
        for address in (firm.url("play"), firm.url("cast"), firm.url("log"), firm.url("sheet", star), shoot):
            page = client.get(address).text
            assert "<b>O" not in page
            assert "&lt;b&gt;O&#x27;Neil &amp; &quot;Sons&quot;&lt;/b&gt; {0} {{ x }} %s 👻" in page


@pytest.mark.parametrize("model", [Entry, LedgerRow])
@pytest.mark.parametrize("statement", ["UPDATE {} SET created = created", "DELETE FROM {}"])
def test_the_database_refuses_to_rewrite_history(firm, model, statement):
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        connection.cursor().execute(statement.format(model._meta.db_table))


def test_the_database_refuses_a_negative_balance(firm):
    with pytest.raises(DatabaseError), transaction.atomic():
        Person.objects.filter(pk=firm.ada.pk).update(points=-1)


def test_verify_passes_an_honest_campaign(firm, capsys):
    firm.undo(advancement.award(firm.gm, firm.ada, 5, "Snacks"))
    call_command("verify")
    assert "All in order" in capsys.readouterr().out


def test_verify_names_a_balance_that_the_ledger_does_not_explain(firm):
    firm.tampered = Person.objects.filter(pk=firm.ada.pk).update(points=25)
    with pytest.raises(CommandError, match="Ada: the balance is 25, and the ledger adds up to 20"):
        call_command("verify")


def test_verify_names_missing_guards_and_a_ledger_that_the_log_does_not_explain(firm):
    unguarded()
    firm.tampered = Person.objects.filter(pk=firm.ada.pk).update(points=25)
    firm.ada.ledger.update(amount=25, balance=25)
    with pytest.raises(
        CommandError, match=r"(?s)guard \w+_no_update is missing.*moves \+20, and the ledger \+25"
    ):
        call_command("verify")


def test_verify_names_a_gap_in_the_log(firm):
    unguarded()
    firm.tampered = Entry.objects.filter(number=2).delete()
    with pytest.raises(CommandError, match="The log has 6 entries up to number 7"):
        call_command("verify")
