"""`[[A name]]` opens what it names, goes to that scene, or offers to make it."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlencode

from adventures.models import Scene
from adventures.scenes.controls import Drawing
from adventures.scenes.cue_kinds import Cue, CueKind
from campaigns.models import Adventure
from characters.models import Person
from encounters.models import Encounter
from ghosts.models import Ghost, GhostCard
from journal.models import Page

STYLES = {
    Person: "person",
    Page: "page",
    GhostCard: "ghost",
    Ghost: "ghost",
    Scene: "scene",
    Encounter: "ghost",
}


@dataclass(frozen=True)
class LinkControl:
    does: Literal["open", "begin", "leave"]
    address: str
    style: str = ""


@dataclass(frozen=True)
class Link(Cue):
    name: str

    def control(self, drawing: Drawing) -> LinkControl:
        seat, scene = drawing.seat, drawing.scene
        found = drawing.playbook.names.linked(self.name, scene)
        if isinstance(found, Scene) and scene.current and not (found.aside or found.current):
            return LinkControl("begin", seat.address("begin-scene", found.id))
        if isinstance(found, Adventure):
            return LinkControl("leave", seat.address("adventure", found.id))
        query = urlencode({"name": self.name, "adventure": scene.adventure_id or ""})
        address = f"{seat.address('look-up' if found else 'make-linked')}?{query}"
        return LinkControl("open", address, STYLES[type(found)] if found else "missing")


KIND = CueKind(
    examples={"[[A name]]": "brings in an Extra, handout, ghost or scene, or makes one."},
    from_link=Link,
)
