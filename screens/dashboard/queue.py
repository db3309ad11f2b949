"""What is waiting for the Ghostmaster: knocks, rolls, offers, turns and things to judge."""

from collections.abc import Collection
from uuid import UUID

from django.http import QueryDict

from campaigns.members import knocks
from campaigns.members.seats import Seat
from characters import panels, prompts, roster
from characters.models import Character, Decision
from characters.models.effect import is_commandeered
from encounters import panels as fight_panels
from encounters.fight import Fight
from encounters.teamwork import panels as teamwork_panels
from franchise import panels as franchise_panels
from live.regions import Fragment, Regions


def regions(seat: Seat, fight: Fight | None, connected: Collection[UUID], query: QueryDict) -> Regions:
    """Rolls and offers come before the turns. Judgements can wait, as can another encounter's rolls."""
    demands = panels.demands(seat)
    ours = (None, fight.encounter.id if fight else None)
    elsewhere = {each.id for each in prompts.waiting(seat.table) if each.encounter not in ours}
    theirs = [each for each in demands if each.context["id"] in elsewhere]
    judgements = [*theirs, *_decisions(seat, query)]
    return {
        "door": knocks.region(seat),
        "demands": [each for each in demands if each not in theirs],
        "turns": _turns(seat, fight, connected) if fight else [],
        "judgements": [*teamwork_panels.offer(seat, fight), *judgements, *franchise_panels.region(seat)],
    }


def _decisions(seat: Seat, query: QueryDict) -> list[Fragment]:
    """A gadget takes hours, so it waits out of sight until the fighting is over."""
    later = [Decision.Kind.GADGET] if Fight.running(seat.table) else []
    return [each for each in panels.decisions(seat, query) if each.context.get("kind") not in later]


def _turns(seat: Seat, fight: Fight, connected: Collection[UUID]) -> list[Fragment]:
    """Stars get one folded line each, but for the first whose player is not here to choose.

    So do ghosts, whose abilities are on the big button.
    """
    players = {
        star.id: None if is_commandeered(seat.table, star) else star.player_id
        for star in roster.stars(seat.table)
    }
    turns = fight_panels.turns(seat, fight)
    stars = [each for each in turns if each.context["character"] in players]
    absent = [each for each in stars if players[each.context["character"]] not in connected]
    folded = [each for each in stars if each not in absent[:1]]
    folded += [each for each in turns if each.context["kind"] == Character.Kind.GHOST]
    return [*(each for each in turns if each not in folded), *map(_folded, folded)]


def _folded(turn: Fragment) -> Fragment:
    return Fragment(turn.id, "screens/dashboard/folded_turn.html", {**turn.context, "card": turn.template})
