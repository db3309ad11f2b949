"""An adventure's scenes and clues, for its case file."""

from dataclasses import dataclass
from typing import Any

from adventures.models import Clue, Scene, SceneMap
from adventures.scenes import case_board, notes, panels, running_order
from adventures.scenes.controls import Drawing, Piece
from campaigns.members.seats import Seat
from campaigns.models import Adventure


@dataclass(frozen=True)
class Filed:
    scene: panels.SceneListed
    pieces: list[Piece]
    prints: list[panels.Print]
    has_map: bool


def contents(seat: Seat, job: Adventure) -> dict[str, Any]:
    found: dict[str, Any] = {"clues": case_board.pinned(seat, Clue.objects.filter(adventure=job))}
    if not seat.is_ghostmaster:
        return found
    scenes = running_order.on_file(seat.table, job.id)
    mapped = set(SceneMap.objects.filter(scene__adventure=job).values_list("scene", flat=True))
    blank = Drawing(seat, Scene(adventure_id=job.id))
    remaining = notes.remaining(job.notes, {each.cut_from for each in scenes})
    return found | {
        "scenes": [
            Filed(
                panels.SceneListed.of(each),
                blank.aside(each).pieces(each.body),
                panels.prints(seat, each),
                each.id in mapped,
            )
            for each in scenes
        ],
        "notes": blank.pieces(remaining) if remaining else [],
        "notes_have_headings": any(part.title for part in notes.parts(remaining)),
    }
