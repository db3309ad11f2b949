"""Which scene comes next. One whose bust has yet to be played is not finished with."""

from collections.abc import Iterable
from uuid import UUID

from adventures.models import Scene
from adventures.scenes import running_order
from adventures.scenes.commands.playing import improvise_scene
from adventures.scenes.cues.encounter import Showdown, mentioned_in_passing
from adventures.scenes.playbook import Playbook
from campaigns.engine.table import Table
from campaigns.models import Entry
from encounters.models import Encounter
from ghosts.models import GhostCard

AWAITING = (Encounter.State.PREPARED, Encounter.State.PAUSED)


def up_next(table: Table) -> Scene | None:
    """Looking on from the current one, and then from the top."""
    return first_unfinished(table, ahead(table)) or first_unfinished(table, of_the_job(table))


def of_the_job(table: Table) -> list[Scene]:
    return running_order.scenes_of(table, table.campaign.adventure_id)


def ahead(table: Table) -> list[Scene]:
    """An improvised scene or an aside only interrupts another, so that one is still ahead."""
    scenes, here = of_the_job(table), running_order.current(table)
    detours = {*_improvised(table), *(each.id for each in scenes if each.aside)}
    if here in scenes and here.id not in detours:
        return scenes[scenes.index(here) + 1 :]
    behind = scenes[: scenes.index(here)] if here in scenes and not here.aside else scenes
    reached = [place for place, each in enumerate(behind) if each.played and each.id not in detours]
    return scenes[max(reached, default=0) :]


def _improvised(table: Table) -> set[UUID]:
    if (job := table.campaign.adventure_id) is None:
        return set()
    made = Entry.objects.filter(adventure=job, kind=improvise_scene.name).values_list("subject", flat=True)
    return table.until_changed(("improvised", job), [Scene], lambda: set(filter(None, made)))


def first_unfinished(table: Table, scenes: Iterable[Scene]) -> Scene | None:
    others = (each for each in scenes if not (each.current or each.aside))
    return next((each for each in others if not each.played or busts_to_come(Playbook(table, each))), None)


def busts_to_come(playbook: Playbook) -> list[Showdown | Encounter]:
    cued = (each for each in playbook.marked.all(Showdown) if _is_unplayed(playbook, each))
    return [*cued, *(each for each in mentioned_in_passing(playbook) if each.state in AWAITING)]


def _is_unplayed(playbook: Playbook, showdown: Showdown) -> bool:
    if encounter := showdown.encounter(playbook):
        return encounter.state in AWAITING
    return any(isinstance(each, GhostCard) for each in showdown.opposition(playbook))
