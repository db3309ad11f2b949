"""Which Stars are in which scene.

A scene that the Ghostmaster has cut away from lists the Stars who are `waiting` in it. Every other Star is
in the current scene. So a party that never splits has nothing to keep up, and a latecomer joins what is
being played.
"""

from adventures.models import Scene
from adventures.scenes import running_order
from campaigns.engine.table import State
from campaigns.members.seats import Seat
from characters import roster
from characters.models import Person
from encounters.fight import Fight
from encounters.models import Encounter
from rules import words


def elsewhere(state: State) -> dict[Scene, list[Person]]:
    """The scenes in which Stars are waiting, in running order."""

    def work() -> dict[Scene, list[Person]]:
        scenes = sorted((each for each in state.all(Scene) if each.waiting), key=lambda each: each.position)
        groups = {each: [star for star in roster.stars(state) if star.id in each.waiting] for each in scenes}
        return {scene: stars for scene, stars in groups.items() if stars}

    return state.once("stars elsewhere", work)


def is_split(state: State) -> bool:
    return bool(elsewhere(state))


def present(state: State) -> list[Person]:
    """Those in the current scene: the whole team, unless it has split up."""
    away = {star for stars in elsewhere(state).values() for star in stars}
    return [star for star in roster.stars(state) if star not in away]


def stars_in(state: State, scene: Scene) -> list[Person]:
    return present(state) if scene.current else elsewhere(state).get(scene, [])


def scene_of(state: State, star: Person) -> Scene | None:
    waiting_in = (scene for scene, stars in elsewhere(state).items() if star in stars)
    return next(waiting_in, None) or running_order.current(state)


def named(stars: list[Person]) -> str:
    return words.listed(star.name for star in stars) if stars else ""


def scenes_for(seat: Seat) -> list[Scene]:
    """A player follows their Stars, the current scene first. Anyone else follows the Ghostmaster."""
    table = seat.table
    mine = [] if seat.is_ghostmaster else [star for star in roster.stars(table) if star.controlled_by(seat)]
    found = [scene_of(table, star) for star in mine] or [running_order.current(table)]
    return sorted(dict.fromkeys(filter(None, found)), key=lambda each: not each.current)


def is_fought_in(fight: Fight, scene: Scene | None) -> bool:
    """An encounter is where its Stars are. One with no Star is wherever the Ghostmaster is."""
    if scene is None or not is_split(fight.state):
        return True
    stars = [star for star in roster.stars(fight.state) if fight.place_of(star.id)]
    return any(scene_of(fight.state, star) == scene for star in stars) if stars else scene.current


def fights_in(state: State, scene: Scene | None) -> list[Fight]:
    return [fight for fight in Fight.running(state) if is_fought_in(fight, scene)]


def is_out_of_shot(state: State, encounter: Encounter) -> bool:
    """It has begun, in a scene that the Ghostmaster has cut away from."""
    begun = encounter.state != Encounter.State.PREPARED
    return begun and not is_fought_in(Fight(state, encounter), running_order.current(state))
