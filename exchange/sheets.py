"""Ghost cards, the log and the ledgers, as rows for the writers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, tzinfo

from campaigns.log import history
from campaigns.log.wording import Throw
from campaigns.members.seats import Seat
from campaigns.models import Adventure, Campaign, Entry
from characters.models import LedgerRow, Person
from exchange import reading
from exchange.files import snapshot
from exchange.reading.terms import settings_of
from franchise import papers
from franchise.models import CashRow
from ghosts.models import Ability, GhostCard

Rows = Iterator[list[object]]
BATCH = 1_000
AS_THEY_ARE = (
    *("name", "brains", "cool", "power", "touch", "goal", "mannerisms", "history", "notes"),
    *("ghost_class", "materialized", "victim_form", "slaves", "looks_like", "weakness", "beyond_reason"),
)


def ghost_cards(campaign: Campaign) -> list[reading.GhostRecord]:
    return as_records(campaign, GhostCard.objects.filter(campaign=campaign).order_by("name", "created"))


def as_records(campaign: Campaign, cards: Iterable[GhostCard]) -> list[reading.GhostRecord]:
    custom = {
        row.name: reading.AbilityRecord(row.name, row.description, settings=settings_of(row.terms()))
        for row in sorted(Ability.offered_in(campaign), key=lambda row: row.campaign_id is not None)
        if row.campaign_id or row.name not in reading.ABILITIES
    }

    def abilities(card: GhostCard) -> Iterator[reading.AbilityRecord]:
        for name in card.abilities:
            yield replace(custom.get(name) or reading.AbilityRecord(name), score=card.soul_scores.get(name))

    return [
        reading.GhostRecord(
            **{name: getattr(card, name) for name in AS_THEY_ARE},
            abilities=tuple(abilities(card)),
            face=card.face_code,
        )
        for card in cards
    ]


def log_rows(seat: Seat, zone: tzinfo = UTC) -> Rows:
    """A row for each line. Entries are numbered as this reader sees them, so no gap betrays a secret."""
    secrecy = ["Secret"] if seat.is_ghostmaster else []
    yield ["Entry", f"Time ({zone})", "Who", "Kind", "Text", "Dice", "Total", "Outcome", "Undone", *secrecy]
    entries = Entry.objects.filter(campaign=seat.campaign, number__lte=seat.campaign.entries_logged)
    records = history.records(entries, newest_first=False, batch=BATCH)
    for number, entry in enumerate(history.seen(seat, records), 1):
        for line in entry.lines:
            said = [number, _time(entry.created, zone), entry.actor_name, line.kind, line.text]
            yield [*said, *_dice(line.throw), _yes(entry.undone), *(_yes(line.hidden) for _ in secrecy)]


def _dice(throw: Throw | None) -> list[object]:
    if throw is None:
        return ["", "", ""]
    faces = [str(face) for face in throw.roll.faces]
    if throw.roll.ghost:
        faces[0] = "G"
    outcome = throw.outcome.label(for_ghost=throw.by_ghost) if throw.outcome else ""
    # In brackets, since a spreadsheet takes “1 2 3” for a date.
    return [f"[{' '.join(faces)}]", throw.roll.total, outcome]


def ledger_rows(seat: Seat, zone: tzinfo = UTC) -> Rows:
    """Every Star's ledger is open to the whole table, as it is on their sheet."""
    yield ["Star", f"Time ({zone})", "Adventure", "Reason", "Explanation", "Points", "Balance"]
    with snapshot():
        people = Person.objects.filter(campaign=seat.campaign)
        stars = {each.id: each.name for each in people if each.is_star}
        adventures = Adventure.objects.filter(campaign=seat.campaign)
        titles = {each.id: each.title for each in adventures if each.visible_to(seat)}
        rows = LedgerRow.objects.filter(campaign=seat.campaign)
        for row in rows.order_by("star__name", "star_id", "entry_number", "position").iterator(BATCH):
            if row.star_id in stars:
                adventure = titles.get(row.adventure_id, "") if row.adventure_id else ""
                why = [adventure, row.get_reason_display(), row.explanation]
                yield [stars[row.star_id], _time(row.created, zone), *why, row.amount, row.balance]


def _time(moment: datetime, zone: tzinfo) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M:%S}"


def _yes(flag: bool) -> str:
    return "yes" if flag else ""


def cash_book_rows(seat: Seat, zone: tzinfo = UTC) -> Rows:
    yield [f"Time ({zone})", "Day", "Reason", "Explanation", "Dollars", "Balance"]
    rows = CashRow.objects.filter(campaign=seat.campaign, entry_number__lte=seat.campaign.entries_logged)
    for row in rows:
        when = [_time(row.created, zone), papers.day(row.clock)]
        yield [*when, row.get_reason_display(), row.explanation, row.amount, row.balance]
