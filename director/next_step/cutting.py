"""Between the scenes of a split party."""

from adventures.models import Scene
from adventures.scenes import running_order, whereabouts
from adventures.scenes.commands.splitting import cut_to, regroup
from adventures.scenes.playbook import Playbook
from adventures.tracks import standing
from adventures.tracks.panels import title_for
from director.next_step import investigating
from director.next_step.steps import StateOfPlay, Step, move
from rules import words


def others_are_waiting(now: StateOfPlay) -> Step | None:
    """A scene that has yet to open comes first, then a bust or a track. Clues wait for those here."""
    table, here = now.table, running_order.current(now.table)
    if here is None or not (away := whereabouts.elsewhere(table)):
        return None

    def meanwhile(scene: Scene, situation: str, *, optional: bool = False) -> Step:
        names = whereabouts.named(away[scene])
        cut = move(f"Meanwhile: {scene.name}", cut_to, scene)
        return Step.offering(
            f"{names} {'is' if len(away[scene]) == 1 else 'are'} {situation}.",
            cut,
            optional=optional,
            can_wait=True,
        )

    if unopened := [each for each in away if investigating.opening(Playbook(table, each))]:
        return meanwhile(unopened[0], "waiting for their scene")
    busy = bool(whereabouts.present(table) and investigating.clues_to_find(Playbook(table, here)))
    if busting := [each for each in away if whereabouts.fights_in(table, each)]:
        return meanwhile(busting[0], "in a bust", optional=busy)
    for track in (each for each in standing.running(table) if each.is_rolled and each.begun):
        for scene in (each for each in away if standing.is_played_in(table, track, each)):
            return meanwhile(scene, f"in the middle of “{title_for(now.seat, track)}”", optional=busy)
    if busy:
        return None
    for scene in away:
        if clues := investigating.clues_to_find(Playbook(table, scene)):
            return meanwhile(scene, f"near {words.count(len(clues), 'clue')}")
    together = move("Regroup here", regroup, here)
    return Step.offering("They have found all that they can apart.", together, can_wait=True)
