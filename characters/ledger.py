"""Every change to a balance passes through here."""

from collections import Counter
from uuid import UUID

from django.db.models import F, QuerySet, Sum

from campaigns.engine.game import Game
from campaigns.models import Adventure, Entry
from characters.models import Character, LedgerRow, Person
from rules.brownie_points import balance_after
from rules.refusal import Refusal


def as_star(character: Character) -> Person:
    if not (isinstance(character, Person) and character.is_star):
        raise Refusal("Only Stars have Brownie Points.")
    return character


def pay(game: Game, character: Character, amount: int, reason: str, explanation: str = "") -> None:
    """Gives the Star points, or takes them if `amount` is negative."""
    star = as_star(character)
    star.points = balance_after(star.name, star.points, amount)
    game.read("adventure_id")
    _write(game, LedgerRow(star_id=star.id, amount=amount, balance=star.points, reason=reason), explanation)


def spend(game: Game, character: Character, points: int, reason: str, explanation: str) -> None:
    if not explanation:
        raise Refusal("Say what makes it possible, or tick “Explained aloud”.")
    pay(game, character, -points, reason, explanation)


def _write(game: Game, row: LedgerRow, explanation: str) -> None:
    row.explanation = explanation[:500]
    row.entry_id, row.entry_number, row.position = game.entry.id, game.entry.number, len(game.appended)
    row.adventure_id, row.created = game.campaign.adventure_id, game.entry.created
    game.append(row)


def reverse_rows(game: Game, entry: Entry) -> None:
    for row in entry.ledger.reverse():
        opposite = LedgerRow(
            star_id=row.star_id,
            amount=-row.amount,
            balance=row.balance - row.amount,
            reason=LedgerRow.Reason.UNDO,
        )
        _write(game, opposite, row.get_reason_display())


def spent_in(adventure: Adventure, *, count_between: bool = False) -> Counter[UUID]:
    """What each Star spent on dice, failures and injuries, less what was undone."""
    rows = LedgerRow.objects.filter(
        campaign=adventure.campaign_id, reason__in=LedgerRow.SPENDING, entry__reversal=None
    )
    spent = _totals(rows.filter(adventure=adventure))
    if count_between:
        spent += _totals(rows.filter(adventure=None, entry_number__gt=F("star__repaid_through")))
    return spent


def _totals(rows: QuerySet[LedgerRow]) -> Counter[UUID]:
    totals = rows.order_by().values_list("star").annotate(Sum("amount"))
    return Counter({star: max(-total, 0) for star, total in totals})
