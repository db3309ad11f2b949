"""From scene to scene."""

from collections.abc import Iterable
from uuid import UUID

from adventures.models import Scene
from adventures.scenes import running_order, whereabouts
from adventures.scenes.commands.playing import begin_scene, end_scene, improvise_scene
from adventures.scenes.commands.showdowns import send_in_the_team
from adventures.scenes.cues.clue import WrittenClue, give_clue
from adventures.scenes.cues.encounter import Showdown, mentioned_in_passing, start_showdown
from adventures.scenes.cues.passage import Passage, read_aloud
from adventures.scenes.cues.time import WrittenTime
from adventures.scenes.playbook import Playbook
from campaigns.models import Entry
from director.next_step.steps import Move, StateOfPlay, Step, move
from encounters.models import Encounter
from ghosts.models import GhostCard
from rules import words

AWAITING = (Encounter.State.PREPARED, Encounter.State.PAUSED)


def a_scene_opens(now: StateOfPlay) -> Step | None:
    playbook = _playbook(now)
    if playbook is None or not (passage := opening(playbook)):
        return None
    show = move("Read it aloud", read_aloud, playbook.scene, passage.key)
    where = "to those who are there" if whereabouts.is_split(now.table) else "on every screen"
    return Step.offering(f"Set the scene. Its first passage goes {where}.", show, can_wait=True)


def opening(playbook: Playbook) -> Passage | None:
    """Its first passage, until anything in it but the time has been used."""
    times = {each.key for each in playbook.marked.all(WrittenTime)}
    begun = any(beat.cue not in times for beat in playbook.beats)
    return None if begun else next(iter(playbook.marked.all(Passage)), None)


def a_showdown_is_due(now: StateOfPlay) -> Step | None:
    if (playbook := _playbook(now)) is None or not (starts := _busts(playbook)):
        return None
    if clues := clues_to_find(playbook):
        situation = f"{_still_to_find(clues)} Then comes the bust."
        return Step(situation, (starts[0],), optional=True, can_wait=True, elsewhere=clues)
    who = "those who are here go" if whereabouts.is_split(now.table) else "the whole team goes"
    return Step.offering(f"When they are ready, {who} in.", starts[0], can_wait=True)


def another_scene_follows(now: StateOfPlay) -> Step | None:
    """Past the last scene, those that were skipped are left to the wrap-up to offer."""
    playbook, ahead = _playbook(now), _ahead(now)
    if (following := _first_unfinished(now, ahead)) is None:
        return None
    clues = clues_to_find(playbook) if playbook else ()
    if following.played:
        fresh = [_go_on_to(each) for each in ahead if not (each.played or each.aside)]
        return Step("The bust is still to come.", (back_to(following), *fresh[:1]), elsewhere=clues)
    if playbook is None:
        first = move(f"Begin: {following.name}", begin_scene, following)
        return Step.offering("The players have their briefing." if now.job else "A scene is ready.", first)
    situation = _still_to_find(clues) if clues else "Move on when the table is ready."
    return Step(situation, (_go_on_to(following),), optional=bool(clues), elsewhere=clues)


def an_encounter_is_prepared(now: StateOfPlay) -> Step | None:
    """Where there are scenes, they say when."""
    if now.job and _scenes(now):
        return None
    for encounter in now.table.all(Encounter):
        if encounter.adventure_id in (None, now.seat.campaign.adventure_id):
            go = Move("Go to it", send_in_the_team, {"encounter": encounter}, shows="encounter")
            return Step.offering(f"{encounter.name} is prepared.", go, can_wait=True)
    return None


def a_scene_is_between_jobs(now: StateOfPlay) -> Step | None:
    if now.job or (scene := running_order.current(now.table)) is None:
        return None
    end = move("End the scene", end_scene, scene)
    return Step.offering("Play it out for as long as you like.", end, optional=True, can_wait=True)


def skipped(now: StateOfPlay) -> Scene | None:
    return _first_unfinished(now, _scenes(now))


def back_to(scene: Scene) -> Move:
    return move(f"Back to: {scene.name}", begin_scene, scene)


def _go_on_to(scene: Scene) -> Move:
    return move(f"Next scene: {scene.name}", begin_scene, scene)


def _scenes(now: StateOfPlay) -> list[Scene]:
    return running_order.scenes_of(now.table, now.seat.campaign.adventure_id)


def _ahead(now: StateOfPlay) -> list[Scene]:
    """An improvised scene or an aside only interrupts another, so that one is still ahead."""
    scenes, here = _scenes(now), running_order.current(now.table)
    detours = {*_improvised(now), *(each.id for each in scenes if each.aside)}
    if here in scenes and here.id not in detours:
        return scenes[scenes.index(here) + 1 :]
    behind = scenes[: scenes.index(here)] if here in scenes and not here.aside else scenes
    reached = [place for place, each in enumerate(behind) if each.played and each.id not in detours]
    return scenes[max(reached, default=0) :]


def _improvised(now: StateOfPlay) -> set[UUID]:
    if now.job is None:
        return set()
    entries = Entry.objects.filter(adventure=now.job, kind=improvise_scene.name)
    made = entries.values_list("subject", flat=True)
    return now.table.until_changed(("improvised", now.job.id), [Scene], lambda: set(filter(None, made)))


def _first_unfinished(now: StateOfPlay, scenes: Iterable[Scene]) -> Scene | None:
    others = (each for each in scenes if not (each.current or each.aside))
    return next((each for each in others if not each.played or _busts(Playbook(now.table, each))), None)


def _playbook(now: StateOfPlay) -> Playbook | None:
    scene = running_order.current(now.table)
    return Playbook(now.table, scene) if scene else None


def clues_to_find(playbook: Playbook) -> tuple[Move, ...]:
    unfound = [each for each in playbook.marked.all(WrittenClue) if not each.cards(playbook)]
    return tuple(move("Give the clue", give_clue, playbook.scene, each.key) for each in unfound)


def _still_to_find(clues: tuple[Move, ...]) -> str:
    return f"Ask what they do. This scene has {words.count(len(clues), 'clue')} still to find."


def _busts(playbook: Playbook) -> list[Move]:
    """Those that have yet to be played."""
    cued = [each for each in playbook.marked.all(Showdown) if _is_unplayed(playbook, each)]
    mentioned = [each for each in mentioned_in_passing(playbook) if each.state in AWAITING]
    return [
        *(move("Start the bust", start_showdown, playbook.scene, each.key) for each in cued),
        *(move("Start the bust", send_in_the_team, each) for each in mentioned),
    ]


def _is_unplayed(playbook: Playbook, showdown: Showdown) -> bool:
    if encounter := showdown.encounter(playbook):
        return encounter.state in AWAITING
    return any(isinstance(each, GhostCard) for each in showdown.opposition(playbook))
