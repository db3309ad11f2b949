"""Giving a bill back, which can be done once, and only while the bill stands."""

from collections.abc import Collection
from uuid import UUID

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import MoneyMoves
from campaigns.models import Campaign, Entry
from franchise import cash_book
from franchise.models import CashRow
from rules.money import dollars
from rules.refusal import Refusal

LET_OFF = "Let off: "
Reason = CashRow.Reason


def open_bills(campaign: Campaign, among: Collection[UUID]) -> list[CashRow]:
    bills = CashRow.objects.filter(campaign=campaign, id__in=among, reason=Reason.BILL, entry__reversal=None)
    return list(bills.exclude(id__in=_given_back(campaign)))


def open_bill(campaign: Campaign, bill: UUID) -> CashRow:
    for found in open_bills(campaign, [bill]):
        return found
    raise Refusal("That bill has already been let off, or undone.")


def _given_back(campaign: Campaign) -> set[UUID]:
    rows = CashRow.objects.filter(campaign=campaign, entry__reversal=None)
    found: set[UUID] = set()
    refunds = rows.filter(reason=Reason.GHOSTMASTER, explanation__startswith=LET_OFF)
    for explanation, number, lines in refunds.values_list("explanation", "entry_number", "entry__lines"):
        named = [each.event.bill for each in lines if isinstance(each.event, MoneyMoves) and each.event.bill]
        if not named:
            # One that was written in by hand is for the latest bill in those words.
            alike = rows.filter(reason=Reason.BILL, explanation=explanation.removeprefix(LET_OFF))
            earlier = alike.filter(entry_number__lt=number).exclude(id__in=found)
            named = list(earlier.reverse().values_list("id", flat=True)[:1])
        found.update(named)
    return found


@command("let_off")
def let_off(game: Game, bill: UUID, amount: int) -> None:
    billed = open_bill(game.campaign, bill)
    if not 0 < amount <= -billed.amount:
        raise Refusal(f"That bill came to {dollars(-billed.amount)}.")
    cash_book.enter(game, amount, Reason.GHOSTMASTER, LET_OFF + billed.explanation, bill=bill)


def check_none_was_let_off(game: Game, entry: Entry) -> None:
    """Undoing a bill gives it back too."""
    if any(isinstance(line.event, MoneyMoves) for line in entry.lines):
        for bill in CashRow.objects.filter(entry=entry, id__in=_given_back(game.campaign)):
            raise Refusal(f"Something later depends on it. Undo this first: “{LET_OFF}{bill.explanation}”")
