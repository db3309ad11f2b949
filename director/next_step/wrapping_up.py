"""The end of a job: reveal what was caught, empty the traps, award, recap."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from adventures.case_files.commands import Share, close_adventure
from adventures.scenes import running_order
from campaigns.log import history
from campaigns.log.events import Event, GhostLeaves, JobClosed, JobOpened
from campaigns.models import Adventure
from characters import roster
from characters.panels import name_of
from director.next_step import commands, investigating
from director.next_step.steps import Move, StateOfPlay, Step, form, move
from encounters.commands.staging import prepare_encounter
from ghosts.commands.secrets import has_secrets
from ghosts.models import Ghost, Grid
from rules import words
from rules.brownie_points import Grade

SEEN_OFF = (Ghost.Fate.DISPELLED, *Ghost.NO_MORE)


def the_catch_is_a_secret(now: StateOfPlay) -> Step | None:
    if not (unknown := [each for each in commands.trapped(now.table) if has_secrets(now.table, each)]):
        return None
    situation = f"The players have more to learn about {_named(now, unknown)}."
    return Step.offering(situation, move("Reveal what was caught", commands.reveal_the_catch), can_wait=True)


def the_traps_are_full(now: StateOfPlay) -> Step | None:
    if not (caught := commands.trapped(now.table)) or not Grid.of(now.table).running:
        return None
    situation = f"{_named(now, caught)} can go into the Containment Grid."
    return Step.offering(situation, move("Empty the traps", commands.empty_the_traps), can_wait=True)


def a_ghost_went_unnamed(now: StateOfPlay) -> Step | None:
    this_job = takewhile(lambda each: not isinstance(each, JobOpened | JobClosed), _lately(now))
    left = dict.fromkeys(each.ghost for each in this_job if isinstance(each, GhostLeaves))
    if not (moves := namings(now, (now.table.get(Ghost, each) for each in left))):
        return None
    return Step.offering("The players do not know whom they saw off.", *moves, can_wait=True)


def namings(now: StateOfPlay, ghosts: Iterable[Ghost]) -> list[Move]:
    known = now.table.is_revealed
    return [
        move(f"Name {name_of(now.seat, each)}", commands.name_ghost, each)
        for each in ghosts
        if each.fate in SEEN_OFF and known(each.presence_key) and not known(each.name_key)
    ]


def the_job_is_open(now: StateOfPlay) -> Step | None:
    if (job := now.job) is None:
        return None
    shares = dict.fromkeys(roster.stars(now.table), Share())
    close = form("Close and award", close_adventure, adventure=job, grade=Grade.COMPLETED, shares=shares)
    if not running_order.scenes_of(now.table, job.id):
        bust = form("Set up an encounter", prepare_encounter)
        return Step.offering(f"{job.title} has no scenes, so it goes as you tell it.", bust, close)
    if skipped := investigating.skipped(now):
        situation = f"The team has yet to {'finish' if skipped.played else 'play'} “{skipped.name}”."
        back = investigating.back_to(skipped)
        return Step.offering(f"{situation} If the job is done, grade it and pay them.", close, back)
    return Step.offering("That was the last scene. Grade the job, and pay the team.", close)


def _lately(now: StateOfPlay) -> Iterator[Event]:
    """Newest first, and only as far back as is at hand."""
    recent = islice(history.newest(now.table), history.KEPT_IN_MEMORY)
    return (line.event for record in recent if not record.undone_by for line in record.lines if line.event)


def the_recap_is_unread(now: StateOfPlay) -> Step | None:
    closed = next((each for each in _lately(now) if isinstance(each, JobClosed)), None)
    if closed is None or now.table.is_revealed(commands.recap_key(closed.adventure)):
        return None
    job = now.table.get(Adventure, closed.adventure)
    read = form("Read the recap", commands.file_recap, adventure=job)
    return Step.offering(f"{job.title} is closed, and its recap is written.", read, can_wait=True)


def _named(now: StateOfPlay, ghosts: list[Ghost]) -> str:
    return words.listed(name_of(now.seat, each) for each in ghosts)
