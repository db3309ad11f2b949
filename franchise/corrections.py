"""A closed job's figures are put right. The firm ends where the right figures would have left it."""

from collections.abc import Iterator

from django.db.models import Q, Sum

from campaigns.engine import undo
from campaigns.engine.game import Game
from campaigns.log.events import FrontPagePrinted, ReputationMoves
from campaigns.models import Adventure, Entry
from franchise import cash_book, newspaper, reputation
from franchise.models import CashRow, Franchise, FrontPage, Installed, Upgrade
from rules import franchise as rules
from rules.brownie_points import Grade

_JOB, _FRANCHISE = Adventure._meta.label_lower, Franchise._meta.label_lower


def correct(game: Game, job: Adventure) -> None:
    """A job with no front page closed while the business was off, and brought in only its takings."""
    pages = {page.adventure_id: page for page in FrontPage.objects.filter(campaign=game.campaign)}
    if job.id not in pages:
        return
    franchise = Franchise.of(game)
    upgrades = list(Installed._base_manager.filter(campaign=game.campaign))
    was, standing = franchise.reputation, 0
    for entry in _bearing_on(game, franchise):
        for by in _rulings_in(entry):
            standing = rules.bounded(standing + by)
        for printed in (line.event for line in entry.lines if isinstance(line.event, FrontPagePrinted)):
            closed = game.rows.get(printed.adventure) or game.table.get(Adventure, printed.adventure)
            bonus = _benefit_then(entry, upgrades, Upgrade.Does.REPUTATION)
            earned = rules.reputation_for(Grade(closed.grade), closed.fee, closed.damages, bonus)
            [page] = game.take([pages[closed.id]])
            page.reputation = rules.bounded(standing + earned)
            standing, page.moved = page.reputation, page.reputation - standing
            if closed is job:
                _make_good(game, job, _benefit_then(entry, upgrades, Upgrade.Does.DAMAGES))
                newspaper.reprint(game.table, job, page)
    if standing != was:
        reputation.move(game, standing - was, f"correction to {job.title}")


def _bearing_on(game: Game, franchise: Franchise) -> Iterator[Entry]:
    """Reputation stops at a top and a bottom, so it is added up again from the start."""
    named = Q(things_changed__contains=franchise.id.hex) | Q(things_read__contains=franchise.id.hex)
    return undo.standing(game.campaign).filter(named).order_by("number").iterator()


def _rulings_in(entry: Entry) -> list[int]:
    """What moved the reputation, other than a job. Older entries tell only how far it went."""
    if told := [line.event.by for line in entry.lines if isinstance(line.event, ReputationMoves)]:
        return told
    if any(change.model == _JOB for change in entry.changes):
        return []
    moved = [each for each in entry.changes if each.model == _FRANCHISE and "reputation" in each.after]
    return [each.after["reputation"] - each.before.get("reputation", 0) for each in moved]


def _benefit_then(closing: Entry, upgrades: list[Installed], does: str) -> int:
    """The closing read the upgrades that the firm had that day."""
    had = (each for each in upgrades if each.id.hex in closing.things_read)
    return sum(each.perk.amount for each in had if each.perk.does == does)


def _make_good(game: Game, job: Adventure, percent: int) -> None:
    earlier = undo.standing(game.campaign).filter(things_changed__contains=job.id.hex)
    rows = CashRow.objects.filter(entry__in=earlier, reason=CashRow.Reason.OTHER)
    owed = rules.share(job.damages, percent) - rows.aggregate(paid=Sum("amount", default=0))["paid"]
    cash_book.enter(game, owed, CashRow.Reason.OTHER, f"Correction to the damage made good at {job.title}")
