"""A job's parts, joined into an adventure."""

from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path

from adventures import slots
from adventures.scenes.script import (
    EncounterScript,
    ExtraScript,
    GhostScript,
    PageScript,
    SceneScript,
    Script,
)
from characters.strangers import Stranger
from jobs.circumstances import Circumstances
from jobs.models import TABLES, Apparition, Client, Complaint, JobPart, Place, Reason, Twist
from rules.money import dollars
from rules.pools import TRAITS, Talent, Trait

OUTLINE = Path(__file__).parent / "content" / "outline.md"
LONGEST_TITLE = 80
# Somebody who used to be alive.
GHOST_CLASS = 4


@cache
def _outline() -> dict[str, str]:
    """Each section's text, by its heading."""
    sections = f"\n{OUTLINE.read_text(encoding='utf-8')}".split("\n# ")[1:]
    return {heading: text.strip() for heading, _, text in (each.partition("\n") for each in sections)}


def _traits(*scores: int) -> dict[Trait, int]:
    return dict(zip(TRAITS, scores, strict=True))


@dataclass(frozen=True)
class Scores:
    brains: int
    cool: int
    power: int
    touch: str
    abilities: tuple[str, ...]


@dataclass(frozen=True)
class Job:
    client: Client
    place: Place
    apparition: Apparition
    reason: Reason
    complaint: Complaint
    twist: Twist
    fee: int
    witness: Stranger
    visitor: Stranger
    scores: Scores
    circumstances: Circumstances

    @property
    def title(self) -> str:
        whole = f"{self.complaint} at {self.place}"
        return whole if len(whole) <= LONGEST_TITLE else self.complaint.name

    @property
    def role(self) -> str:
        """Someone whom the firm already knows has not taken up a new trade to suit the place."""
        if self.circumstances.is_creditor:
            return "creditor"
        return "repeat customer" if self.circumstances.returning_client else self.place.boss

    @property
    def calling(self) -> str:
        known = self.circumstances.returning_client
        return f"ringing about {self.place}" if known else f"{self.role} of {self.place}"

    @property
    def rows(self) -> dict[str, JobPart]:
        return {part: getattr(self, part) for part in TABLES}

    @property
    def credits(self) -> str:
        """Kept in the case file's notes, which is how later rolls know what has been used."""
        return f"Rolled from the tables: {'; '.join(map(str, self.rows.values()))}."

    @cached_property
    def told(self) -> dict[str, dict[str, str]]:
        """Each row's columns, as one paragraph each and with their slots filled."""
        return {
            part: {name: self._tell(row, name) for name in row.columns()} for part, row in self.rows.items()
        }

    def _tell(self, row: JobPart, column: str) -> str:
        text = " ".join(getattr(row, column).split())
        return slots.fill(text, self._borrowed) if row.takes_slots(column) else text

    @cached_property
    def _borrowed(self) -> dict[str, str]:
        names = self.client.name, self.apparition.name, self.witness.name, self.visitor.name
        return {
            **dict(zip(slots.PEOPLE, names, strict=True)),
            **{slot: getattr(self.place, slot) for slot in slots.OF_THE_PLACE},
            **slots.PRONOUNS[self.apparition.pronoun],
            "place": self.place.name,
        }

    @property
    def clues(self) -> list[str]:
        reason = self.told["reason"]
        return [reason["on_paper"], reason["hearsay"], reason["relic"], self.told["twist"]["clue"]]

    def script(self) -> Script:
        bust, order = f"The bust in {self.place.arena}", f"Work order: {self.place}"
        words = {
            **self._borrowed,
            **{f"{part}.{name}": text for part, row in self.told.items() for name, text in row.items()},
            "role": self.role,
            "calling": self.calling,
            "fee": dollars(self.fee),
            "raise": dollars(max(round(self.fee / 500), 1) * 50),
            "breakages": "\n".join(
                f"- Breakage: {slots.fill(line, self._borrowed)}" for line in self.place.breakages()
            ),
            "abilities": ", ".join(self.scores.abilities) or "none",
            "history": "The team has met this ghost before. " * bool(self.circumstances.returning_ghost),
            "news": self.circumstances.news,
            "bust": bust,
            "order": order,
        }
        text = {heading: slots.fill(body, words).strip() for heading, body in _outline().items()}
        briefing, work_order, tactics = text.pop("Briefing"), text.pop("Work order"), text.pop("Tactics")
        return Script(
            title=self.title,
            client=f"{self.client}, {self.role}",
            place=slots.capitalised(self.place.name),
            fee=self.fee,
            briefing=briefing,
            notes=self.credits,
            scenes=[SceneScript(slots.fill(heading, words), body) for heading, body in text.items()],
            extras=self._extras(),
            ghosts=[self._ghost()],
            handouts=[PageScript(order, work_order)],
            encounters=[EncounterScript(bust, [self.apparition.name], notes=tactics)],
        )

    def _extras(self) -> list[ExtraScript]:
        return [
            ExtraScript(
                self.client.name,
                _traits(3, 2, 2, 2),
                [Talent("Haggle", Trait.COOL)],
                self.client.goal,
                self.client.manner,
                f"The client, {self.calling}.",
            ),
            ExtraScript(
                self.witness.name,
                talents=[Talent("Gossip", Trait.COOL)],
                goal="Be listened to, for once",
                manner=self.witness.quirk,
                notes=f"The {self.place.staff}, who knows this much: {self.told['reason']['hearsay']}",
            ),
            ExtraScript(
                self.visitor.name,
                _traits(3, 2, 2, 3),
                goal=self.twist.wants,
                manner=self.visitor.quirk,
                notes=f"{slots.capitalised(self.twist.visitor)}. {self.told['twist']['secret']}",
            ),
        ]

    def _ghost(self) -> GhostScript:
        story = {
            "ghost_class": GHOST_CLASS,
            "looks_like": self.apparition.looks_like,
            "face": self.apparition.face,
            "goal": self.reason.goal,
            "mannerisms": self.apparition.mannerisms,
            "history": self.told["reason"]["why"],
        }
        if card := self.circumstances.returning_ghost:
            story = {name: getattr(card, name) for name in story}
        return GhostScript(self.apparition.name, asdict(self.scores) | story)
