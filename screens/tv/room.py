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
from campaigns.models import Reveal
from characters.models import Character, Person
from characters.panels import name_of, portrait_of
from ghosts.models import Ghost


@dataclass(frozen=True)
class Actor:
    name: str
    portrait: str
    looks_like: str = ""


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
    def characters(self) -> dict[UUID, Character]:
        table = self.seat.table

        def work() -> dict[UUID, Character]:
            everyone: list[Character] = [*table.all(Person), *table.all(Ghost)]
            return {each.id: each for each in everyone if each.visible_to(self.seat)}

        name = "known to the room", self.seat.audience
        return table.until_changed(name, [Person, Ghost, Reveal], work, despite=["points"])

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
