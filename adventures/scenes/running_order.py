"""Look-ups that pages and commands share."""

from uuid import UUID

from adventures.models import Beat, Clue, Scene, SceneMap, Spotlight
from campaigns.engine.game import Game
from campaigns.engine.table import State
from journal.models import Page


def scenes_of(state: State, adventure: UUID | None) -> list[Scene]:
    """An open or planned adventure's scenes in order. Those of no adventure were improvised between jobs."""
    found = [each for each in state.all(Scene) if each.adventure_id == adventure]
    return sorted(found, key=lambda each: each.position)


def on_file(state: State, adventure: UUID | None) -> list[Scene]:
    """Any adventure's scenes in order, at the cost of a query."""
    found = list(Scene.objects.filter(campaign=state.campaign, adventure=adventure))
    if isinstance(state, Game):
        found = list({each.id: each for each in (*state.take(found), *scenes_of(state, adventure))}.values())
    return sorted((each for each in found if not each.gone), key=lambda each: each.position)


def current(state: State) -> Scene | None:
    return next((each for each in state.all(Scene) if each.current), None)


def scenes_played(state: State) -> int:
    """In the job under way, counting the current one."""
    return sum(each.played for each in scenes_of(state, state.campaign.adventure_id))


def map_of(state: State, scene: Scene) -> SceneMap | None:
    return next((each for each in state.all(SceneMap) if each.scene_id == scene.id), None)


def any_map_of(state: State, scene: Scene) -> SceneMap | None:
    """A closed job's too, at the cost of a query."""
    return SceneMap.objects.filter(scene=scene).first() if scene.shelved else map_of(state, scene)


def beats_of(state: State, scene: Scene) -> list[Beat]:
    return [each for each in state.all(Beat) if each.scene_id == scene.id]


def clues_on_the_board(state: State) -> list[Clue]:
    return [each for each in state.all(Clue) if each.adventure_id == state.campaign.adventure_id]


def spotlight(state: State, scene: Scene | None = None) -> Spotlight | None:
    """The current scene's, unless given another. A handout on the table was shown later, and covers it."""
    if scene and scene.waiting:
        return next(iter(state.all(Spotlight, scene_id=scene.id)), None)
    lit = next(iter(state.all(Spotlight, scene_id=None)), None)
    return None if lit and state.all(Page) else lit
