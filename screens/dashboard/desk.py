"""Above the log: the clock, the job, and taking the last thing back."""

from campaigns.engine.undo import headline
from campaigns.log import history
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from live.regions import Fragment
from rules import time
from screens.phone import player


def work_order(seat: Seat, job: Adventure | None) -> Fragment:
    context = {
        "now": time.moment(seat.campaign.clock),
        "job": {"id": job.id, "title": job.title} if job else None,
        "planned": [{"id": each.id, "title": each.title} for each in seat.table.all(Adventure) if not job],
        "players": player.players(seat),
    }
    return Fragment("job", "screens/dashboard/job.html", context)


def undo(seat: Seat) -> Fragment:
    last = history.last_undoable(seat.table)
    context = {"id": last.id, "what": headline(last.lines)} if last else {}
    return Fragment("undo", "screens/dashboard/undo.html", context)
