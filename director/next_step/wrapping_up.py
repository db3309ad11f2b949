"""The end of a job: reveal what was caught, empty the traps, award, recap."""

from itertools import islice

from adventures.scenes import running_order
from campaigns.log import history
from campaigns.log.events import JobClosed
from campaigns.models import Adventure
from characters.panels import name_of
from director.next_step import commands
from director.next_step.steps import Move, Night, Step
from ghosts.commands.secrets import has_secrets
from ghosts.models import Ghost, Grid
from rules import words


def the_catch_is_a_secret(night: Night) -> Step | None:
    if not (unknown := [each for each in commands.trapped(night.table) if has_secrets(night.table, each)]):
        return None
    situation = f"The players have more to learn about {_named(night, unknown)}."
    return Step.offering(
        situation, night.command("Reveal what was caught", "reveal-the-catch"), can_wait=True
    )


def the_traps_are_full(night: Night) -> Step | None:
    if not (caught := commands.trapped(night.table)) or not Grid.of(night.table).running:
        return None
    situation = f"{_named(night, caught)} can go into the Containment Grid."
    return Step.offering(situation, night.command("Empty the traps", "empty-the-traps"), can_wait=True)


def the_job_is_open(night: Night) -> Step | None:
    if (job := night.job) is None:
        return None
    close = night.form("Close and award", "close-adventure", job.id)
    if not running_order.scenes_of(night.table, job.id):
        bust = night.form("Set up an encounter", "prepare-encounter")
        return Step.offering(f"{job.title} has no scenes, so it goes as you tell it.", bust, close)
    back: list[Move] = []
    if skipped := running_order.up_next(night.table):
        back = [night.command(f"Back to: {skipped.name}", "begin-scene", skipped.id)]
    return Step.offering("That was the last scene. Grade the job, and pay the team.", close, *back)


def the_recap_is_unread(night: Night) -> Step | None:
    recent = islice(history.newest(night.table), history.KEPT_IN_MEMORY)
    events = (line.event for record in recent if not record.undone_by for line in record.lines)
    closed = next((each for each in events if isinstance(each, JobClosed)), None)
    if closed is None or night.table.is_revealed(commands.recap_key(closed.adventure)):
        return None
    job = night.table.get(Adventure, closed.adventure)
    read = night.form("Read the recap", "file-recap", job.id)
    return Step.offering(f"{job.title} is closed, and its recap is written.", read, can_wait=True)


def _named(night: Night, ghosts: list[Ghost]) -> str:
    return words.listed(name_of(night.seat, each) for each in ghosts)
