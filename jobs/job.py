"""A job's parts, joined into an adventure."""

import re
from dataclasses import asdict, dataclass
from functools import cached_property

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
from jobs.outlines import Outline, passages
from rules import time
from rules.money import dollars
from rules.pools import TRAITS, Talent, Trait

LONGEST_TITLE = 80
# Somebody who used to be alive.
GHOST_CLASS = 4
LODGER_POWER = 2
LODGER_GOAL = "Find a quiet haunt of its own"
TEATIME = 17 * time.HOUR
# For rows that leave these out.
ANY_WEAKNESS = "a really firm tone of voice"
ANY_FAREWELL = "{he} looks round, finds nothing left to complain of, and fades away."
ANY_LINE = "I have as much right to be here as you have."
_RESULT = re.compile(r"\s+(?=(?:Success|Failure): )")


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
    outline: Outline
    # The second ghost, if the outline has one.
    lodger: Apparition
    # The Power that suited the team when it was rolled.
    sized_for: int
    clock: int
    has_tracks: bool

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
        return f"Rolled from the tables: {'; '.join(map(str, [self.outline.name, *self.rows.values()]))}."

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

    @property
    def weakness(self) -> str:
        card = self.circumstances.returning_ghost
        written = card.weakness if card else ""
        return (written[:1].lower() + written[1:] or self.apparition.weakness or ANY_WEAKNESS).rstrip(".")

    @cached_property
    def _words(self) -> dict[str, str]:
        """All that an outline may name in braces."""
        reason, lodger, outline = self.told["reason"], self.lodger, self.outline
        own = {
            **{f"outline.{name}": getattr(outline, name) for name in ("call", "terms", "plea", "truth")},
            "farewell": reason["farewell"] or ANY_FAREWELL,
            "breakages": "\n".join(f"- Breakage: {line}" for line in self.place.breakages()),
            "cameos": "\n\n".join(each.text for each in self.circumstances.cameos),
        }
        words = {
            **self._borrowed,
            **{
                f"{part}.{name}": _RESULT.sub("\n- ", text)
                for part, row in self.told.items()
                for name, text in row.items()
            },
            "role": self.role,
            "calling": self.calling,
            "fee": dollars(self.fee),
            "raise": dollars(max(round(self.fee / 500), 1) * 50),
            "abilities": ", ".join(self.scores.abilities) or "none",
            "history": "The team has met this ghost before. " * bool(self.circumstances.returning_ghost),
            "news": self.circumstances.news,
            "teatime": "5 pm tomorrow" if self.clock % time.DAY > TEATIME else "5 pm",
            "bust": f"The bust in {self.place.arena}",
            "order": f"Work order: {self.place}",
            "weakness": self.weakness,
            "ways": f"Ways: {reason['ways']}\n" if reason["ways"] else "",
            "visitor.line": self.told["twist"]["says"] or ANY_LINE,
            "lodger": lodger.name,
            "lodger.goal": LODGER_GOAL,
            "lodger.weakness": lodger.weakness or ANY_WEAKNESS,
            "lodger.says": self._tell(lodger, "says"),
            "lodger.looks_like": lodger.looks_like,
            "lodger.mannerisms": lodger.mannerisms,
        }
        own["kindly"] = passages()[f"kindly, {'with' if self.has_tracks else 'without'} tracks"]
        for name, text in (own | dict(passages())).items():
            words[name] = slots.fill(text, words).strip()
        return words

    def script(self) -> Script:
        words, cameos = self._words, self.circumstances.cameos
        ghosts = [self._ghost(), *([self._lodger()] if self.outline.has_a_lodger else [])]
        bust = EncounterScript(
            words["bust"],
            [each.name for each in ghosts],
            notes=words["tactics"],
            sized_for=0 if self.circumstances.returning_ghost else self.sized_for,
        )
        return Script(
            title=self.title,
            client=f"{self.client}, {self.role}",
            place=slots.capitalised(self.place.name),
            fee=self.fee,
            briefing=words["briefing"],
            notes=self.credits,
            scenes=[
                SceneScript(slots.fill(title, words), slots.fill(body, words).strip())
                for title, body in self.outline.scenes.items()
            ],
            extras=[*self._extras(), *(extra for each in cameos for extra in each.extras)],
            ghosts=[*ghosts, *(ghost for each in cameos for ghost in each.ghosts)],
            handouts=[PageScript(words["order"], words["work order"])],
            encounters=[bust],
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
            *(
                ExtraScript(each.name, goal=each.goal, manner=each.manner, notes=each.notes)
                for each in self.outline.extras
            ),
        ]

    def _ghost(self) -> GhostScript:
        story = {
            "ghost_class": GHOST_CLASS,
            "looks_like": self.apparition.looks_like,
            "face": self.apparition.face,
            "goal": self.reason.goal,
            "mannerisms": self.apparition.mannerisms,
            "weakness": slots.capitalised(self.weakness),
            "history": self.told["reason"]["why"],
        }
        if card := self.circumstances.returning_ghost:
            story = {name: getattr(card, name) for name in story}
        return GhostScript(self.apparition.name, asdict(self.scores) | story)

    def _lodger(self) -> GhostScript:
        row = self.lodger
        story = {
            "ghost_class": GHOST_CLASS,
            "looks_like": row.looks_like,
            "face": row.face,
            "goal": LODGER_GOAL,
            "mannerisms": row.mannerisms,
            "weakness": slots.capitalised(row.weakness or ANY_WEAKNESS),
            "history": f"Lost a good haunt to a car park, and moved into the attic of {self.place}.",
        }
        return GhostScript(row.name, asdict(Scores(1, 1, LODGER_POWER, row.touch, ("Poltergeist",))) | story)
