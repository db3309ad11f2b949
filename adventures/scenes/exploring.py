"""A scene's map: who stands where, and where they may walk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from adventures.models import Marker, SceneMap
from adventures.scenes import running_order
from campaigns.engine.table import State
from campaigns.members.seats import Seat
from characters import roster
from characters.models import Character, Person
from live.regions import Fragment, Regions
from maps import layers
from rules import hexes
from rules.hexes import Hex, HexGrid


@dataclass(frozen=True)
class Exploration:
    state: State
    map: SceneMap

    def markers(self) -> list[Marker]:
        return [each for each in self.state.all(Marker) if each.map_id == self.map.id]

    def places(self) -> dict[Person, Hex]:
        """Stars who have not moved yet, latecomers among them, wait at the way in."""
        marked = {each.character_id: Hex.named(each.at) if each.at else None for each in self.markers()}
        grid, stars = self.map.grid, roster.stars(self.state)
        waiting = dict(zip(stars, _way_in(grid, self.map.walls, self.map.fog), strict=False))
        places = {}
        for person in self.state.all(Person):
            at = marked.get(person.id, waiting.get(person))
            if found := waiting.get(person) if at and at not in grid else at:
                places[person] = found
        return places

    def in_sight(self, character: Character, at: Hex) -> bool:
        met = self.state.is_revealed(character.presence_key)
        return character.is_star or (met and at not in self.map.fogged)

    def within_walk(self, start: Hex) -> dict[Hex, int]:
        grid = self.map.grid
        return grid.reach(start, grid.columns * grid.rows, self.map.walled | self.map.fogged)


@lru_cache(maxsize=16)
def _way_in(grid: HexGrid, walls: tuple[str, ...], fog: tuple[str, ...]) -> list[Hex]:
    """Open floor, nearest the middle of the left edge first."""
    walled, fogged, door = hexes.from_chart(walls), hexes.from_chart(fog), Hex(1, grid.rows // 2)
    floor = (each for each in grid if each in fogged or each not in walled)
    return sorted(floor, key=lambda each: (each in fogged, hexes.distance(door, each)))


def regions(seat: Seat, extras: Sequence[Person] = ()) -> Regions:
    """Fills the first map's slot, or is empty. The Ghostmaster may put `extras` on the map."""
    scene = running_order.current(seat.table)
    ground = running_order.map_of(seat.table, scene) if scene else None
    if scene is None or ground is None or not ground.visible_to(seat):
        return {}
    exploration = Exploration(seat.table, ground)
    places = exploration.places()
    figures = [
        layers.OnTheMap(person.id, person, at, hidden=not exploration.in_sight(person, at))
        for person, at in places.items()
        if seat.is_ghostmaster or exploration.in_sight(person, at)
    ]
    movers = [
        {
            "id": person.id,
            "name": person.name,
            "initials": layers.initials(person.name),
            "kind": person.kind,
            "at": str(places.get(person, "")),
        }
        for person in dict.fromkeys([*roster.stars(seat.table), *places, *extras])
        if person.controlled_by(seat) and (seat.is_ghostmaster or person in places)
    ]
    context = {"map": ground.id, "movers": movers, "is_ghostmaster": seat.is_ghostmaster}
    return {
        "map": layers.drawn(seat, ground, scene.name, figures),
        "map-movers": [Fragment(f"movers-{ground.id.hex}", "adventures/scenes/movers.html", context)]
        if movers
        else [],
    }
