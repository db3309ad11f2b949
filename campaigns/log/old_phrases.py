"""Entries of format 1 have no events. This is the one place that reads a line's words, to supply them."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from msgspec.structs import replace

from campaigns.log import events
from campaigns.log.events import Kind
from campaigns.log.wording import Line

# How the words that follow a ghost's name begin.
OF_A_GHOST: dict[Kind, dict[str, Callable[[UUID], events.Event]]] = {
    Kind.REVEAL: {" appears!": events.GhostAppears},
    Kind.ABILITY: dict.fromkeys([" uses ", " reaches for ", " touches ", " turns solid"], events.GhostActs),
    Kind.POWER: {
        " is hit for ": events.GhostHit,
        ".": events.GhostMissed,
        " heals: ": events.GhostHeals,
        " is back to Power ": events.GhostRests,
    },
    Kind.CAUGHT: {"": events.GhostCaught},
    Kind.TRAPPED: {"": events.GhostTrapped},
    Kind.ESCAPE: {
        " flees!": partial(events.GhostLeaves, fate="fled"),
        " is out of the trap!": partial(events.GhostReturns, out_of="trap"),
        " is loose again!": partial(events.GhostReturns, out_of="grid"),
        " is back.": partial(events.GhostReturns, out_of="hiding"),
        "": events.GhostEscapes,
    },
    Kind.GHOST: {
        " is emptied into ": events.GhostContained,
        " is dispelled!": partial(events.GhostLeaves, fate="dispelled"),
        " is exorcised!": partial(events.GhostLeaves, fate="exorcised"),
        " is destroyed!": partial(events.GhostLeaves, fate="destroyed"),
    },
}
OF_THE_GRID = {
    ("The Containment Grid loses power!",): "power failure",
    ("The Containment Grid is shut down!",): "shut down",
    ("The Containment Grid is destroyed!",): "destroyed",
    ("The Containment Grid is rebuilt.",): "running",
    ("The Containment Grid is running again.",): "running",
}


def with_event(line: Line) -> Line:
    event = _event_in(line) if line.kind in OF_A_GHOST else None
    return replace(line, event=event) if event else line


def _event_in(line: Line) -> events.Event | None:
    if not line.about:
        return next((events.GridChanges(now) for text, now in OF_THE_GRID.items() if line.text == text), None)
    # A name is a piece of its own, so none can pass for one of these phrases.
    pieces = (
        piece for before, piece in zip(line.text, line.text[1:], strict=False) if not isinstance(before, str)
    )
    said = next((piece for piece in pieces if isinstance(piece, str)), "")
    return next(
        (make(line.about[0]) for start, make in OF_A_GHOST[line.kind].items() if said.startswith(start)), None
    )
