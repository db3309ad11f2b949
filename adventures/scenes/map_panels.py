"""A scene's map on the page: in play, and where the Ghostmaster prepares it."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypedDict
from uuid import UUID, uuid5

from django.http import QueryDict

from adventures.models import Scene, SceneMap
from adventures.scenes import running_order
from adventures.scenes.cues.encounter import Showdown, mentioned_in_passing
from adventures.scenes.exploring import Exploration
from adventures.scenes.playbook import Playbook
from campaigns.log import history
from campaigns.members.seats import Seat
from campaigns.web.pages import LivePage
from characters import portraits, roster
from characters.models import Character, Person
from encounters.fight import Fight
from encounters.models import Encounter
from faces.face import Sort
from ghosts.models import GhostCard
from live.regions import Fragment, Regions
from maps import entering, layers, terrain
from maps.layers import Mover, OnTheMap
from maps.models import HexMap
from rules.grids import Space


def regions(seat: Seat, scene: Scene | None = None) -> Regions:
    """Fills the first map's slot from this scene or the current one, or is empty."""
    scene = scene or running_order.current(seat.table)
    chart = running_order.map_of(seat.table, scene) if scene else None
    return _regions(seat, scene, chart) if scene and chart and chart.visible_to(seat) else {}


def _regions(seat: Seat, scene: Scene, chart: SceneMap) -> Regions:
    exploration, playbook = Exploration(seat.table, chart), Playbook(seat.table, scene)

    def movers() -> list[Fragment]:
        those = list(_people(seat, exploration, playbook.extras() if seat.is_ghostmaster else []))
        those += _ghosts(seat, chart, playbook) if seat.is_ghostmaster else []
        return layers.movers(seat, chart, those, "use-scene-door") if those or seat.is_ghostmaster else []

    return {
        "map": layers.drawn(seat, chart, scene.name, lambda: _figures(seat, exploration, playbook)),
        "map-movers": seat.table.once(("movers", chart.id, seat.member_id), movers),
    }


def _figures(seat: Seat, exploration: Exploration, playbook: Playbook) -> Iterator[OnTheMap]:
    chart = exploration.map
    for person, at in exploration.places().items():
        if (seen := exploration.in_sight(person, at)) or seat.is_ghostmaster:
            yield OnTheMap.of(seat, person.id, person, at, hidden=not seen)
    for lair in chart.lairs if seat.is_ghostmaster else ():
        if (at := Space.named(lair.at)) in chart.grid:
            card = playbook.names.find(lair.ghost, GhostCard)
            face = portraits.address(Sort.GHOST, card.face_code if card else "unknown")
            facing = entering.towards_the_team(chart, at, exploration.stars().values())
            id_, name = _known_as(chart, lair.ghost, lair.number)
            yield OnTheMap(id_, name, Character.Kind.GHOST, face, True, at, hidden=True, facing=facing)


def _known_as(chart: SceneMap, ghost: str, number: int) -> tuple[UUID, str]:
    return uuid5(chart.id, f"{number} {ghost}"), f"{ghost} #{number}" if number > 1 else ghost


def _people(seat: Seat, exploration: Exploration, extras: Sequence[Person]) -> Iterator[Mover]:
    chart, places, absent = exploration.map, exploration.places(), exploration.absent()
    for person in dict.fromkeys([*roster.stars(seat.table), *places, *extras]):
        at = places.get(person)
        if person.controlled_by(seat) and (seat.is_ghostmaster or at) and person not in absent:
            yield Mover(
                person.id,
                person.name,
                person.kind,
                str(at or ""),
                place=seat.address("wander", chart.id, person.id),
                lift=seat.address("wander-off", chart.id, person.id) if seat.is_ghostmaster and at else "",
                doors=terrain.doors_at_hand(seat, chart, person, at),
            )


def _ghosts(seat: Seat, chart: SceneMap, playbook: Playbook) -> Iterator[Mover]:
    lairs = {(each.ghost, each.number): each.at for each in chart.lairs}
    expected = [(name, number + 1) for name, count in _expected(playbook).items() for number in range(count)]
    for ghost, number in dict.fromkeys([*expected, *sorted(lairs)]):
        at, address = lairs.get((ghost, number), ""), seat.address("place-ghost", chart.id)
        whom = json.dumps({"ghost": ghost, "number": number})
        id_, name = _known_as(chart, ghost, number)
        yield Mover(id_, name, Character.Kind.GHOST, at, place=address, lift=address if at else "", whom=whom)


def _expected(playbook: Playbook) -> Counter[str]:
    """The ghosts of the scene's encounters, as many of each as any one of those has."""
    groups = [each.opposition(playbook) for each in playbook.marked.all(Showdown)]
    groups += ([each] for each in mentioned_in_passing(playbook))
    found: Counter[str] = Counter()
    for group in groups:
        names = [each.name for each in group if isinstance(each, GhostCard)]
        for encounter in (each for each in group if isinstance(each, Encounter)):
            names += (ghost.name for _, ghost in Fight(playbook.state, encounter).ghosts())
        found |= Counter(names)
    return found


class Workbench(TypedDict):
    id: UUID
    on_the_table: bool
    lent: bool
    fog_lifts: bool


def _workbench(seat: Seat, query: QueryDict, scene: UUID) -> Regions:
    found = seat.find(Scene, scene)
    chart = running_order.any_map_of(seat.table, found)
    if chart is None:
        empty = Fragment("no-map", "adventures/scenes/no_map.html", {"scene": scene, "closed": found.shelved})
        return {"workbench": [empty], "map": [], "map-movers": [], "log": history.log_region(seat)}
    about: Workbench = {
        "id": chart.id,
        "on_the_table": chart.is_on_the_table(seat.table),
        "lent": any(each.original and each.original.id == chart.id for each in seat.table.all(HexMap)),
        "fog_lifts": chart.fog_lifts,
    }
    bar = Fragment("workbench", "adventures/scenes/workbench.html", {"map": about})
    return {"workbench": [bar], **_regions(seat, found, chart), "log": history.log_region(seat)}


def _frame(seat: Seat, query: QueryDict, scene: UUID) -> tuple[str, dict[str, Any]]:
    found = seat.find(Scene, scene)
    return "adventures/scenes/map_page.html", {"title": found.title, "job": found.adventure_id}


page = LivePage(_workbench, _frame, ghostmaster_only=True)
