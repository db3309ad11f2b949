"""What the names in an adventure's texts stand for. Only the Ghostmaster's pages ask."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TypeVar
from uuid import UUID

from campaigns.content import shipped_rows
from campaigns.models import Adventure
from campaigns.table import State
from characters import roster
from characters.models import CatalogueTalent, Character, Person
from encounters.models import Encounter
from ghosts.models import Ghost, GhostCard
from play.directory import spelling
from play.models import Page
from play.scenes import running_order
from play.scenes.models import Scene
from play.scenes.written_rolls import Talents
from rules.pools import Trait

Named = Person | Page | GhostCard | Scene | Encounter | Adventure | Ghost
Wanted = TypeVar("Wanted", bound=Named)


@cache
def _shipped_talents() -> Talents:
    return frozenset((row["name"], Trait(row["trait"])) for _, row in shipped_rows(CatalogueTalent))


def talents_in(state: State) -> Talents:
    learned = {(each.name, each.trait) for person in state.all(Person) for each in person.talents}
    own = {(each.name, Trait(each.trait)) for each in state.all(CatalogueTalent)}
    return _shipped_talents() | learned | own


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
        for shelf in ("_near", "_far"):
            found = getattr(self, shelf).get(wanted, [])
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
        return _index(
            *(each for each in self.state.all(Person) if each.id in self.own or each.is_star),
            *(each for each in self.state.all(GhostCard) if each.id in self.own),
            *Page.objects.filter(campaign=self.state.campaign, adventure=self._job).defer("body"),
            *scenes,
            *self.encounters,
        )

    @cached_property
    def _far(self) -> dict[str, list[Named]]:
        campaign = self.state.campaign
        return _index(
            *Person.objects.filter(campaign=campaign),
            *Page.objects.filter(campaign=campaign).defer("body"),
            *sorted(GhostCard.offered_in(campaign), key=lambda card: not card.campaign_id),
            *(each for each in self.state.all(Encounter) if each.adventure_id is None),
            *Encounter.objects.filter(campaign=campaign, adventure=self._job, state=Encounter.State.OVER),
            *Adventure.objects.filter(campaign=campaign).only("title"),
            *self.state.all(Ghost),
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
