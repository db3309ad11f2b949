"""After a player's move the app makes its own, one entry each, until it is a player's turn again."""

from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from django.db import transaction

from adventures.scenes import whereabouts
from adventures.scenes.commands.splitting import regroup
from campaigns.engine.table import Table
from campaigns.members import the_app
from campaigns.members.seats import Seat
from campaigns.models import Entry
from director import autoplay
from director.bots import casting
from director.chair import agreement, desk, narrating, outings, trying
from director.chair.case import ARRIVED, Case
from director.next_step import busting, fight_in_hand, wrapping_up
from director.next_step.steps import Move, Situation, StateOfPlay, move
from rules.refusal import Refusal

# Far more than a whole bust takes.
MOST_MOVES = 600
# Where the big button's first move is the only sensible one.
ROUTINE: list[Situation] = [
    busting.it_has_yet_to_begin,
    wrapping_up.the_catch_is_a_secret,
    wrapping_up.the_traps_are_full,
    wrapping_up.a_ghost_went_unnamed,
]


def answer(table: Table, entry: Entry) -> None:
    """An undo is left alone, or the app would make the same move again."""
    app = table.app_member
    if app is None and entry.undoable and casting.wants_the_app(table):
        app = the_app.seat_for(table.campaign.id)
    if app and entry.actor_id != app.id and not entry.undoes_id:
        play_on(table.campaign.id)


def resume(campaign: UUID) -> None:
    """As a page connects, in case the server stopped between two of the app's moves."""
    if (table := Table.current(campaign)) and table.app_is_in_the_chair:
        play_on(campaign)


def play_on(campaign: UUID) -> int:
    """Gives the number of moves made."""
    return next((made for made in range(MOST_MOVES) if not _make_a_move(campaign)), MOST_MOVES)


@transaction.atomic
def _make_a_move(campaign: UUID) -> bool:
    table = Table.current(campaign, lock=True)
    if table is None or table.campaign.archived or (app := table.app_member) is None:
        return False
    seat, fight = Seat(table, app), fight_in_hand(table)
    if table.app_is_in_the_chair:
        candidates = moves(StateOfPlay(seat, fight, agreement.playing(table)))
    else:
        candidates = iter(autoplay.for_the_ghostmaster(StateOfPlay(seat, fight)))
    for candidate in candidates:
        with suppress(Refusal):
            candidate.play(app)
            return True
    return False


def moves(now: StateOfPlay) -> Iterator[Move]:
    """Best first."""
    case = Case.under_way(now.table)
    if case and not case.outing:
        yield move("Take up the job", outings.take_up_the_job)
    if case and not now.fight:
        yield from _narration(case)
    yield from desk.moves(now)
    yield from autoplay.moves(now)
    if trying.is_busy(now.table):
        return
    for situation in ROUTINE:
        if step := situation(now):
            yield step.moves[0]
    if case and narrating.has_earned_the_goal(case):
        yield move("It adds up", narrating.add_up_the_clues)
    if option := agreement.agreed(now.table):
        yield move(option.label, agreement.carry_out, option.key)
        yield move("Say that it cannot be done", agreement.turn_down, option.label)


def _narration(case: Case) -> Iterator[Move]:
    if (visit := case.here) is None:
        return
    if whereabouts.is_split(case.state):
        yield move("Regroup", regroup, visit.scene)
    if not visit.has_beat(ARRIVED):
        yield move("Set the scene", narrating.set_the_scene, visit.scene)
    for part in visit.reading.parts:
        if not visit.is_told(part) and narrating.outcome_of(visit, part) is not None:
            yield move("Tell them", narrating.tell_what_came_of_it, visit.scene, part.key)
