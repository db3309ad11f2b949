"""Giving a scene a map, and wandering about on it."""

from adventures.models import Marker, Scene, SceneMap
from adventures.scenes import filing, running_order
from adventures.scenes.exploring import Exploration
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Picture
from campaigns.web.forms import Edits
from characters.models import Person
from maps.commands import drawing
from rules import hexes
from rules.hexes import Hex
from rules.refusal import Refusal


@command("lay_out_scene_map")
def lay_out_scene_map(
    game: Game,
    scene: Scene,
    columns: int,
    rows: int,
    metres: float = hexes.METRES_A_HEX,
    picture: Picture | None = None,
    fogged: bool = False,
) -> SceneMap:
    if scene.shelved:
        raise Refusal("That job is closed.")
    if running_order.map_of(game, scene):
        raise Refusal("This scene already has a map.")
    ground = game.add(SceneMap(scene_id=scene.id, columns=columns, rows=rows, metres=metres))
    drawing.unroll(game, ground, scene.title, picture, fogged)
    return ground


@command("alter_scene_map")
def alter_scene_map(
    game: Game, hex_map: SceneMap, edits: Edits, picture: Picture | None = None, blank: bool = False
) -> None:
    drawing.reshape(game, hex_map, edits, picture, blank)


@command("remove_scene_map")
def remove_scene_map(game: Game, hex_map: SceneMap) -> None:
    filing.roll_up(game, hex_map)
    game.say(Kind.MAP, "The map is thrown away.", needs=GHOSTMASTER_ONLY)


@command("show_scene_map")
def show_scene_map(game: Game, hex_map: SceneMap, shown: bool = True) -> None:
    if hex_map.shown == shown or not game.get(Scene, hex_map.scene_id).current:
        raise Refusal(f"That map cannot be {'shown' if shown else 'put away'} now.")
    hex_map.shown = shown
    # The way in shifts as fog lifts, and those who stand there should not.
    for person, at in Exploration(game, hex_map).places().items():
        _mark(game, hex_map, person, str(at))
    game.say(Kind.MAP, "The Ghostmaster unrolls a map." if shown else "The map is put away.")


@command("wander", players=True)
def wander(game: Game, hex_map: SceneMap, person: Person, to: Hex) -> None:
    """A player's Star walks any distance, round walls and fog. The Ghostmaster puts anyone anywhere."""
    game.check_controls(person)
    exploration = Exploration(game, hex_map)
    if not hex_map.visible_to(game.seat):
        raise Refusal("That map has been put away.")
    if to not in hex_map.grid:
        raise Refusal(f"{to} is off the map.")
    if not game.member.is_ghostmaster:
        _check_the_way(exploration, person, to)
    _mark(game, hex_map, person, str(to))
    watched = hex_map.shown and exploration.in_sight(person, to) and game.is_revealed(person.presence_key)
    game.say(Kind.MAP, person, f" goes to {to}.", needs="" if watched else GHOSTMASTER_ONLY)


def _check_the_way(exploration: Exploration, star: Person, to: Hex) -> None:
    start = exploration.places().get(star)
    if start is None:
        raise Refusal(f"{star.name} is not on the map.")
    if to in exploration.map.fogged:
        raise Refusal(f"{to} is in the fog. Ask the Ghostmaster what is there.")
    if to in exploration.map.walled:
        raise Refusal(f"{to} is a wall.")
    if to not in exploration.within_walk(start):
        raise Refusal(f"There is no way through to {to}.")


@command("wander_off")
def wander_off(game: Game, hex_map: SceneMap, person: Person) -> None:
    if person not in Exploration(game, hex_map).places():
        raise Refusal("That token is already off the map.")
    _mark(game, hex_map, person, "")
    game.say(Kind.MAP, person, " is off the map.", needs=GHOSTMASTER_ONLY)


def _mark(game: Game, hex_map: SceneMap, person: Person, at: str) -> None:
    theirs = (each for each in Exploration(game, hex_map).markers() if each.character_id == person.id)
    marker = next(theirs, None) or game.add(Marker(map_id=hex_map.id, character_id=person.id))
    marker.at = at
