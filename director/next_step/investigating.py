"""From scene to scene."""

from adventures.scenes import running_order
from adventures.scenes.cues.clue import WrittenClue
from adventures.scenes.cues.encounter import Showdown, mentioned_in_passing
from adventures.scenes.cues.passage import Passage
from adventures.scenes.playbook import Playbook
from director.next_step.steps import Move, Night, Step
from encounters.models import Encounter
from ghosts.models import GhostCard
from rules import words

AWAITING = (Encounter.State.PREPARED, Encounter.State.PAUSED)


def a_scene_opens(night: Night) -> Step | None:
    playbook = _playbook(night)
    if playbook is None or playbook.beats or not (passages := playbook.marked.all(Passage)):
        return None
    show = night.command("Read it aloud", "read-aloud", playbook.scene.id, field=("cue", passages[0].key))
    return Step.offering("Set the scene. Its first passage goes on every screen.", show, can_wait=True)


def a_showdown_is_due(night: Night) -> Step | None:
    if (playbook := _playbook(night)) is None:
        return None
    starts = [
        night.command("Start the bust", "start-showdown", playbook.scene.id, field=("cue", each.key))
        for each in playbook.marked.all(Showdown)
        if _is_unplayed(playbook, each)
    ] + [
        night.command("Start the bust", "send-in-the-team", each.id)
        for each in mentioned_in_passing(playbook)
        if each.state in AWAITING
    ]
    if not starts:
        return None
    clues = _clues_to_find(playbook)
    situation = f"{clues} Then comes the bust." if clues else "When they are ready, the whole team goes in."
    return Step.offering(situation, starts[0], optional=bool(clues), can_wait=True)


def another_scene_follows(night: Night) -> Step | None:
    """Past the last scene, those that were skipped are left to the wrap-up to offer."""
    following, playbook = running_order.up_next(night.table), _playbook(night)
    if following is None or (playbook and following.position < playbook.scene.position):
        return None
    if playbook is None:
        opening = night.command(f"Begin: {following.name}", "begin-scene", following.id)
        return Step.offering(
            "The players have their briefing." if night.job else "A scene is ready.", opening
        )
    onward = night.command(f"Next scene: {following.name}", "begin-scene", following.id)
    clues = _clues_to_find(playbook)
    return Step.offering(clues or "Move on when the table is ready.", onward, optional=bool(clues))


def an_encounter_is_prepared(night: Night) -> Step | None:
    """Where there are scenes, they say when."""
    job = night.seat.campaign.adventure_id
    if job and running_order.scenes_of(night.table, job):
        return None
    for encounter in night.table.all(Encounter):
        if encounter.adventure_id in (None, job):
            go = Move("Go to it", f"{night.seat.address('play')}?encounter={encounter.id}", "page")
            return Step.offering(f"{encounter.name} is prepared.", go, can_wait=True)
    return None


def _playbook(night: Night) -> Playbook | None:
    scene = running_order.current(night.table)
    return Playbook(night.table, scene) if scene else None


def _clues_to_find(playbook: Playbook) -> str:
    left = sum(not each.cards(playbook) for each in playbook.marked.all(WrittenClue))
    return f"Ask what they do. This scene has {words.count(left, 'clue')} still to find." if left else ""


def _is_unplayed(playbook: Playbook, showdown: Showdown) -> bool:
    if encounter := showdown.encounter(playbook):
        return encounter.state in AWAITING
    return any(isinstance(each, GhostCard) for each in showdown.opposition(playbook))
