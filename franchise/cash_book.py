"""Every dollar passes through here. The balance is the last row's, and may be below nothing."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Table
from campaigns.log.events import Kind, MoneyMoves
from campaigns.log.wording import Piece, in_full, word
from campaigns.models import Adventure, Campaign, Entry
from franchise.models import CashRow
from rules.franchise import check_sum
from rules.money import dollars
from rules.refusal import Refusal

Reason = CashRow.Reason


def _last_balance(campaign: Campaign) -> int:
    rows = CashRow.objects.filter(campaign=campaign, entry_number__lte=campaign.entries_logged)
    return rows.values_list("balance", flat=True).last() or 0


def cash(table: Table) -> int:
    return table.once("cash", lambda: _last_balance(table.campaign))


def written(game: Game) -> list[CashRow]:
    return [row for row in game.appended if isinstance(row, CashRow)]


def balance(game: Game) -> int:
    rows = written(game)
    return rows[-1].balance if rows else cash(game.table)


def _write(game: Game, amount: int, reason: str, explanation: str, job: UUID | None = None) -> None:
    game.append(
        CashRow(
            entry_id=game.entry.id,
            entry_number=game.entry.number,
            position=len(game.appended),
            created=game.entry.created,
            clock=game.campaign.clock,
            adventure_id=job,
            reason=reason,
            explanation=explanation[:500],
            amount=amount,
            balance=balance(game) + amount,
        )
    )


def enter(game: Game, amount: int, reason: str, *why: Piece, bill: UUID | None = None) -> None:
    """Money in, or out if `amount` is negative. The whole table reads `why`."""
    if amount:
        _write(game, amount, reason, in_full(word(*why)))
        moves = f"{dollars(abs(amount))} {'in' if amount > 0 else 'out'}: "
        game.say(Kind.MONEY, moves, *why, event=MoneyMoves(amount, bill))


@command("enter_in_cash_book")
def enter_by_hand(game: Game, amount: int, reason: str) -> None:
    check_sum(amount)
    if not (amount and reason):
        raise Refusal("Give an amount, and say what it is for.")
    enter(game, amount, Reason.GHOSTMASTER, reason)


def banked(job: Any) -> int:
    """What the cash book must hold for this job. It may be a migration's row, with no methods."""
    return job.fee - job.damages if job and job.state == Adventure.State.CLOSED and not job.gone else 0


def jobs_touched(game: Game) -> Iterator[tuple[Adventure, Any]]:
    """Each adventure in this command's hands, with the row as it was before, if there was one."""
    for row in list(game.rows.values()):
        if isinstance(row, Adventure):
            yield row, game.originals.get(row.id)


def bank_the_takings(game: Game, reason: str = Reason.JOB) -> None:
    """Closing a job, correcting its figures and undoing either all come to this, however old the entry."""
    for job, before in jobs_touched(game):
        if difference := banked(job) - banked(before):
            corrected = reason == Reason.JOB and before and before.state == job.state
            _write(game, difference, reason, _sums(job, corrected), job.id)


def _sums(job: Any, corrected: bool = False) -> str:
    if job.state != Adventure.State.CLOSED:
        return f"{job.title} is open again"
    sums = f"{dollars(job.fee)}, less {dollars(job.damages)} in damages"
    return f"Correction to {job.title}: now {sums}" if corrected else f"{job.title}: {sums}"


def reverse_rows(game: Game, entry: Entry) -> None:
    if any(isinstance(line.event, MoneyMoves) for line in entry.lines):
        for row in CashRow.objects.filter(entry=entry, adventure=None).reverse():
            _write(game, -row.amount, Reason.UNDO, row.explanation)
    bank_the_takings(game, Reason.UNDO)
