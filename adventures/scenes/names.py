"""What the names in an adventure's texts stand for. Only the Ghostmaster's pages ask."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TypeVar
from uuid import UUID

from adventures.models import Scene
from adventures.scenes import running_order
from adventures.scenes.written_rolls import Talents
from campaigns.content import shipped_rows
from campaigns.engine.table import State
from campaigns.models import Adventure
from characters import roster
from characters.models import CatalogueTalent, Character, Person
from encounters.models import Encounter
from ghosts.models import Ghost, GhostCard
from journal.directory import names_of, spelling
from journal.models import Page, filed_under
from rules.pools import Trait

Named = Person | Page | GhostCard | Scene | Encounter | Adventure | Ghost
Wanted = TypeVar("Wanted", bound=Named)


@cache
def _shipped_talents() -> Talents:
    return frozenset((row["name"], Trait(row["trait"])) for _, row in shipped_rows(CatalogueTalent))


def talents_in(state: State) -> Talents:
    table = state.table

    def work() -> Talents:
        learned = {(each.name, each.trait) for person in table.all(Person) for each in person.talents}
        own = {(each.name, Trait(each.trait)) for each in table.all(CatalogueTalent)}
        return _shipped_talents() | learned | own

    return table.until_changed("talents", [Person, CatalogueTalent], work, despite=["points"])


def _names_of(row: Named) -> set[str]:
    return {spelling(str(row)), spelling(row.name)} if isinstance(row, Scene) else {spelling(str(row))}


class Names:
    """Where two share a name, the adventure's own is meant."""

    def __init__(self, state: State, adventure: UUID | None) -> None:
        self.state = state
        self.adventure = state.get(Adventure, adventure) if adventure else None
        self.own = {*self.adventure.cast, *self.adventure.cards} if self.adventure else set()
        self._job = adventure

    def find(self, name: str, *kinds: type[Wanted]) -> Wanted | None:
        """With kinds, only one of those, and the earlier kind if there are both."""
        wanted = spelling(name)
        for shelf in (self._near.get, self._far):
            found = shelf(wanted) or []
            for kind in kinds or (object,):
                if row := next((each for each in found if isinstance(each, kind)), None):
                    return row  # type: ignore[return-value]
        return None

    def linked(self, name: str, beside: Scene | None = None) -> Named | None:
        """A scene that names its namesake, such as its encounter, does not mean itself."""
        found: Named | None = self.find(name)
        if beside is not None and found == beside:
            return self.find(name, Encounter, Page, GhostCard) or found
        return found

    @cached_property
    def encounters(self) -> list[Encounter]:
        return [each for each in self.state.all(Encounter) if each.adventure_id == self._job]

    @cached_property
    def _near(self) -> dict[str, list[Named]]:
        closed = self.adventure is not None and not self.adventure.at_hand
        scenes = (running_order.on_file if closed else running_order.scenes_of)(self.state, self._job)
        own = sorted(self.own)
        cast = [each for id_ in own for each in self.state.all(Person, id=id_)]
        return _index(
            *sorted({*cast, *roster.stars(self.state)}, key=lambda each: each.created),
            *(each for id_ in own for each in self.state.all(GhostCard, id=id_)),
            *self.state.table.every(Page).under(filed_under, self._job),
            *scenes,
            *self.encounters,
        )

    def _far(self, name: str) -> list[Named]:
        every = self.state.table.every
        return [
            *every(Person).under(names_of, name),
            *every(Page).under(names_of, name),
            *every(GhostCard).under(names_of, name),
            *self._unfiled.get(name, []),
            *every(Adventure).under(names_of, name),
            *(
                each
                for each in every(Ghost).under(names_of, name)
                if each.at_hand and name in _names_of(each)
            ),
        ]

    @cached_property
    def _unfiled(self) -> dict[str, list[Named]]:
        over = Encounter.objects.filter(adventure=self._job, state=Encounter.State.OVER)
        return _index(
            *GhostCard.objects.filter(campaign=None),
            *self.state.all(Encounter, adventure_id=None),
            *over.filter(campaign=self.state.campaign),
        )

    def opponents(self) -> list[Character]:
        """Whoever a Star may be set against, the adventure's own first."""
        loose = [each for each in self.state.all(Ghost) if each.at_large]
        return sorted([*roster.extras(self.state), *loose], key=lambda each: not self._is_own(each))

    def _is_own(self, character: Character) -> bool:
        return (character.card if isinstance(character, Ghost) else character.id) in self.own

    def opponent(self, name: str) -> Character | None:
        """By any part of their name, as in “Dolores’s Haggle”."""
        words = set(spelling(name).split()) - {"the"}
        return next(_called(words, self.opponents()), None) if words else None


def _called(words: set[str], characters: Iterable[Character]) -> Iterator[Character]:
    return (each for each in characters if words <= set(spelling(each.name).split()))


def _index(*rows: Named) -> dict[str, list[Named]]:
    index: dict[str, list[Named]] = {}
    for row in rows:
        for name in _names_of(row):
            index.setdefault(name, []).append(row)
    return index
