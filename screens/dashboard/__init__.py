"""The Ghostmaster's one screen for a whole game night."""

from django.http import QueryDict

from adventures.scenes import panels as scene_panels
from campaigns.log import history
from campaigns.members import presence
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from director.next_step import next_step
from encounters.fight import Fight
from encounters.models import Encounter
from journal import handouts
from live.regions import Fragment, Regions
from maps import layers
from screens.dashboard import bust, desk, queue, team


def shown_fight(seat: Seat, query: QueryDict) -> Fight | None:
    """The encounter asked for, or else the first that is running, or else the first that is paused."""
    encounters = bust.by_urgency(seat)
    asked = [each for each in encounters if str(each.id) == query.get("encounter")]
    begun = [each for each in encounters if each.state != Encounter.State.PREPARED]
    return next((Fight(seat.table, each) for each in asked or begun), None)


def regions(seat: Seat, query: QueryDict) -> Regions:
    fight = shown_fight(seat, query)
    connected = presence.connected(seat.campaign)
    job = next((each for each in seat.table.all(Adventure) if each.id == seat.campaign.adventure_id), None)
    return {
        "next": [
            Fragment("next", "screens/dashboard/next_step.html", {"step": next_step(seat, fight, connected)})
        ],
        **queue.regions(seat, fight, connected, query),
        "people": team.region(seat, fight, connected),
        **seat.table.from_rows(("bust", fight and fight.encounter.id), lambda: bust.regions(seat, fight)),
        **layers.regions(seat, [fight] if fight else []),
        **scene_panels.regions(seat, fight),
        "job": [desk.work_order(seat, job), *scene_panels.notes_region(seat, job, fight)],
        "handout": handouts.region(seat),
        "undo": [desk.undo(seat)],
        "log": history.log_region(seat),
    }
