"""Firehouse's own addition: devices that Stars build, and what any gear may add dice to."""

from enum import StrEnum

from rules.house import HouseRules
from rules.time import HOUR


class Task(StrEnum):
    """What a card of gear is good for. The values are stored."""

    SHOOTING = "shooting"
    HOLDING = "holding"
    DODGING = "dodging"
    BRAWLING = "brawling"
    READINGS = "readings"
    TRACK = "track"

    @property
    def label(self) -> str:
        """Reads on from "two dice for"."""
        return "a track" if self is Task.TRACK else self.value


def are_played(rules: HouseRules) -> bool:
    return rules.gadgets == "on"


def difficulty(dice: int, rules: HouseRules) -> int:
    return rules.gadget_difficulty + dice * rules.gadget_difficulty_a_die


def minutes(dice: int, rules: HouseRules) -> int:
    return dice * rules.gadget_hours * HOUR
