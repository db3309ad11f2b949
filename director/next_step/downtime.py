"""The week between two jobs."""

from director.next_step.steps import Move, StateOfPlay, Step, move
from franchise import downtime, panels
from franchise.models import Franchise, Pastime
from rules import words


def a_week_is_due(now: StateOfPlay) -> Step | None:
    if not (downtime.week_can_pass(now.table) and _is_due(now)):
        return None
    undecided = [plan.name for plan in panels.plans(now.seat) if not plan.activity]
    situation = f"No plans yet from {words.listed(undecided)}." if undecided else "Everyone has plans."
    return Step.offering(situation, _pass_the_week(now), can_wait=True)


def another_week(now: StateOfPlay) -> list[Move]:
    """For a firm that would rather wait, or moonlight, than take a job."""
    return [_pass_the_week(now)] if downtime.week_can_pass(now.table) and not _is_due(now) else []


def _is_due(now: StateOfPlay) -> bool:
    return Franchise.of(now.table).week_owed or bool(now.table.all(Pastime))


def _pass_the_week(now: StateOfPlay) -> Move:
    return move("Pass the week", downtime.pass_the_week, since=now.seat.campaign.clock)
