from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypedDict
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from adventures.case_files.views import case_files
from campaigns.members.seats import Seat, member_view
from campaigns.web.forms import CommandForm, RowField
from characters.models import Character, LedgerRow, Person
from characters.views import BalanceChart, balance_chart
from rules.dice import Outcome
from screens.statistics import charts, tally
from toolkit.subprocesses import heavy

DICE = [
    ("Plain dice", tally.PLAIN, "6", False),
    ("The Ghost Die", tally.GHOST_DIE, "Ghost", False),
    ("Real plain dice", tally.PLAIN, "6", True),
    ("The real Ghost Die", tally.GHOST_DIE, "Ghost", True),
]


class ScopeForm(CommandForm):
    adventure = RowField(label="Count", required=False)

    def prepare(self) -> None:
        played = (each for each in case_files(self.seat) if each.state != each.State.PLANNED)
        self.among("adventure", played, blank="The whole campaign")


class StatisticsPage(TypedDict):
    form: ScopeForm
    kinds: list[tuple[str, str]]
    outcomes: list["Outcomes"]
    points: list["Account"]
    dice: list["DieChart"]


@heavy
@member_view
def statistics(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = ScopeForm(request.GET, seat=seat, subjects={})
    job = getattr(form.entered("adventure"), "id", None)
    stars = list(Person.objects.filter(campaign=seat.campaign, kind=Character.Kind.STAR).order_by("created"))
    counts = tally.counts(seat, job)
    context: StatisticsPage = {
        "form": form,
        "kinds": [(outcome.value, outcome.label()) for outcome in Outcome],
        "outcomes": [_outcomes(star, counts) for star in stars if counts[star.id, tally.ROLLS, False]],
        "points": seat.table.once(("points", job), lambda: list(_points(seat, stars, job))),
        "dice": list(_dice(counts)),
    }
    return render(request, "screens/statistics/statistics.html", context)


class Outcomes(TypedDict):
    name: str
    rolls: int
    judged: int
    success: float
    segments: list[charts.Segment]


def _outcomes(star: Person, counts: Counter[tally.Fact]) -> Outcomes:
    each = [counts[star.id, outcome, False] for outcome in Outcome]
    won = sum(count for outcome, count in zip(Outcome, each, strict=True) if outcome.succeeded)
    return {
        "name": star.name,
        "rolls": counts[star.id, tally.ROLLS, False],
        "judged": sum(each),
        "success": won / (sum(each) or 1),
        "segments": charts.outcome_bar(each),
    }


class DieChart(charts.FaceChart):
    title: str


def _dice(counts: Counter[tally.Fact]) -> Iterator[DieChart]:
    for title, die, last_face, typed in DICE:
        if any(faces := [counts[die, face, typed] for face in range(1, 7)]):
            yield {"title": title, **charts.face_bars(faces, last_face)}


class Account(TypedDict):
    name: str
    chart: BalanceChart
    first: int
    last: int
    lowest: int
    highest: int
    gained: int
    paid: int


def _points(seat: Seat, stars: Sequence[Person], job: UUID | None) -> Iterator[Account]:
    rows = LedgerRow.objects.filter(campaign=seat.campaign, entry__reversal=None)
    rows = rows.exclude(reason=LedgerRow.Reason.UNDO)
    changes: dict[UUID, list[tuple[int, int]]] = defaultdict(list)
    for star_id, amount, balance in (rows.filter(adventure=job) if job else rows).values_list(
        "star", "amount", "balance"
    ):
        changes[star_id].append((amount, balance))
    for star in (star for star in stars if star.id in changes):
        amounts, balances = (list(column) for column in zip(*changes[star.id], strict=True))
        if job:
            balances.insert(0, balances[0] - amounts[0])
        else:
            del amounts[0]  # The opening balance.
        if not amounts:
            continue
        yield {
            "name": star.name,
            "chart": balance_chart(charts.thinned(balances)),
            "first": balances[0],
            "last": balances[-1],
            "lowest": min(balances),
            "highest": max(balances),
            "gained": sum(amount for amount in amounts if amount > 0),
            "paid": -sum(amount for amount in amounts if amount < 0),
        }
