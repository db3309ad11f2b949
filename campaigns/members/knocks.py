"""Coming back without a link: a player picks their name and knocks, and a Ghostmaster lets them in.

Cookies belong to an address, so everyone is signed out when it changes. The join link proves an
invitation, which is enough to learn who is at the table, but not to be one of them.
"""

import secrets
from typing import TypedDict
from uuid import UUID

from django.db import transaction

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Table
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.members import presence
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Knock, Member
from live import wakeups
from live.regions import Fragment
from rules.refusal import Refusal

MOST_WAITING = 20


class Caller(TypedDict):
    id: UUID
    name: str
    number: int
    is_ghostmaster: bool
    is_here_already: bool


def may_knock(table: Table) -> list[Member]:
    """Not the founder, whose seat a co-Ghostmaster could otherwise let themselves into."""
    members = [member for member in table.people if not member.is_founder]
    return sorted(members, key=lambda member: member.name.casefold())


@transaction.atomic
def knock(member: Member, instead_of: Knock | None = None) -> Knock:
    Campaign.objects.filter(id=member.campaign_id).revise()
    if instead_of:
        instead_of.delete()
    knocks = Knock.objects.filter(member__campaign=member.campaign_id)
    knocks.filter(id__in=[each.id for each in knocks if each.lapsed]).delete()
    if knocks.filter(state=Knock.State.WAITING).count() >= MOST_WAITING:
        raise Refusal("There is a queue at the door. Ask the Ghostmaster to answer it, then try again.")
    free = set(range(100, 1000)) - set(knocks.values_list("number", flat=True))
    wakeups.announce(str(member.campaign_id))
    return Knock.objects.create(member=member, number=secrets.choice(list(free)))


def _waiting(table: Table) -> list[Knock]:
    def knocks() -> list[Knock]:
        return list(Knock.objects.filter(member__campaign=table.campaign, state=Knock.State.WAITING))

    heard = table.through_play("knocks", knocks)
    return [each for each in heard if each.member_id in table.members and not each.lapsed]


def _answer(game: Game, knock: UUID, state: Knock.State) -> Member:
    found = next((each for each in _waiting(game.table) if each.id == knock), None)
    if found is None:
        raise Refusal("They are no longer at the door.")
    Knock.objects.filter(id=knock).update(state=state)
    return game.table.members[found.member_id]


@command("let_in", host=True, undoable=False, while_archived=True)
def let_in(game: Game, knock: UUID) -> None:
    member = _answer(game, knock, Knock.State.LET_IN)
    game.say(Kind.TABLE, f"{member.name} is let back in.", needs=GHOSTMASTER_ONLY)


@command("turn_away", host=True, undoable=False, while_archived=True)
def turn_away(game: Game, knock: UUID) -> None:
    member = _answer(game, knock, Knock.State.TURNED_AWAY)
    game.say(Kind.TABLE, f"Someone knocking as {member.name} is turned away.", needs=GHOSTMASTER_ONLY)


def region(seat: Seat) -> list[Fragment]:
    """Who is knocking, for any live page of a Ghostmaster's."""
    knocks = _waiting(seat.table) if seat.is_host else []
    connected = presence.connected(seat.campaign) if knocks else set()

    def fragment(knock: Knock) -> Fragment:
        member = seat.table.members[knock.member_id]
        caller = Caller(
            id=knock.id,
            name=member.name,
            number=knock.number,
            is_ghostmaster=member.is_ghostmaster,
            is_here_already=member.id in connected,
        )
        return Fragment(f"knock-{knock.id.hex}", "campaigns/knock.html", caller)

    return [fragment(each) for each in knocks]
