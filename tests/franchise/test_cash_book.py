import io
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction

from adventures.case_files.commands import close_adventure, edit_adventure
from adventures.damages import charge_damages
from campaigns.engine import triggers
from campaigns.engine.undo import undo
from campaigns.models import Adventure, Entry
from characters.clock import advance_clock
from exchange.archive.unpacking import Archive
from franchise import audit, cash_book
from franchise.models import CashRow, Franchise, FrontPage
from rules.brownie_points import Grade
from rules.refusal import Refusal
from rules.time import WEEK
from tests.support.franchise import begin, cash, do_a_job, fund

RELEASED = Path(__file__).parents[1] / "releases/kept/c5cd816/archive.zip"


def book(firm):
    return list(CashRow.objects.filter(campaign=firm.id).values_list("amount", "balance"))


def arrive(data):
    archive = Archive(io.BytesIO(data), "archive.zip")
    list(archive.unpack(None))
    return archive.founder


def test_with_the_switch_off_there_is_a_cash_book_and_nothing_else(firm):
    do_a_job(firm, fee=1000, damages=250)
    advance_clock(firm.gm, 9 * WEEK)
    assert book(firm) == [(750, 750)]
    assert not Franchise.objects.exists()
    assert not FrontPage.objects.exists()
    for member in (firm.gm, firm.players[0]):
        assert firm.url("business") not in firm.browser(member).get(firm.url("play")).text
    assert "cutaway" not in firm.browser().get(firm.url("home")).text


def test_correcting_a_closed_job_and_undoing_each_step_adds_rows_and_takes_none_away(firm):
    job = do_a_job(firm, fee=1000)
    edit_adventure(firm.gm, job, {"fee": (1000, 400)})
    firm.undo()
    firm.undo()
    assert book(firm) == [(1000, 1000), (-600, 400), (600, 1000), (-1000, 0)]


def test_an_entry_is_undone_by_an_opposite_row_whatever_came_after(firm):
    first = fund(firm, 500)
    fund(firm, -200)
    firm.undo(first)
    assert book(firm) == [(500, 500), (-200, 300), (-500, -200)]


@pytest.mark.parametrize("rewrite", [lambda rows: rows.update(amount=9), lambda rows: rows.delete()])
def test_the_database_refuses_to_rewrite_it(firm, rewrite):
    fund(firm, 500)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        rewrite(CashRow.objects.all())


@pytest.mark.parametrize(
    ("reason", "forged", "complaint"),
    [
        ("ghostmaster", {"balance": 9}, "shows 9"),
        ("ghostmaster", {"amount": 600, "balance": 700}, "moves \\+500 dollars, and the cash book \\+600"),
        ("job", {"adventure": None}, "the takings are 100, and the cash book has 0"),
    ],
)
def test_verify_finds_a_cooked_book(firm, reason, forged, complaint):
    do_a_job(firm, fee=100)
    fund(firm, 500)
    firm.tampered = True
    triggers.remove()
    CashRow.objects.filter(reason=reason).update(**forged)
    with pytest.raises(CommandError, match=complaint):
        call_command("verify")


def test_an_archive_carries_the_book_and_is_refused_if_it_does_not_add_up(firm):
    fund(firm, 4321)
    data = b"".join(firm.browser().get(firm.url("export-archive")).streaming_content)
    assert CashRow.objects.get(campaign=arrive(data).campaign).balance == 4321

    cooked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as honest, zipfile.ZipFile(cooked, "w") as forged:
        for name in honest.namelist():
            forged.writestr(
                name,
                honest.read(name).replace(b":4321", b":9321") if "cashrow" in name else honest.read(name),
            )
    with pytest.raises(Refusal, match="do not add up"):
        arrive(cooked.getvalue())


def test_a_released_campaign_opens_with_its_takings_and_an_old_closing_can_be_taken_back(db):
    gm = arrive(RELEASED.read_bytes())
    jobs = Adventure.objects.filter(campaign=gm.campaign, state="closed").order_by("opened")
    takings = [job.takings for job in jobs]
    rows = CashRow.objects.filter(campaign=gm.campaign)
    assert [(row.entry, row.amount) for row in rows] == [(None, each) for each in takings]

    closing = Entry.objects.filter(campaign=gm.campaign, kind="close_adventure").last()
    since = Entry.objects.filter(
        campaign=gm.campaign, number__gte=closing.number, undoable=True, reversal=None
    )
    for entry in list(since.reverse()):
        undo(gm, entry.id)
    assert rows.last().balance == sum(takings[:-1]) != sum(takings)
    gm.campaign.refresh_from_db()
    assert list(audit.mismatches(gm.campaign)) == []


@pytest.mark.parametrize("typed", ["10000001", "9" * 5000, "1e9", "-5", "0", "12.50", "lots"])
def test_absurd_amounts_are_refused_plainly(firm, typed):
    response = firm.browser().post(
        firm.url("enter-in-cash-book"), {"way": "in", "amount": typed, "reason": "x"}
    )
    assert "Enter whole dollars, from $1 to $10,000,000." in response.text
    with pytest.raises(Refusal, match="at most"):
        cash_book.enter_by_hand(firm.gm, -(10**12), "Oops")
    assert book(firm) == []


def test_the_csv_keeps_text_as_text_and_numbers_as_numbers(firm):
    firm.browser().post(firm.url("enter-in-cash-book"), {"way": "out", "amount": "$1,200", "reason": "=1+1"})
    csv = b"".join(firm.browser(firm.players[0]).get(firm.url("export-cash-book")).streaming_content).decode()
    assert csv.splitlines()[1].endswith(",1,From the Ghostmaster,'=1+1,-1200,-1200")
    assert cash(firm) == -1200


def test_the_invoice_lists_each_breakage_that_stands_and_adds_up(firm):
    job = begin(firm, fee=1000, client="Mrs Pell")
    charge_damages(firm.gm, job, 300, "a chandelier")
    charge_damages(firm.gm, job, 50, "a mistake")
    firm.undo()
    player = firm.browser(firm.players[0])
    assert player.get(firm.url("invoice", job)).status_code == 404
    close_adventure(firm.gm, job, Grade.COMPLETED, {}, damages=420)
    invoice = player.get(firm.url("invoice", job)).text
    assert all(each in invoice for each in ("Mrs Pell", "$1,000", "a chandelier", "−$300", "−$120", "$580"))
    assert "a mistake" not in invoice
