"""The answers to the rolls that were called from a scene."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from adventures.models import Beat
from campaigns.members.seats import Seat
from characters import rolling
from characters.models import Character, Prompt
from characters.panels import name_of
from rules import dice
from rules.dice import Outcome, Roll


@dataclass(frozen=True)
class RollResult:
    """With no roll it is still awaited, and with no outcome it waits for the other side."""

    prompt: UUID
    name: str
    pool: str
    roll: Roll | None = None
    outcome: Outcome | None = None


@dataclass
class RollResults:
    seat: Seat
    beats: Sequence[Beat]

    @cached_property
    def prompts(self) -> dict[UUID, Prompt]:
        # A prompt is gone once its group has answered, but its row keeps the answer.
        asked = [each for beat in self.beats for each in beat.prompts]
        return Prompt._base_manager.filter(campaign=self.seat.campaign).in_bulk(asked)

    def to(self, cue: str) -> list[RollResult]:
        """Each Star's latest, and the latest contest."""
        latest: dict[UUID, RollResult] = {}
        for beat in self.beats:
            asked = [self.prompts[each] for each in beat.prompts if each in self.prompts and beat.cue == cue]
            if not any(each.ask.sealed for each in asked):
                latest |= {
                    each.character_id: self._called(each) for each in asked if each.answer or not each.gone
                }
            elif all(each.answer or not each.gone for each in asked):
                latest = dict(self._opposed(asked))
        return list(latest.values())

    def _called(self, prompt: Prompt, outcome: Outcome | None = None) -> RollResult:
        character = self.seat.table.get(Character, prompt.character_id)
        name, answer = name_of(self.seat, character), prompt.answer
        if answer is None:
            return RollResult(
                prompt.id, name, rolling.open_pools(self.seat.table, character, prompt.ask)[0].name
            )
        if prompt.ask.difficulty is not None:
            outcome = answer.roll.against(prompt.ask.difficulty)
        return RollResult(prompt.id, name, answer.pool.name, answer.roll, outcome)

    def _opposed(self, sides: Sequence[Prompt]) -> Iterator[tuple[UUID, RollResult]]:
        thrown = [each.roll for each in sides if each.answer]
        outcomes = dice.opposed(*thrown) if len(thrown) == 2 else (None, None)
        for prompt, outcome in zip(sides, outcomes, strict=False):
            yield prompt.character_id, self._called(prompt, outcome)
