"""What the room has seen lately, and of whom. The whole screen is drawn from this and the screen's seat."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from uuid import UUID

from campaigns.log import history
from campaigns.log.events import GhostHit, GhostMissed, ShotFired
from campaigns.log.history import SeenEntry, SeenLine
from campaigns.members.seats import Seat
from characters.models import Character, Person
from characters.panels import name_of, portrait_of
from ghosts.models import Ghost


@dataclass(frozen=True)
class Actor:
    name: str
    portrait: str
    looks_like: str = ""


class _Visible:
    """The people and ghosts that a seat may see, by id. It walks none of an old campaign's Extras."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def __contains__(self, id_: UUID | None) -> bool:
        return self.get(id_) is not None

    def __getitem__(self, id_: UUID) -> Character:
        if (found := self.get(id_)) is None:
            raise KeyError(id_)
        return found

    def get(self, id_: UUID | None) -> Character | None:
        table = self.seat.table
        found = id_ and (table.at_hand(Person).get(id_) or table.at_hand(Ghost).get(id_))
        if id_ and not found and (ghost := table.every(Ghost).rows.get(id_)):
            found = ghost if ghost.fate in Ghost.NO_MORE else None  # Its going is still to be shown.
        return found if found and found.visible_to(self.seat) else None


@dataclass(frozen=True)
class Room:
    seat: Seat

    @cached_property
    def entries(self) -> list[SeenEntry]:
        """Newest first. They are counted once the secrets are cut, so a hidden one pushes nothing out."""
        return list(islice(history.seen(self.seat, history.newest(self.seat.table)), history.SHOWN_LIVE))

    @cached_property
    def standing(self) -> list[SeenEntry]:
        return [entry for entry in self.entries if not (entry.undone or entry.is_reversal)]

    @cached_property
    def characters(self) -> _Visible:
        return _Visible(self.seat)

    def actor(self, id_: UUID) -> Actor:
        character = self.characters[id_]
        looks_like = character.looks_like if isinstance(character, Ghost) else ""
        return Actor(name_of(self.seat, character), portrait_of(self.seat, character), looks_like)

    def looking_back(self) -> Iterator[tuple[SeenEntry, SeenLine]]:
        return ((entry, line) for entry in self.standing for line in reversed(entry.lines))

    def volley(self, ghost: UUID, landed_in: SeenEntry | None = None) -> dict[UUID, bool]:
        """Who fired at this ghost and whether they hit: in the open volley, or in one that has landed."""
        shots: dict[UUID, bool] = {}
        gathering = landed_in is None
        for entry, line in self.looking_back():
            match line.event:
                case GhostHit() | GhostMissed() if line.event.ghost == ghost:
                    if gathering:
                        break
                    gathering = entry is landed_in
                case ShotFired(shooter, target, hit) if gathering and target == ghost:
                    shots.setdefault(shooter, hit)
        return dict(reversed(shots.items()))
