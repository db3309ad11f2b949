"""A marked text with its cues drawn as controls, as plain data for the `scene_text` tag."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.utils.safestring import SafeString

from adventures.models import Scene
from adventures.scenes import pictures
from adventures.scenes.answers import RollResults
from adventures.scenes.cue_kinds import Cue
from adventures.scenes.marking import Marked, mark
from adventures.scenes.names import talents_in
from adventures.scenes.playbook import Playbook
from campaigns.members.seats import Seat
from characters import roster


@dataclass(frozen=True)
class PersonOption:
    id: UUID
    name: str
    note: str = ""


@dataclass(frozen=True)
class DrawnCue:
    cue: Cue
    control: object


Piece = SafeString | DrawnCue


class Drawing:
    """Only the current scene's controls can be pressed, though any scene's links open."""

    def __init__(self, seat: Seat, scene: Scene) -> None:
        self.seat = seat
        self.scene = scene
        self.playbook = Playbook(seat.table, scene)
        self.answers = RollResults(seat, self.playbook.beats if scene.current else [])

    def aside(self, scene: Scene | None = None) -> "Drawing":
        """For text that is only being read, such as another scene of the adventure."""
        scene = scene or self.scene
        other = Drawing(self.seat, Scene(id=scene.id, adventure_id=scene.adventure_id, plates=scene.plates))
        other.playbook.names = self.playbook.names
        return other

    def marked(self, text: str) -> Marked:
        return mark(text, talents_in(self.seat.table), pictures.images(self.seat, self.scene))

    def pieces(self, text: str) -> list[Piece]:
        return list(self._drawn(self.marked(text)))

    def _drawn(self, marked: Marked) -> Iterator[Piece]:
        for piece in marked.pieces:
            if not isinstance(piece, Cue):
                yield piece
            elif (control := piece.control(self)) is not None:
                yield DrawnCue(piece, control)

    def at(self, name: str) -> str:
        """The address of one of the scene's commands, or nothing while it cannot be pressed."""
        return self.seat.address(name, self.scene.id) if self.scene.current else ""

    @cached_property
    def players(self) -> list[PersonOption]:
        table = self.seat.table
        return [
            PersonOption(
                each.id, each.name, ", ".join(s.name for s in roster.stars(table) if s.player_id == each.id)
            )
            for each in sorted(table.members.values(), key=lambda each: each.created)
            if not each.is_ghostmaster
        ]
