"""The firehouse as it stands, and the page where it is improved."""

from dataclasses import dataclass
from typing import TypedDict
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from campaigns.log.wording import fold
from campaigns.members.seats import Seat, go, member_view
from characters import roster
from franchise import bills, business, cash_book, downtime, panels, shopping
from franchise.models import Franchise, FrontPage, Installed, Upgrade, Ware
from franchise.models.content import Figures
from ghosts.guide import shut_in
from ghosts.models import Ghost
from rules import franchise as rules
from rules import time, words
from rules.money import dollars
from toolkit.paging import Pages, paged

# As many as the drawing has room for.
CUTTINGS_A_PAGE = 12
INMATES_DRAWN, CRATES_DRAWN = 6, 3


@dataclass(frozen=True)
class Overview:
    cash: str
    in_debt: bool
    reputation: int
    repute: str
    trouble: panels.DebtShown | None
    last_job: UUID | None
    # For the drawing.
    parts: frozenset[str]
    upgrades: list[str]
    crates: range
    inmates: range
    crowded: bool

    lowest = rules.LOWEST_REPUTATION
    highest = rules.HIGHEST_REPUTATION


@dataclass(frozen=True)
class UpgradeShown:
    name: str
    price: str
    effect: str = ""
    description: str = ""
    # Addresses of forms, for those who may use them.
    get: str = ""
    change: str = ""
    remove: str = ""
    owned: bool = False


class PremisesPage(TypedDict):
    business: Overview | None
    proposals: list[panels.ProposalPanel]
    between_jobs: bool
    clock: int
    plans: list[panels.WeekPlan]
    upgrades: list[tuple[str, list[UpgradeShown]]]
    repairs: list[UpgradeShown]
    gear: list[UpgradeShown]
    bills: list[UpgradeShown]
    back_numbers: list[FrontPage]
    pages: Pages


def overview(seat: Seat) -> Overview | None:
    table = seat.table
    if not business.is_on(table):
        return None
    franchise, cash, installed = Franchise.of(table), cash_book.cash(table), table.all(Installed)
    inmates = len(shut_in(Seat(table), Ghost.Fate.CONTAINED))
    return Overview(
        dollars(cash),
        cash < 0,
        franchise.reputation,
        rules.repute(franchise.reputation),
        panels.trouble(seat),
        franchise.last_job_id,
        frozenset(each.perk.drawn_as for each in installed),
        [each.name for each in installed],
        range(min(sum(not each.perk.drawn_as for each in installed), CRATES_DRAWN)),
        range(min(inmates, INMATES_DRAWN)),
        inmates > business.cells(table),
    )


def _form_to_get(seat: Seat, ware: Ware) -> str:
    query = urlencode({"ware": ware.key})
    if seat.is_ghostmaster:
        return f"{seat.address('buy')}?{query}"
    mine = [star for star in roster.stars(seat.table) if star.controlled_by(seat)]
    return f"{seat.address('propose-purchase', mine[0].id)}?{query}" if mine else ""


def _form_to_change(seat: Seat, row: Figures) -> str:
    """A shared row is changed for this campaign by adding a copy."""
    shelf = row._meta.model_name
    if not seat.is_ghostmaster:
        return ""
    if row.campaign_id:
        return seat.address(f"edit-own-{shelf}", row.id)
    copy = {name: getattr(row, name) for name in row.columns() if name != "withdrawn"}
    return f"{seat.address(f'add-own-{shelf}')}?{urlencode(copy)}"


def _upgrades(seat: Seat) -> list[tuple[str, list[UpgradeShown]]]:
    installed = seat.table.all(Installed)
    owned = {fold(each.name) for each in installed}
    wanted = [each for each in Upgrade.in_force(seat.campaign) if fold(each.name) not in owned]
    shelves = {
        label: [
            UpgradeShown(
                each.name,
                dollars(each.dollars),
                each.perk.effect,
                each.description,
                _form_to_get(seat, shopping.upgrade_ware(each)),
            )
            for each in sorted(wanted, key=lambda each: each.dollars)
            if each.where == where
        ]
        for where, label in Upgrade.Where.choices
    }
    shelves["Ours"] = [
        UpgradeShown(
            each.name,
            "",
            each.perk.effect,
            each.perk.description,
            remove=seat.address("remove-upgrade", each.id) if seat.is_ghostmaster else "",
            owned=True,
        )
        for each in installed
    ]
    return [(str(label), listings) for label, listings in shelves.items() if listings]


def _wares(seat: Seat, wares: list[Ware], kind: str) -> list[UpgradeShown]:
    return [
        UpgradeShown(each.name, dollars(each.dollars), get=_form_to_get(seat, each))
        for each in wares
        if each.kind == kind
    ]


def _bills(seat: Seat) -> list[UpgradeShown]:
    now = seat.campaign.clock // time.DAY
    return [
        UpgradeShown(
            bill.name,
            dollars(amount),
            f"Every {time.span(bill.every_days * time.DAY).removeprefix('1 ')}, "
            f"next in {words.count(bill.every_days - now % bill.every_days, 'day')}",
            bill.remark,
            change=_form_to_change(seat, bill),
        )
        for bill, amount in bills.regular(seat.table)
    ]


@member_view
def page(request: HttpRequest, seat: Seat, /) -> HttpResponseBase:
    if not business.is_on(seat.table):
        return go(seat, "cash-book")
    wares = shopping.wares(seat.table)
    cuttings, pages = paged(
        FrontPage.objects.filter(campaign=seat.campaign).reverse(), request.GET, CUTTINGS_A_PAGE
    )
    context: PremisesPage = {
        "business": overview(seat),
        "proposals": panels.proposals(seat),
        "between_jobs": downtime.week_can_pass(seat.table),
        "clock": seat.campaign.clock,
        "plans": panels.plans(seat),
        "upgrades": _upgrades(seat),
        "repairs": _wares(seat, wares, "repair"),
        "gear": _wares(seat, wares, "gear"),
        "bills": _bills(seat),
        "back_numbers": cuttings,
        "pages": pages,
    }
    return render(request, "franchise/premises.html", context)
