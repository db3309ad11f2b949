"""What an encounter may ask of a map, without knowing whether it has one."""

from dataclasses import dataclass

from campaigns.engine.table import State
from encounters.models import Participant
from toolkit.wires import Wire


@dataclass(frozen=True)
class Distance:
    spaces: int
    metres: float


class Ground:
    """With no map, nothing is known and the Ghostmaster says."""

    def distance(self, state: State, here: Participant, there: Participant) -> Distance | None:
        return None

    def in_front(self, state: State, participant: Participant) -> list[Participant] | None:
        return None


surveyor: Wire[Ground] = Wire("who measures the ground")


def distance(state: State, here: Participant, there: Participant) -> Distance | None:
    return surveyor.value.distance(state, here, there)


def in_front(state: State, participant: Participant) -> list[Participant] | None:
    return surveyor.value.in_front(state, participant)
