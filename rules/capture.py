from collections.abc import Collection
from dataclasses import dataclass

from rules.dice import Roll
from rules.house import HouseRules


def damage(margin: int, ghost: bool) -> int:
    if margin < 0:
        return 0
    return 1 if ghost else 1 + margin // 5


@dataclass(frozen=True)
class Shot:
    total: int
    ghost: bool
    difficulty: int

    @property
    def margin(self) -> int:
        return self.total - self.difficulty

    @property
    def hit(self) -> bool:
        return self.margin >= 0

    @property
    def damage(self) -> int:
        return damage(self.margin, self.ghost)


@dataclass(frozen=True)
class Volley:
    """Shots resolved together against a ghost that had this Power before them."""

    power: int
    shots: Collection[Shot]

    @property
    def hits(self) -> list[Shot]:
        return [shot for shot in self.shots if shot.hit]

    @property
    def damage(self) -> int:
        return sum(shot.damage for shot in self.shots)

    @property
    def power_left(self) -> int:
        return max(self.power - self.damage, 0)

    @property
    def margins(self) -> int:
        return sum(shot.margin for shot in self.hits)

    @property
    def catches_outright(self) -> bool:
        return bool(self.hits) and self.power_left == 0

    @property
    def forces_capture_roll(self) -> bool:
        return len(self.hits) >= 2 and not self.catches_outright


def is_caught(capture_roll: int, margins: int, rules: HouseRules) -> bool:
    return capture_roll < margins or (capture_roll == margins and rules.capture_tie == "caught")


def turns_to_trap(power: int, power_when_caught: int, rules: HouseRules) -> int:
    return 2 + (power if rules.trap_count == "current" else power_when_caught)


def healing(roll: Roll) -> int:
    return (6 in roll.plain_faces) + roll.ghost


def healed(power: int, maximum: int, roll: Roll) -> int:
    return min(power + healing(roll), maximum)
