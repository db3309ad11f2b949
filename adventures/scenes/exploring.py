"""A scene's map: who stands where, and what that lets the team see."""

from dataclasses import dataclass

from adventures.models import Marker, Scene, SceneMap
from adventures.scenes import whereabouts
from campaigns.engine.game import Game
from campaigns.engine.table import State
from characters import roster
from characters.models import Character, Person
from maps import entering, fog
from rules.grids import Space


@dataclass(frozen=True)
class Exploration:
    state: State
    map: SceneMap

    def markers(self) -> list[Marker]:
        return self.state.all(Marker, map_id=self.map.id)

    def places(self) -> dict[Person, Space]:
        """Stars who have not moved yet, latecomers among them, wait at the way in."""
        return self.state.once(("places", self.map.id), self._places)

    def _places(self) -> dict[Person, Space]:
        grid = self.map.grid
        marked = {each.character_id: Space.named(each.at) if each.at else None for each in self.markers()}
        marked = {who: at for who, at in marked.items() if at is None or at in grid}
        away = self.absent()
        stars = [star for star in roster.stars(self.state) if star not in away]
        if any(star.id not in marked for star in stars):
            marked = dict(zip((star.id for star in stars), self._way_in(), strict=False)) | marked
        return {
            person: at
            for person in self.state.all(Person)
            if (at := marked.get(person.id)) and person not in away
        }

    def absent(self) -> set[Person]:
        """The Stars who are in another scene, while this one is being played."""
        there = whereabouts.stars_in(self.state, self.state.get(Scene, self.map.scene_id))
        return set(roster.stars(self.state)).difference(there) if there else set()

    def _way_in(self) -> list[Space]:
        chart, fogged, walled = self.map, self.map.fogged, self.map.walled
        spaces = entering.nearest_first(chart, entering.way_in(chart))
        # Unless they are about to see it, where they stand must not show what is under the fog.
        floor = [each for each in spaces if each not in walled or (each in fogged and not chart.fog_lifts)]
        return floor if chart.way_in else sorted(floor, key=fogged.__contains__)

    def stars(self) -> dict[Character, Space]:
        return {person: at for person, at in self.places().items() if person.is_star}

    def in_sight(self, character: Character, at: Space) -> bool:
        met = self.state.is_revealed(character.presence_key)
        return character.is_star or (met and at not in self.map.fogged)


def put(game: Game, chart: SceneMap, character: Character, at: Space | None) -> None:
    theirs = game.all(Marker, map_id=chart.id, character_id=character.id)
    marker = theirs[0] if theirs else game.add(Marker(map_id=chart.id, character_id=character.id))
    marker.at = str(at or "")


def fix_places(game: Game, chart: SceneMap) -> None:
    """The way in shifts as fog lifts, and those who stand there should not."""
    for person, at in Exploration(game, chart).places().items():
        put(game, chart, person, at)


def look_around(game: Game) -> None:
    for chart in game.all(SceneMap, shown=True, fog_lifts=True):
        if chart.fog and chart.is_on_the_table(game):
            fix_places(game, chart)
            fog.look(game, chart, Exploration(game, chart).stars().values())
