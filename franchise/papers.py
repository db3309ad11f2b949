"""The paperwork: the cash book, a job's invoice and its front page."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypedDict
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from adventures.case_files.views import Cover, case_files, cover
from campaigns.log.events import Broken
from campaigns.members.seats import Seat, member_view
from campaigns.models import Adventure
from characters import portraits
from faces.face import Sort
from franchise import business, cash_book, letting_off, newspaper
from franchise.models import CashRow, FrontPage
from rules import franchise as rules
from rules.brownie_points import Grade
from rules.money import dollars
from rules.time import DAY

ROWS_A_PAGE = 50
SERVICES: dict[str, tuple[str, str]] = {
    Grade.EXCELLENT: ("To removing the supernatural, with some style", "Paid, with thanks"),
    Grade.COMPLETED: ("To attending, investigating and sorting it out", "Paid"),
    Grade.BOTCHED: ("To attending", "Paid under protest"),
}


@dataclass(frozen=True)
class BookLine:
    day: str
    explanation: str
    reason: str
    amount: str
    paid_out: bool
    balance: str
    in_debt: bool
    job: UUID | None
    # Its row, if it is a bill that can still be let off.
    open_bill: UUID | None


@dataclass(frozen=True)
class InvoiceLine:
    what: str
    amount: str


class CashBookPage(TypedDict):
    page: "Page[CashRow]"
    lines: list[BookLine]
    cash: str
    business_is_on: bool


class InvoicePage(TypedDict):
    job: Cover
    city: str
    number: str
    lines: list[InvoiceLine]
    total: str
    we_owe: bool
    stamp: str
    in_the_paper: bool


class NewspaperPage(TypedDict):
    job: Cover
    city: str
    paper: FrontPage
    day: str
    picture: str
    repute: str


def day(clock: int | None) -> str:
    return "" if clock is None else str(clock // DAY + 1)


def _line(row: CashRow, closed: set[UUID], open_bills: list[CashRow]) -> BookLine:
    return BookLine(
        day(row.clock),
        row.explanation,
        row.get_reason_display(),
        dollars(row.amount),
        row.amount < 0,
        dollars(row.balance),
        row.balance < 0,
        row.adventure_id if row.adventure_id in closed else None,
        row.id if row in open_bills else None,
    )


@member_view
def book(request: HttpRequest, seat: Seat, /) -> HttpResponse:
    rows = CashRow.objects.filter(campaign=seat.campaign).reverse()
    page = Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
    closed = {job.id for job in case_files(seat) if job.state == Adventure.State.CLOSED}
    open_bills = (
        letting_off.open_bills(seat.campaign, [row.id for row in page]) if seat.is_ghostmaster else []
    )
    context: CashBookPage = {
        "page": page,
        "lines": [_line(row, closed, open_bills) for row in page],
        "cash": dollars(cash_book.cash(seat.table)),
        "business_is_on": business.is_on(seat.table),
    }
    return render(request, "franchise/cash_book.html", context)


def _closed(seat: Seat, adventure: UUID) -> Adventure:
    job = seat.find(Adventure, adventure)
    if job.state != Adventure.State.CLOSED:
        raise Http404
    return job


def _breakages(seat: Seat, job: Adventure) -> Iterator[InvoiceLine]:
    broken = [each for each in newspaper.public_events(seat.table, job) if isinstance(each, Broken)]
    yield from (InvoiceLine(f"Less: {each.what}", dollars(-each.dollars)) for each in broken)
    rest = job.damages - sum(each.dollars for each in broken)
    if rest > 0:
        yield InvoiceLine(f"Less: {'other ' * bool(broken)}things that were in the way", dollars(-rest))
    elif rest:
        yield InvoiceLine("Plus: what was like that when we got here", dollars(-rest))


@member_view
def invoice(request: HttpRequest, seat: Seat, /, adventure: UUID) -> HttpResponse:
    job = _closed(seat, adventure)
    service, stamp = SERVICES.get(job.grade, SERVICES[Grade.COMPLETED])
    opened = [each.id for each in reversed(case_files(seat)) if each.state != Adventure.State.PLANNED]
    context: InvoicePage = {
        "job": cover(job),
        "city": seat.campaign.city,
        "number": f"{opened.index(job.id) + 1:04}",
        "lines": [InvoiceLine(service, dollars(job.fee)), *_breakages(seat, job)],
        "total": dollars(abs(job.takings)),
        "we_owe": job.takings < 0,
        "stamp": stamp if job.takings > 0 else "Settled out of court" if job.takings else "No charge",
        "in_the_paper": FrontPage.objects.filter(adventure=job).exists(),
    }
    return render(request, "franchise/invoice.html", context)


@member_view
def front_page(request: HttpRequest, seat: Seat, /, adventure: UUID) -> HttpResponse:
    job = _closed(seat, adventure)
    page = FrontPage.objects.filter(adventure=job).first()
    if page is None:
        raise Http404
    context: NewspaperPage = {
        "job": cover(job),
        "city": seat.campaign.city,
        "paper": page,
        "day": day(page.clock),
        "picture": portraits.address(Sort.GHOST, page.face) if page.face else "",
        "repute": rules.repute(page.reputation),
    }
    return render(request, "franchise/front_page.html", context)
