"""The ghost, and Stars whose players are not here, played by the big button's first move."""

from collections.abc import Iterator

from campaigns.engine.table import Table
from characters import prompts
from characters.commands.rolls import answer_prompt
from characters.models import Ask, Character, Person
from characters.rolling import BEST, Choice
from director.next_step import next_step, tracking
from director.next_step.steps import Move, StateOfPlay, move
from encounters.commands.staging import end_encounter

MOST_ROUNDS = 20


def moves(now: StateOfPlay) -> Iterator[Move]:
    for prompt in prompts.waiting(now.table):
        if not now.has_player_here(now.table.get(Character, prompt.character_id)):
            yield move("Roll", answer_prompt, prompt)
    if now.fight and now.fight.encounter.round > MOST_ROUNDS:
        yield move("End the encounter", end_encounter, now.fight.encounter)
    step = next_step(now.seat, now.fight, now.connected) if now.fight else tracking.a_track_is_running(now)
    if step:
        yield from (each for each in (*step.elsewhere, *step.moves) if each.shows != "form")


def for_the_ghostmaster(now: StateOfPlay) -> Iterator[Move]:
    return iter(())


def choice_for(table: Table, star: Person, ask: Ask) -> Choice:
    return BEST
