"""What a file holds, for a look before it is imported."""

from dataclasses import dataclass
from typing import Self

from adventures.scenes.script import EncounterScript, ExtraScript, GhostScript
from exchange.adventures.reading import Manuscript
from maps.scripts import MapScript
from rules import words
from rules.money import dollars

MOST_WARNINGS = 30


@dataclass(frozen=True)
class Contents:
    title: str
    client: str
    place: str
    fee: int
    # The one text that players read without being shown it.
    briefing: str
    scenes: list[str]
    encounters: list[str]
    extras: list[str]
    ghosts: list[str]
    handouts: list[str]
    pages: list[str]
    new_abilities: list[str]
    pictures: int
    warnings: list[str]

    @classmethod
    def of(cls, manuscript: Manuscript) -> Self:
        script, unlisted = manuscript.script, len(manuscript.warnings) - MOST_WARNINGS
        return cls(
            *(script.title, script.client, script.place, script.fee, script.briefing),
            scenes=[_remarked(each.title, "aside" * each.aside, _map(each.map)) for each in script.scenes],
            encounters=[_encounter(each) for each in script.encounters],
            extras=[_extra(each) for each in script.extras],
            ghosts=[_ghost(each) for each in script.ghosts],
            handouts=[each.title for each in script.handouts if each.is_handout],
            pages=[each.title for each in script.handouts if not each.is_handout],
            new_abilities=[each.name for each in manuscript.new_abilities],
            pictures=manuscript.pictures,
            warnings=[*manuscript.warnings[:MOST_WARNINGS], *[f"And {unlisted:,} more."] * (unlisted > 0)],
        )

    def particulars(self) -> list[tuple[str, str]]:
        facts = {"Client": self.client, "Place": self.place, "Fee": dollars(self.fee) if self.fee else ""}
        return [(label, fact) for label, fact in facts.items() if fact]

    def lists(self) -> list[tuple[str, list[str]]]:
        found = {
            "Scenes": self.scenes,
            "Encounters": self.encounters,
            "Extras": self.extras,
            "Ghosts": self.ghosts,
            "Handouts": self.handouts,
            "Secret pages": self.pages,
            "New Ghostly Abilities": self.new_abilities,
            "Pictures": [words.count(self.pictures, "picture")] if self.pictures else [],
        }
        return [(label, names) for label, names in found.items() if names]


def _remarked(name: str, *remarks: str) -> str:
    return f"{name} ({said})" if (said := ", ".join(filter(None, remarks))) else name


def _map(ground: MapScript | None) -> str:
    return f"map {ground.columns}×{ground.rows}" if ground else ""


def _encounter(encounter: EncounterScript) -> str:
    return _remarked(encounter.name, *encounter.ghosts, _map(encounter.map))


def _extra(extra: ExtraScript) -> str:
    scores = (f"{trait.title()} {score}" for trait, score in extra.scores.items())
    return _remarked(extra.name, *scores, *(talent.name for talent in extra.talents))


def _ghost(ghost: GhostScript) -> str:
    scores = (f"{name.title()} {ghost.fields[name]}" for name in ("brains", "cool", "power"))
    return _remarked(ghost.name, *scores, *ghost.fields["abilities"])
