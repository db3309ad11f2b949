"""What the live pages show of the business. With the switch off, nothing is shown or looked up."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.members.seats import Seat
from characters import roster
from characters.models import Person
from franchise import bills, business, cash_book, downtime
from franchise.models import Franchise, Proposal
from ghosts.models import Grid
from live.regions import Fragment
from rules.money import dollars


@dataclass(frozen=True)
class ProposalPanel:
    id: UUID
    star: str
    what: str
    price: str
    effect: str
    pitch: str
    # Only the Ghostmaster is told the rest, since only the Ghostmaster decides.
    decides: bool
    cash: str
    affordable: bool


@dataclass(frozen=True)
class WeekPlan:
    star: UUID
    name: str
    activity: str


@dataclass(frozen=True)
class DebtShown:
    title: str
    text: str
    power_unpaid: bool
    may_fail_grid: bool


@dataclass(frozen=True)
class WeekPanel:
    plans: list[WeekPlan]
    last_job: UUID | None
    trouble: DebtShown | None


def proposals(seat: Seat) -> list[ProposalPanel]:
    waiting = [each for each in seat.table.all(Proposal) if each.controlled_by(seat)]
    cash = cash_book.cash(seat.table) if waiting and seat.is_ghostmaster else 0
    return [
        ProposalPanel(
            each.id,
            seat.table.get(Person, each.star_id).name,
            each.ware.name,
            dollars(each.ware.dollars),
            each.ware.perk.effect if each.ware.perk else "",
            each.pitch,
            seat.is_ghostmaster,
            dollars(cash),
            each.ware.dollars <= max(cash, 0),
        )
        for each in waiting
    ]


def plans(seat: Seat) -> list[WeekPlan]:
    mine = [star for star in roster.stars(seat.table) if star.controlled_by(seat)]
    return [WeekPlan(star.id, star.name, str(downtime.pastime_of(seat.table, star) or "")) for star in mine]


def trouble(seat: Seat) -> DebtShown | None:
    franchise = Franchise.of(seat.table)
    notice, unpaid = franchise.notice, franchise.power_unpaid
    if not (notice or unpaid) or cash_book.cash(seat.table) >= 0:
        return None
    may_fail = unpaid and seat.is_ghostmaster and Grid.of(seat.table).running
    return DebtShown(
        bills.arrival(notice) if notice else "In debt", notice.text if notice else "", unpaid, may_fail
    )


def region(seat: Seat) -> list[Fragment]:
    """For the Ghostmaster's desk and a player's phone alike."""
    if not business.is_on(seat.table):
        return []
    found = [
        Fragment(f"proposal-{each.id.hex}", "franchise/proposal.html", {"id": each.id, "proposal": each})
        for each in proposals(seat)
    ]
    if downtime.week_can_pass(seat.table):
        franchise = Franchise.of(seat.table)
        if franchise.campaign_id and (theirs := plans(seat)):
            week = WeekPanel(theirs, franchise.last_job_id if franchise.week_owed else None, trouble(seat))
            template = "franchise/" + ("desk.html" if seat.is_ghostmaster else "week.html")
            found.append(Fragment("week", template, {"id": None, "week": week}))
    return found
