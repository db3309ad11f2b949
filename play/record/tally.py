"""Counts of every roll in a campaign. The log only grows, so each process reads each entry once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign, Entry
from campaigns.seats import Seat
from campaigns.wording import Line, Throw
from play.record.reading import of_kinds

CAMPAIGNS_KEPT = 64
PLAIN, GHOST_DIE, ROLLS = "plain", "ghost", "rolls"

# Something countable: whose roll or which sort of die, what came of it, and whether the dice were real.
Fact = tuple[UUID | str, str | int, bool]
# Rolls are counted apart by adventure and by the keys that a viewer needs, so a later reveal spoils nothing.
Pile = tuple[UUID | None, tuple[str, ...]]
Logged = Iterable[tuple[UUID | None, tuple[Line, ...]]]


@dataclass(frozen=True)
class Tally:
    entries: int = 0
    last: UUID | None = None
    piles: dict[Pile, Counter[Fact]] = field(default_factory=dict)


def counts(seat: Seat, adventure: UUID | None = None) -> Counter[Fact]:
    """What the rolls that this seat may see add up to, without those that were undone."""
    total: Counter[Fact] = Counter()
    for (job, needs), pile in seat.table.once("tally", lambda: _caught_up(seat.campaign)).piles.items():
        if adventure in (None, job) and all(map(seat.knows, needs)):
            total.update(pile)
    return +total


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _shelf(campaign: UUID) -> list[Tally]:
    return [Tally()]


def _caught_up(campaign: Campaign) -> Tally:
    shelf, log = _shelf(campaign.id), Entry.objects.filter(campaign=campaign).order_by()
    old, now = shelf[0], campaign.entries_logged
    # A restored backup can turn the log back.
    if old.entries > now or _id_at(log, old.entries) != old.last:
        old = Tally()
    news = log.filter(number__gt=old.entries, number__lte=now)
    added = _piled(news.filter(of_kinds(["roll", "judgement"])).values_list("adventure", "lines").iterator())
    undone = _piled(news.exclude(undoes=None).values_list("undoes__adventure", "undoes__lines"))
    piles = dict(old.piles)
    for pile in added.keys() | undone.keys():
        piles[pile] = piles.get(pile, Counter()).copy()
        piles[pile].update(added.get(pile, ()))
        piles[pile].subtract(undone.get(pile, ()))
    shelf[0] = tally = Tally(now, _id_at(log, now), piles)
    return tally


def _id_at(log: QuerySet[Entry], number: int) -> UUID | None:
    return log.filter(number=number).values_list("id", flat=True).first()


def _piled(entries: Logged) -> dict[Pile, Counter[Fact]]:
    piles: dict[Pile, Counter[Fact]] = defaultdict(Counter)
    for adventure, lines in entries:
        for line in lines:
            if line.throw:
                piles[adventure, line.needs].update(_facts(line.kind, line.throw))
    return piles


def _facts(kind: str, throw: Throw) -> Iterator[Fact]:
    if throw.outcome:
        yield (throw.roller, throw.outcome, False)
    if kind != "judgement":  # Which only gives an outcome to dice that are already counted.
        yield (throw.roller, ROLLS, False)
        yield from ((PLAIN, face, throw.typed) for face in throw.roll.plain_faces)
        if not throw.roll.all_plain:
            yield (GHOST_DIE, throw.roll.faces[0], throw.typed)
