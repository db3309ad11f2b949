"""One scene as the Ghostmaster runs it: its cues, and the rows that they name."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from adventures.models import Beat, Scene
from adventures.scenes import running_order
from adventures.scenes.cue_kinds import Cue
from adventures.scenes.marking import Marked, mark
from adventures.scenes.names import Named, Names, talents_in
from campaigns.engine.table import State
from campaigns.models import Adventure
from characters.models import Person
from encounters.models import Encounter
from journal.models import Page
from rules.refusal import Refusal

Wanted = TypeVar("Wanted", bound=Cue)
Linked = TypeVar("Linked", bound=Named)


@dataclass
class Playbook:
    state: State
    scene: Scene

    @cached_property
    def names(self) -> Names:
        return Names(self.state, self.scene.adventure_id)

    @cached_property
    def marked(self) -> Marked:
        return mark(self.scene.body, talents_in(self.state))

    @cached_property
    def beats(self) -> list[Beat]:
        return running_order.beats_of(self.state, self.scene)

    def beats_for(self, cue: str) -> list[Beat]:
        return [each for each in self.beats if each.cue == cue]

    def cue(self, kind: type[Wanted], key: str) -> Wanted:
        """The notes of its adventure, encounters and Extras are read beside it, so their cues count."""
        if not self.scene.current:
            raise Refusal("The table has moved on to another scene.")
        beside = [each for each in self.state.all(Adventure) if each.id == self.scene.adventure_id]
        noted: list[Adventure | Encounter | Person] = [
            *beside,
            *self.state.all(Encounter),
            *self.state.table.all(Person),
        ]
        for text in (self.scene.body, *(each.notes for each in noted if each.notes)):
            for cue in mark(text, talents_in(self.state)).all(kind):
                if cue.key == key:
                    return cue
        raise Refusal("The scene no longer says that.")

    def linked(self, kind: type[Linked]) -> list[Linked]:
        found = (self.names.linked(name, self.scene) for name in self.marked.names_linked)
        return list(dict.fromkeys(each for each in found if isinstance(each, kind)))

    def extras(self) -> list[Person]:
        return [each for each in self.linked(Person) if not (each.is_star or each.retired)]

    def handouts(self) -> list[Page]:
        return self.linked(Page)
