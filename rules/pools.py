"""From a character and whatever ails them to the dice they roll."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum


class Trait(StrEnum):
    BRAINS = "brains"
    MUSCLES = "muscles"
    MOVES = "moves"
    COOL = "cool"
    POWER = "power"

    @property
    def label(self) -> str:
        return self.title()


TRAITS = (Trait.BRAINS, Trait.MUSCLES, Trait.MOVES, Trait.COOL)
HIGHEST_SCORE = 99


class Use(StrEnum):
    INITIATIVE = "initiative"
    MOVEMENT = "movement"
    DODGING = "dodging"
    SHOOTING = "shooting"
    THROWING = "throwing"
    BRAWLING = "brawling"

    @property
    def trait(self) -> Trait:
        return Trait.MUSCLES if self is Use.BRAWLING else Trait.MOVES


@dataclass(frozen=True)
class Talent:
    name: str
    trait: Trait
    bonus: int = 3
    uses: tuple[Use, ...] = ()

    def __post_init__(self) -> None:
        # Sheets, log entries and archives from before throwing was a use hold Throw as good for shooting.
        if self.name.casefold() == "throw" and self.uses == (Use.SHOOTING,):
            object.__setattr__(self, "uses", (Use.THROWING,))


@dataclass(frozen=True)
class Modifier:
    """One effect's bearing on one Trait."""

    name: str
    trait: Trait
    dice: int = 0
    halves: bool = False
    floor: int = 1


@dataclass(frozen=True)
class Pool:
    name: str
    trait: Trait
    parts: tuple[tuple[str, int], ...]
    uses: tuple[Use, ...] = ()

    @property
    def dice(self) -> int:
        return sum(dice for _, dice in self.parts)

    @property
    def is_talent(self) -> bool:
        return self.name != self.trait.label

    @property
    def breakdown(self) -> str:
        (name, dice), *rest = self.parts
        changes = (f"{'+' if more > 0 else '−'} {abs(more)} {why}" for why, more in rest)
        return " ".join([f"{name} {dice}", *changes])

    def plus(self, why: str, dice: int) -> "Pool":
        return Pool(self.name, self.trait, (*self.parts, (why, dice)), self.uses) if dice else self


def trait_pool(trait: Trait, score: int, modifiers: Iterable[Modifier]) -> Pool:
    pool = Pool(trait.label, trait, ((trait.label, score),))
    # Gains first, so that a floor never swallows a loss; halving last, and only once.
    mine = sorted((m for m in modifiers if m.trait == trait), key=lambda m: (-m.floor, -m.dice))
    for modifier in mine:
        pool = pool.plus(modifier.name, max(modifier.dice, min(modifier.floor - pool.dice, 0)))
    if halving := next((m for m in mine if m.halves), None):
        pool = pool.plus(halving.name, -(pool.dice // 2))
    return pool


def pools(
    scores: Mapping[Trait, int], talents: Collection[Talent] = (), modifiers: Collection[Modifier] = ()
) -> tuple[Pool, ...]:
    """Each Trait, followed by its Talents, which rise and fall with it."""
    found = []
    for trait, score in scores.items():
        base = trait_pool(trait, score, modifiers)
        found.append(base)
        found += [
            Pool(talent.name, trait, (*base.parts, (talent.name, talent.bonus)), talent.uses)
            for talent in talents
            if talent.trait == trait
        ]
    return tuple(found)


def best(available: Collection[Pool], traits: Collection[Trait] = (), use: Use | None = None) -> Pool:
    """The largest of these Traits and the Talents made for this use. A ghost without them has Power."""
    wanted = traits or ([use.trait] if use else [])
    plain = [pool for pool in available if not pool.is_talent]
    fitting = (
        [pool for pool in plain if pool.trait in wanted]
        or [pool for pool in plain if pool.trait == Trait.POWER]
        or plain
    )
    return max([*fitting, *(pool for pool in available if use in pool.uses)], key=lambda pool: pool.dice)
