"""Re-adds the ledgers, and checks them against the balances and the log."""

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from django.db.models import Count, Max

from campaigns.models import Campaign, Entry
from characters.models import LedgerRow, Person


def mismatches(campaign: Campaign) -> Iterator[str]:
    people = Person._base_manager.filter(campaign=campaign).in_bulk()
    balances: Counter[UUID] = Counter()
    paid: Counter[tuple[int, UUID]] = Counter()
    rows = LedgerRow.objects.filter(campaign=campaign).values_list(
        "star", "entry_number", "amount", "balance"
    )
    for star, number, amount, balance in rows.iterator():
        balances[star] += amount
        paid[number, star] += amount
        if balance != balances[star]:
            yield f"{people[star]}: entry {number} shows {balance}, but adds up to {balances[star]}."

    for person in people.values():
        if (balance := 0 if person.gone else person.points) != balances[person.id]:
            yield f"{person}: the balance is {balance}, and the ledger adds up to {balances[person.id]}."

    logged = _logged(campaign)
    for number, star in sorted(paid.keys() | logged.keys()):
        if (in_log := logged[number, star]) != (in_ledger := paid[number, star]):
            yield f"{people.get(star, star)}: entry {number} moves {in_log:+}, and the ledger {in_ledger:+}."

    log = Entry.objects.filter(campaign=campaign).aggregate(count=Count("id"), last=Max("number", default=0))
    if not log["count"] == log["last"] == campaign.entries_logged:
        yield f"The log has {log['count']} entries up to number {log['last']}, not {campaign.entries_logged}."


def _logged(campaign: Campaign) -> Counter[tuple[int, UUID]]:
    """The points that each entry says it moved. A Star whose making is undone has none."""
    moved: Counter[tuple[int, UUID]] = Counter()
    points: Counter[UUID] = Counter()
    entries = Entry.objects.filter(campaign=campaign).values_list("number", "changes")
    for number, changes in entries.iterator():
        for change in changes:
            if change.model == Person._meta.label_lower and {"points", "gone"} & change.after.keys():
                after = 0 if change.after.get("gone") else change.after.get("points", points[change.id])
                moved[number, change.id] = after - change.before.get("points", points[change.id])
                points[change.id] = after
    return moved
