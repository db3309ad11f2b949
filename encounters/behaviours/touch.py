"""The Touch Result, which every ghost has and no ability names."""

from uuid import UUID

from msgspec import Struct

from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import word
from characters import effects, prompts, roster
from characters.models import Ask, Character, Prompt
from characters.prompts import Resolution
from characters.rolling import Choice
from encounters.behaviours import Behaviour
from encounters.behaviours.slime import slime
from encounters.fight import fight_of
from encounters.haunting.attempt import Attempt, Result
from ghosts.models import Ghost, Touch
from rules import abilities
from rules.abilities import Contest
from rules.pools import Pool, Trait

STUN, STUNNED = "stun", "stunned"
PLAIN_DIE = Pool("a plain die", Trait.POWER, (("a plain die", 1),))


class Stunning(Struct, frozen=True):
    victim: UUID


def touch(game: Game, attempt: Attempt, victim: Character, result: Result, die: Choice | None = None) -> None:
    ghost = game.get(Ghost, attempt.ghost)
    if ghost.touch == Touch.SLIME:
        slime(game, attempt, victim, result)
    elif ghost.touch == Touch.STUN:
        ask = Ask(word("to see who is stunned"), fixed=PLAIN_DIE, all_plain=True, unasked=True)
        encounter = fight.encounter.id if (fight := fight_of(game, ghost.id)) else None
        prompts.put(
            game, STUN, (ghost, ask), encounter=encounter, details=Stunning(victim.id), first_answer=die
        )
    else:
        game.say(Kind.EFFECT, victim, " feels a chill, and nothing worse.")


def _stun(game: Game, group: list[Prompt]) -> None:
    [prompt] = group
    loser = victim = game.get(Character, prompt.details.read(Stunning).victim)
    if abilities.stun_backfires(prompt.roll.total):
        game.say(Kind.EFFECT, victim, " feels a jolt, and is none the worse.")
        loser = game.get(Ghost, prompt.character_id)
    if roster.effects_on(game, loser, STUNNED):
        game.say(Kind.EFFECT, loser, " is stunned already.")
    else:
        effects.begin(
            game, loser, "Stunned", kind=STUNNED, source_id=prompt.character_id, disables=True, rounds=1
        )


BEHAVIOUR = Behaviour(label="", contest=Contest.VICTIM, on_a_victim=touch, prompts={STUN: Resolution(_stun)})
