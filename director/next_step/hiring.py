"""Finding a team, and finding it a job."""

from campaigns.models import Adventure
from characters import roster
from director.next_step.steps import Move, Night, Step
from exchange.adventures.shipped import FIRST_JOB
from rules import words

MOST_PLANNED_OFFERED = 3


def nobody_works_here(night: Night) -> Step | None:
    if roster.stars(night.table):
        return None
    players = [each.name for each in night.table.members.values() if not each.is_ghostmaster]
    situation = (
        f"{words.listed(players)} {'is' if len(players) == 1 else 'are'} in, but nobody has a Star yet."
        if players
        else "Nobody works here yet."
    )
    invite = Move("Invite the players", night.seat.address("invitation"), "dialog")
    first = [_first_job(night)] if _is_new(night) else []
    return Step.offering(situation, invite, *first, *([] if night.job else _other_work(night)[:2]))


def a_job_is_planned(night: Night) -> Step | None:
    planned = night.table.all(Adventure)[:MOST_PLANNED_OFFERED]
    if not planned:
        return None
    opening = [night.command(f"Open {each.title}", "open-adventure", each.id) for each in planned]
    return Step.offering("There is a job on the books.", *opening, *_other_work(night))


def the_firm_is_new(night: Night) -> Step | None:
    if not _is_new(night):
        return None
    situation = f"New to this? {FIRST_JOB.title} teaches the game as you play."
    return Step.offering(situation, _first_job(night), *_other_work(night))


def all_is_quiet(night: Night) -> Step:
    return Step.offering("All quiet at the firehouse.", *_other_work(night))


def _is_new(night: Night) -> bool:
    jobs = Adventure.objects.filter(campaign=night.seat.campaign)
    return not night.table.all(Adventure) and not night.table.once("has had a job", jobs.exists)


def _first_job(night: Night) -> Move:
    return night.command("Take the first job", "take-ready-made", field=("slug", FIRST_JOB.slug))


def _other_work(night: Night) -> list[Move]:
    return [
        night.form("The phone rings", "phone-rings"),
        night.form("A ready-made job", "take-ready-made"),
        night.form("Set up an encounter", "prepare-encounter"),
    ]
