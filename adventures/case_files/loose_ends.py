"""What is still open when a job closes."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Adventure
from characters import prompts
from characters.models import Decision, Prompt
from encounters.commands import staging
from encounters.models import Encounter
from rules import words


@dataclass(frozen=True)
class LooseEnds:
    encounters: list[Encounter]
    rolls: list[Prompt]
    decisions: list[Decision]

    @classmethod
    def of(cls, state: State, adventure: Adventure) -> "LooseEnds":
        begun = [
            each
            for each in state.all(Encounter)
            if each.adventure_id == adventure.id and each.state != Encounter.State.PREPARED
        ]
        ours = {None, *(each.id for each in begun)}
        return cls(begun, [each for each in state.all(Prompt) if each.encounter in ours], state.all(Decision))

    def consequences(self) -> list[str]:
        awaited = sum(not each.answered for each in self.rolls)
        return [
            *(f"ends {each.name}" for each in self.encounters),
            *([f"calls off {words.count(awaited, 'open roll')}"] if awaited else []),
            *([f"lets {words.count(len(self.decisions), 'ruling')} pass"] if self.decisions else []),
        ]

    def refunds(self) -> Counter[UUID]:
        """Points on rolls that are called off go back, and so do not count as spent."""
        paid: Counter[UUID] = Counter()
        for prompt in self.rolls:
            paid[prompt.character_id] += prompt.answer.points if prompt.answer else 0
        return paid

    def tie_up(self, game: Game) -> None:
        if consequences := self.consequences():
            game.say(Kind.RULING, f"Closing the job {words.listed(consequences)}.", needs=GHOSTMASTER_ONLY)
        for prompt in self.rolls:
            if not prompt.gone:
                prompts.withdraw(game, prompt)
        for encounter in self.encounters:
            staging.end_encounter.play(game, encounter)
        for decision in self.decisions:
            game.remove(decision)
