"""What becomes of scenes when they end, and when their adventure is closed or discarded."""

from adventures.models import Clue, Marker, Scene, SceneMap, Spotlight
from adventures.scenes import regrouping, running_order, whereabouts
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.models import Adventure, Entry


def clear_the_spotlight(game: Game) -> None:
    for spotlight in game.all(Spotlight, scene_id=None):
        game.remove(spotlight)


def leave_the_scene(game: Game) -> None:
    if scene := running_order.current(game):
        scene.current = False
    clear_the_spotlight(game)


def leave_every_scene(game: Game) -> None:
    for scene in game.all(Scene):
        if scene.waiting:
            regrouping.call_away(game, scene)
    leave_the_scene(game)
    regrouping.compare_notes(game)


def go_back_to_the_others(game: Game) -> None:
    """The current scene is over. If the party is split, its Stars join the first of those who are waiting."""
    leaving, others = whereabouts.present(game), next(iter(whereabouts.elsewhere(game)), None)
    leave_the_scene(game)
    if others:
        under_way = whereabouts.fights_in(game, others)
        regrouping.take_up(game, others)
        game.say(Kind.SCENE, f"Back with the others: {others.name}")
        regrouping.walk_in_on(game, under_way, leaving)
    regrouping.compare_notes(game)


def shelve(game: Game, adventure: Adventure) -> None:
    """A closed job's scenes and clues can still be read, but are no longer kept in memory."""
    leave_every_scene(game)
    for scene in running_order.scenes_of(game, adventure.id):
        _forget_its_beats(game, scene)
        if ground := running_order.map_of(game, scene):
            _lift_everyone(game, ground)
            ground.shelved = True
        scene.shelved = True
    for clue in game.all(Clue):
        if clue.adventure_id == adventure.id:
            clue.shelved = True


def throw_out(game: Game, scene: Scene) -> None:
    if scene.current:
        go_back_to_the_others(game)
    elif scene.waiting:
        regrouping.call_away(game, scene)
        regrouping.compare_notes(game)
    _forget_its_beats(game, scene)
    if ground := running_order.map_of(game, scene):
        roll_up(game, ground)
    game.remove(scene)


def roll_up(game: Game, ground: SceneMap) -> None:
    _lift_everyone(game, ground)
    game.remove(ground)


def _forget_its_beats(game: Game, scene: Scene) -> None:
    for beat in running_order.beats_of(game, scene):
        game.remove(beat)


def _lift_everyone(game: Game, ground: SceneMap) -> None:
    for marker in game.all(Marker):
        if marker.map_id == ground.id:
            game.remove(marker)


def follow_an_undo(game: Game, entry: Entry) -> None:
    """An entry from before there were scenes does not list them among its changes."""
    for change in entry.changes:
        if change.model == Adventure._meta.label_lower and change.before.keys() & {"state", "gone"}:
            for scene in running_order.on_file(game, change.id):
                scene.shelved = not game.get(Adventure, change.id).at_hand
