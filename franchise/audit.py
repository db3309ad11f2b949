"""Re-adds the cash book, and checks it against the case files and the log."""

from collections import Counter
from collections.abc import Collection, Iterator
from uuid import UUID

from campaigns.log.events import Kind, MoneyMoves
from campaigns.models import Adventure, Campaign, Entry
from franchise.cash_book import banked
from franchise.models import CashRow
from rules.refusal import Refusal


def mismatches(campaign: Campaign) -> Iterator[str]:
    total = 0
    by_job: Counter[UUID] = Counter()
    by_entry: Counter[int] = Counter()
    for row in CashRow.objects.filter(campaign=campaign).iterator():
        total += row.amount
        if row.balance != total:
            yield f"The cash book shows {row.balance} at entry {row.entry_number}, but adds up to {total}."
        if row.adventure_id:
            by_job[row.adventure_id] += row.amount
        else:
            by_entry[row.entry_number] += row.amount

    for job in Adventure._base_manager.filter(campaign=campaign).defer("notes", "briefing", "recap"):
        if banked(job) != by_job[job.id]:
            yield f"{job}: the takings are {banked(job)}, and the cash book has {by_job[job.id]}."

    logged = _logged(campaign)
    for number in sorted(by_entry.keys() | logged.keys()):
        if logged[number] != by_entry[number]:
            yield f"Entry {number} moves {logged[number]:+} dollars, and the cash book {by_entry[number]:+}."


def _logged(campaign: Campaign) -> Counter[int]:
    """What each entry says that it moved. A reversal moves the opposite."""
    moved: Counter[int] = Counter()
    entries = Entry.objects.filter(campaign=campaign, words__contains=f"#{Kind.MONEY}")
    for number, undone_in, lines in entries.values_list("number", "reversal__number", "lines").iterator():
        amount = sum(line.event.amount for line in lines if isinstance(line.event, MoneyMoves))
        moved[number] += amount
        if undone_in:
            moved[undone_in] -= amount
    return moved


def check_an_archive(campaign: UUID, tables: Collection[str]) -> None:
    if mismatch := next(mismatches(Campaign.objects.get(pk=campaign)), None):
        raise Refusal(f"Its records do not add up. {mismatch}")
