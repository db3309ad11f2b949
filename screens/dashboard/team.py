"""A row for each Star, and for each Extra in the encounter."""

from collections.abc import Collection
from typing import TypedDict
from uuid import UUID

from adventures.scenes import whereabouts
from campaigns.members.seats import Seat
from characters import panels, roster
from characters.models import Person
from encounters import rounds
from encounters.fight import Fight
from live.regions import Fragment


class TeamRow(TypedDict):
    person: panels.PersonShown
    connected: bool
    gear: list[str]
    place: UUID | None
    running: bool
    bystander: bool
    count: int


def region(seat: Seat, fight: Fight | None, connected: Collection[UUID]) -> list[Fragment]:
    """The encounter's Stars come first, then its Extras, and then the other Stars in its scene."""
    here = {each.character_id: each for each in fight.everyone()} if fight else {}
    nearby = whereabouts.present(seat.table)
    stars = [each for each in roster.stars(seat.table) if not fight or each in nearby or each.id in here]
    people = stars + [each for each in roster.extras(seat.table) if each.id in here]

    def row(person: Person) -> Fragment:
        place = here.get(person.id)
        context: TeamRow = {
            "person": panels.person_shown(seat, person),
            "connected": person.player_id in connected,
            "gear": [item.name for item in person.kit if not item.toasted],
            "place": place.id if place else None,
            "count": place.count if place else 0,
            "running": fight is not None and fight.encounter.running,
            "bystander": bool(fight and place and rounds.is_bystander(fight, place)),
        }
        return Fragment(f"person-{person.id.hex}", "characters/person_panel.html", context)

    return [row(each) for each in sorted(people, key=lambda each: each.id not in here)]
