"""Above the log: the clock, the job, and taking the last thing back."""

from typing import TypedDict
from uuid import UUID

from adventures.nights import calendar
from campaigns.engine.undo import headline
from campaigns.log import history
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from live.regions import Fragment
from rules import time
from screens.phone import player


class JobLink(TypedDict):
    id: UUID
    title: str


class JobPane(TypedDict):
    now: str
    job: JobLink | None
    planned: list[JobLink]
    players: list[player.Player]
    in_play: bool


def work_order(seat: Seat, job: Adventure | None) -> Fragment:
    context: JobPane = {
        "now": time.moment(seat.campaign.clock),
        "job": {"id": job.id, "title": job.title} if job else None,
        "planned": [{"id": each.id, "title": each.title} for each in seat.table.all(Adventure) if not job],
        "players": player.players(seat),
        "in_play": calendar.is_in_play(seat.table),
    }
    return Fragment("job", "screens/dashboard/job.html", context)


class UndoButton(TypedDict, total=False):
    id: UUID
    what: str


def undo(seat: Seat) -> Fragment:
    last = history.last_undoable(seat.table)
    context: UndoButton = {"id": last.id, "what": headline(last.lines)} if last else {}
    return Fragment("undo", "screens/dashboard/undo.html", context)
