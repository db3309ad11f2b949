from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.log import history
from campaigns.members.seats import Seat, member_view
from campaigns.models import Reveal
from campaigns.web import pictures
from campaigns.web.pages import LivePage
from characters import panels, roster
from characters.commands import offers
from characters.models import Character, Gear, Item, LedgerRow, Person
from characters.models.effect import plays
from live.regions import Fragment, Regions
from toolkit.paging import Pages, paged

EXTRAS_A_PAGE = 24
RETIRED_A_PAGE = 50
ROWS_ON_THE_SHEET = 12
ROWS_CHARTED = 200
ROWS_A_PAGE = 100
CHART_WIDTH, CHART_HEIGHT = 300, 60


def _extras(seat: Seat) -> list[Person]:
    def work() -> list[Person]:
        return [each for each in reversed(roster.extras(seat.table)) if each.visible_to(seat)]

    return seat.table.until_changed(("extras", seat.is_ghostmaster), [Person, Reveal], work)


def _retirement(person: Person) -> list[bool]:
    return [person.retired]


class ExtraMet(TypedDict):
    name: str
    portrait: str


class CastPage(TypedDict):
    stars: list[panels.PersonShown]
    extras: list[panels.PersonShown | ExtraMet]
    pages: Pages
    retired: list[panels.CharacterLink]
    retired_pages: Pages


@member_view
def cast(request: HttpRequest, seat: Seat) -> HttpResponse:
    extras, pages = paged(_extras(seat), request.GET, EXTRAS_A_PAGE)
    gone = seat.table.every(Person).under(_retirement, True)
    known = [each for each in gone if each.is_star or seat.is_ghostmaster]
    retired, retired_pages = paged(known, request.GET, RETIRED_A_PAGE, "retired")
    context: CastPage = {
        "stars": [panels.person_shown(seat, each) for each in roster.stars(seat.table)],
        "extras": [
            panels.person_shown(seat, each)
            if seat.is_ghostmaster
            else ExtraMet(name=each.name, portrait=panels.portrait_of(seat, each))
            for each in extras
        ],
        "pages": pages,
        "retired": [{"id": each.id, "name": each.name} for each in retired],
        "retired_pages": retired_pages,
    }
    return render(request, "characters/cast.html", context)


def _with_a_sheet(seat: Seat, person: UUID) -> Person:
    found = seat.find(Person, person)
    if not (found.is_star or seat.is_ghostmaster):
        raise Http404
    return found


class LedgerLine(TypedDict):
    created: datetime
    reason: str
    explanation: str
    amount: int
    balance: int


def _ledger_rows(rows: Sequence[LedgerRow]) -> list[LedgerLine]:
    return [
        {
            "created": row.created,
            "reason": row.get_reason_display(),
            "explanation": row.explanation,
            "amount": row.amount,
            "balance": row.balance,
        }
        for row in rows
    ]


class BalanceChart(TypedDict):
    line: str
    highest: int
    lowest: int
    rows: int


def balance_chart(balances: Sequence[int]) -> BalanceChart:
    """A step line for an SVG of CHART_WIDTH by CHART_HEIGHT."""
    highest, step = max([*balances, 1]), CHART_WIDTH / max(len(balances), 1)
    heights = [CHART_HEIGHT * (1 - balance / highest) for balance in balances]
    line = " ".join(f"{n * step:.1f},{y:.1f} {(n + 1) * step:.1f},{y:.1f}" for n, y in enumerate(heights))
    return {"line": line, "highest": highest, "lowest": min(balances, default=0), "rows": len(balances)}


@dataclass(frozen=True)
class Allowed:
    """What this seat may do on a sheet."""

    edit: bool
    roll: bool
    spend: bool
    lessen: bool
    take: bool
    rule: bool
    retire_at_once: bool
    ask_to_retire: bool

    @classmethod
    def on(cls, seat: Seat, person: Person) -> "Allowed":
        mine, working = person.controlled_by(seat), not person.retired
        return cls(
            edit=mine,
            roll=plays(seat, person),
            spend=mine and person.is_star,
            lessen=mine and person.is_star and bool(offers.recent_failures(seat, person)),
            take=working and not mine and person.player_id not in seat.table.members,
            rule=seat.is_ghostmaster,
            retire_at_once=working and seat.is_ghostmaster,
            ask_to_retire=working and mine and not seat.is_ghostmaster,
        )


class SheetShown(TypedDict):
    person: panels.PersonShown
    kit: tuple[Item, ...]
    hard_to_replace: list[UUID]
    manner: str
    notes: str
    may: Allowed


class LedgerShown(TypedDict):
    id: UUID
    rows: list[LedgerLine]
    chart: BalanceChart


def _sheet_regions(seat: Seat, query: QueryDict, person: UUID) -> Regions:
    found = _with_a_sheet(seat, person)
    mine = found.controlled_by(seat)
    issued = [item.id for item in found.kit if item.kind in (Gear.Kind.STREAM, Gear.Kind.TRAP)]
    context: SheetShown = {
        "person": panels.person_shown(seat, found),
        "kit": found.kit,
        "hard_to_replace": [] if seat.is_ghostmaster else issued,
        "manner": found.manner if mine else "",
        "notes": found.notes if mine else "",
        "may": Allowed.on(seat, found),
    }

    def account() -> list[Fragment]:
        rows = found.ledger.reverse()
        chart = balance_chart(list(rows.values_list("balance", flat=True)[:ROWS_CHARTED])[::-1])
        shown: LedgerShown = {
            "id": found.id,
            "rows": _ledger_rows(list(rows[:ROWS_ON_THE_SHEET])),
            "chart": chart,
        }
        return [Fragment("ledger", "characters/ledger.html", shown)]

    return {
        "sheet": [Fragment("sheet", "characters/id_card.html", context)],
        "ledger": seat.table.once(("ledger", found.id), account) if found.is_star else [],
        "log": history.log_region(seat)[:3],
    }


sheet = LivePage(
    _sheet_regions,
    lambda seat, query, person: (
        "characters/sheet.html",
        panels.CharacterLink(id=person, name=_with_a_sheet(seat, person).name),
    ),
)


class LedgerPage(panels.CharacterLink):
    page: Page[LedgerRow]
    rows: list[LedgerLine]


@member_view
def ledger(request: HttpRequest, seat: Seat, person: UUID) -> HttpResponse:
    star = _with_a_sheet(seat, person)
    page = Paginator(star.ledger.reverse(), ROWS_A_PAGE).get_page(request.GET.get("page"))
    context: LedgerPage = {"id": star.id, "name": star.name, "page": page, "rows": _ledger_rows(list(page))}
    return render(request, "characters/ledger_page.html", context)


def portrait(request: HttpRequest, seat: Seat, character: UUID, picture: UUID) -> HttpResponse:
    found = seat.find(Character, character)
    if found.portrait_id != picture or not seat.knows(found.name_key):
        raise Http404
    return pictures.serve(seat, picture)
