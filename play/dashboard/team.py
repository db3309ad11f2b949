"""A row for each Star, and for each Extra in the encounter."""

from collections.abc import Collection
from typing import TypedDict
from uuid import UUID

from campaigns.seats import Seat
from characters import panels, roster
from characters.models import Person
from encounters.fight import Fight
from live.regions import Fragment


class Row(TypedDict):
    person: panels.PersonShown
    connected: bool
    gear: list[str]
    place: UUID | None
    running: bool


def region(seat: Seat, fight: Fight | None, connected: Collection[UUID]) -> list[Fragment]:
    """The encounter's Stars come first, then its Extras, and then the other Stars."""
    here = {each.character_id: each.id for each in fight.everyone()} if fight else {}
    people = roster.stars(seat.table) + [each for each in roster.extras(seat.table) if each.id in here]

    def row(person: Person) -> Fragment:
        context: Row = {
            "person": panels.person_card(seat, person),
            "connected": person.player_id in connected,
            "gear": [item.name for item in person.kit if not item.toasted],
            "place": here.get(person.id),
            "running": fight is not None and fight.encounter.running,
        }
        return Fragment(f"person-{person.id.hex}", "characters/person_panel.html", context)

    return [row(each) for each in sorted(people, key=lambda each: each.id not in here)]
