"""What an import yields. `None` means that the file does not give the value.

Two records are equal when they hold the same character, wherever and however it was read.
"""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Kind = Literal["star", "extra", "ghost"]
Trait = Literal["brains", "muscles", "moves", "cool"]
Touch = Literal["nothing", "stun", "slime"]
Settings = tuple[tuple[str, str | int | bool], ...]

TRAITS: tuple[Trait, ...] = ("brains", "muscles", "moves", "cool")


@dataclass(frozen=True)
class AbilityRecord:
    name: str
    description: str = ""
    custom: bool = field(default=False, compare=False)
    settings: Settings = ()
    score: int | None = None


@dataclass(frozen=True)
class TalentRecord:
    name: str
    trait: Trait | None
    dice: int | None


@dataclass(frozen=True, kw_only=True)
class CharacterRecord:
    name: str | None = None
    brains: int | None = None
    cool: int | None = None
    goal: str | None = None
    notes: str = ""
    place: str = field(default="", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)

    @property
    def missing(self) -> tuple[str, ...]:
        """The fields to ask for, or to roll, before saving."""
        return self._empty("name", "brains", "cool", "goal")

    def as_json(self) -> dict[str, Any]:
        values = {**asdict(self), "missing": self.missing}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}

    def _empty(self, *names: str) -> tuple[str, ...]:
        return tuple(name for name in names if getattr(self, name) in (None, "", ()))


@dataclass(frozen=True, kw_only=True)
class GhostRecord(CharacterRecord):
    kind: Literal["ghost"] = "ghost"
    power: int | None = None
    touch: Touch | None = None
    mannerisms: str | None = None
    history: str | None = None
    ghost_class: int | None = None
    materialized: bool = False
    abilities: tuple[AbilityRecord, ...] = ()
    victim_form: str = ""
    slaves: tuple[str, ...] = ()
    looks_like: str = ""
    face: str = ""
    weakness: str = ""
    beyond_reason: bool = False
    published: bool = field(default=False, compare=False)
    materialized_given: bool = field(default=False, compare=False)
    beyond_reason_given: bool = field(default=False, compare=False)

    @property
    def missing(self) -> tuple[str, ...]:
        return super().missing + self._empty("power", "touch", "mannerisms", "abilities")

    def as_json(self) -> dict[str, Any]:
        values = super().as_json()
        del values["materialized_given"], values["beyond_reason_given"]
        return values | {
            "abilities": [ability.name for ability in self.abilities],
            "custom_abilities": [
                {"name": ability.name, "description": ability.description, **dict(ability.settings)}
                for ability in self.abilities
                if ability.custom
            ],
            "scores": [
                {"name": ability.name, "score": ability.score}
                for ability in self.abilities
                if ability.score is not None
            ],
        }


@dataclass(frozen=True, kw_only=True)
class PersonRecord(CharacterRecord):
    kind: Literal["star", "extra"] = "star"
    muscles: int | None = None
    moves: int | None = None
    brownie_points: int | None = None
    talents: tuple[TalentRecord, ...] = ()
    secret_notes: str = ""

    @property
    def missing(self) -> tuple[str, ...]:
        missing = super().missing + self._empty("muscles", "moves")
        if self.kind == "star":
            missing += self._empty("brownie_points")
        if any(talent.trait is None or talent.dice is None for talent in self.talents):
            missing += ("talents",)
        return missing


Record = GhostRecord | PersonRecord
