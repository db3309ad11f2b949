"""Giving a scene a map, and wandering about on it."""

from adventures.models import Scene, SceneMap
from adventures.scenes import exploring, filing, running_order
from adventures.scenes.exploring import Exploration
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters.models import Person
from maps import fog
from maps.commands import doors, laying
from maps.models import MOST_LAIRS, Lair
from maps.scripts import MapScript
from rules.grids import Space
from rules.refusal import Refusal
from rules.walls import Edge


@command("lay_out_scene_map")
def lay_out_scene_map(game: Game, scene: Scene, script: MapScript) -> SceneMap:
    if scene.shelved:
        raise Refusal("That job is closed.")
    if running_order.map_of(game, scene):
        raise Refusal("This scene already has a map.")
    chart = game.add(SceneMap(scene_id=scene.id, **script.contents(game)))
    laying.announce(game, chart, scene.title)
    return chart


@command("remove_scene_map")
def remove_scene_map(game: Game, chart: SceneMap) -> None:
    filing.roll_up(game, chart)
    game.say(Kind.MAP, "The map is thrown away.", needs=GHOSTMASTER_ONLY)


@command("show_scene_map")
def show_scene_map(game: Game, chart: SceneMap, shown: bool = True) -> None:
    if chart.shown == shown or not game.get(Scene, chart.scene_id).current:
        raise Refusal(f"That map cannot be {'shown' if shown else 'put away'} now.")
    chart.shown = shown
    exploring.fix_places(game, chart)
    game.say(Kind.MAP, f"{game.table.whoever_runs_it} unrolls a map." if shown else "The map is put away.")


@command("wander", players=True)
def wander(game: Game, chart: SceneMap, person: Person, to: Space) -> None:
    """A player's Star walks any distance, round walls and fog. The Ghostmaster puts anyone anywhere."""
    game.check_controls(person)
    exploration, on_the_table = Exploration(game, chart), chart.is_on_the_table(game)
    if not (on_the_table or game.member.is_ghostmaster):
        raise Refusal("That map has been put away.")
    chart.check_holds(to)
    if not game.member.is_ghostmaster:
        fog.look(game, chart, _way(exploration, person, to))
    exploring.put(game, chart, person, to)
    watched = on_the_table and exploration.in_sight(person, to) and game.is_revealed(person.presence_key)
    game.say(Kind.MAP, person, f" goes to {to}.", needs="" if watched else GHOSTMASTER_ONLY)


def _way(exploration: Exploration, star: Person, to: Space) -> list[Space]:
    chart, start = exploration.map, exploration.places().get(star)
    if start is None:
        raise Refusal(f"{star.name} is not on the map.")
    if to in chart.fogged:
        raise Refusal(fog.in_the_way(chart, to))
    if to in chart.walled:
        raise Refusal(f"{to} is a wall.")
    if not (way := chart.floor.route(start, to, chart.fogged)):
        raise Refusal(f"There is no way through to {to}.")
    return way


@command("wander_off")
def wander_off(game: Game, chart: SceneMap, person: Person) -> None:
    if person not in Exploration(game, chart).places():
        raise Refusal("That token is already off the map.")
    exploring.put(game, chart, person, None)
    game.say(Kind.MAP, person, " is off the map.", needs=GHOSTMASTER_ONLY)


@command("use_scene_door", players=True)
def use_scene_door(game: Game, chart: SceneMap, at: Edge, opened: bool) -> None:
    exploration = Exploration(game, chart)
    game.read(*(each for each in exploration.markers() if each.at in map(str, at.spaces)))
    doors.swing(game, chart, at, opened, exploration.stars())


@command("place_ghost")
def place_ghost(game: Game, chart: SceneMap, ghost: str, to: Space | None, number: int = 1) -> None:
    """Says where a ghost of this name will enter a bust on this map. With nowhere, takes it off."""
    others = [each for each in chart.lairs if (each.ghost, each.number) != (ghost, number)]
    if to:
        chart.check_holds(to)
    lairs = sorted([*others, Lair(str(to), ghost, number)] if to else others, key=lambda each: each.number)
    if set(lairs) == set(chart.lairs):
        raise Refusal("That changes nothing on the map.")
    if len(lairs) > MOST_LAIRS:
        raise Refusal(f"A map has room for {MOST_LAIRS} ghosts.")
    chart.lairs = tuple(lairs)
    game.say(
        Kind.MAP, f"{ghost} lurks at {to}." if to else f"{ghost} is off the map.", needs=GHOSTMASTER_ONLY
    )
