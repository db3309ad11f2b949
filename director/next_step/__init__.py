"""The big button on the dashboard. The first situation that applies says what it does."""

from dataclasses import replace
from uuid import UUID

from campaigns.members.seats import Seat
from director.next_step import busting, downtime, hiring, investigating, rolling, wrapping_up
from director.next_step.steps import Night, Situation
from director.next_step.steps import Step as Step
from encounters.fight import Fight

SITUATIONS: list[Situation] = [
    hiring.nobody_works_here,
    busting.a_latecomer,
    rolling.rolls_are_awaited,
    # An encounter is on the dashboard.
    busting.it_has_yet_to_begin,
    busting.no_ghost_is_left,
    busting.no_trap_is_free,
    busting.no_ghost_is_seen,
    busting.a_ghost_is_up,
    busting.a_ghost_was_passed_over,
    busting.a_hidden_ghost_is_up,
    busting.someone_is_up,
    busting.the_round_is_played,
    # A scene is.
    investigating.a_scene_opens,
    investigating.a_showdown_is_due,
    investigating.another_scene_follows,
    investigating.an_encounter_is_prepared,
    # The job is done.
    wrapping_up.the_catch_is_a_secret,
    wrapping_up.the_traps_are_full,
    wrapping_up.the_job_is_open,
    wrapping_up.the_recap_is_unread,
    # Between jobs.
    downtime.a_week_is_owed,
    hiring.a_job_is_planned,
    hiring.the_firm_is_new,
    hiring.all_is_quiet,
]


def next_step(seat: Seat, fight: Fight | None, connected: set[UUID] | None = None) -> Step:
    night = Night(seat, fight, connected)
    steps = filter(None, (situation(night) for situation in SITUATIONS))
    step = next(steps)
    if step.can_wait:
        return replace(step, others=(*step.others, *next(steps).moves))
    return step
