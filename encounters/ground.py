"""What an encounter may ask of a map, without knowing whether it has one."""

from dataclasses import dataclass

from campaigns.table import State
from encounters.models import Participant


@dataclass(frozen=True)
class Distance:
    hexes: int
    metres: float


class Ground:
    """With no map, nothing is known and the Ghostmaster says."""

    def distance(self, state: State, here: Participant, there: Participant) -> Distance | None:
        return None

    def in_front(self, state: State, participant: Participant) -> list[Participant] | None:
        return None


# The maps app puts its own here.
current = Ground()
