"""What a successful ability or touch does to one victim."""

from uuid import UUID

from campaigns.events import Kind
from campaigns.game import Game
from campaigns.wording import GHOSTMASTER_ONLY, word
from characters import effects, prompts, roster
from characters.commands import injuries
from characters.models import Ask, Character, Effect, Prompt
from encounters.fight import fight_of
from encounters.haunting.attempt import Attempt, Result, fill, hindrance, leave
from encounters.haunting.resisting import RECURRING, first_chance
from ghosts.models import Ghost, Touch
from ghosts.models.ghost import POSSESSED
from rules import abilities
from rules.pools import Modifier, Pool, Trait

AFFLICTED, SLIMED, STUNNED, SHAKEN, TRANSFORMED = "afflicted", "slimed", "stunned", "shaken", "transformed"
PLAIN_DIE = Pool("a plain die", Trait.POWER, (("a plain die", 1),))


def _feeling(attempt: Attempt, result: Result, otherwise: str) -> str:
    ability, the_ghost = attempt.ability, result.ghost_for_it or result.ghost_for_victim
    feels = (the_ghost and ability.feels_on_ghost) or ability.feels or otherwise
    return fill(feels, attempt.plan.what, result.total)


def afflict(game: Game, attempt: Attempt, victim: Character, result: Result, kind: str = "") -> None:
    ability, name = attempt.ability, _feeling(attempt, result, "Shaken")
    for earlier in roster.effects_on(game, victim, AFFLICTED, RECURRING):
        if (earlier.source_id, earlier.details.get("ability")) == (attempt.ghost, ability.name):
            effects.end(game, earlier)  # It starts afresh, and does not pile up.
    kind = kind or (RECURRING if ability.retry_minutes else AFFLICTED)
    terms = {"disables": ability.disables, "modifiers": hindrance(ability, name)} | first_chance(
        game, attempt
    )
    if not leave(game, attempt, victim, name, kind, **terms):
        game.say(Kind.EFFECT, victim, f": {name}.")


def throw(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    afflict(game, attempt, victim, result)
    injuries.suggest_injury(game, victim, result.total - result.opposition)


def possess(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    ghost = game.get(Ghost, attempt.ghost)
    for earlier in (*ghost.sustaining(game, POSSESSED), *roster.effects_on(game, victim, POSSESSED)):
        effects.end(game, earlier)  # One ghost to a body, and one body to a ghost.
    afflict(game, attempt, victim, result, POSSESSED)


def slime(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    if attempt.power:
        effects.begin(
            game, victim, "Slimed", kind=SLIMED, source_id=attempt.ghost, disables=True, rounds=attempt.power
        )
    else:
        game.say(Kind.EFFECT, victim, " feels damp for a moment.")


def touch(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    ghost = game.get(Ghost, attempt.ghost)
    if ghost.touch == Touch.SLIME:
        slime(game, attempt, victim, result)
    elif ghost.touch == Touch.STUN:
        ask = Ask(word("to see who is stunned"), fixed=PLAIN_DIE, all_plain=True, unasked=True)
        encounter = fight.encounter.id if (fight := fight_of(game, ghost.id)) else None
        prompts.put(game, "stun", (ghost, ask), encounter=encounter, details={"victim": str(victim.id)})
    else:
        game.say(Kind.EFFECT, victim, " feels a chill, and nothing worse.")


@prompts.resolves("stun")
def _stun(game: Game, group: list[Prompt]) -> None:
    [prompt] = group
    loser = victim = game.get(Character, UUID(prompt.details["victim"]))
    if abilities.stun_backfires(prompt.roll.total):
        game.say(Kind.EFFECT, victim, " feels a jolt, and is none the worse.")
        loser = game.get(Ghost, prompt.character_id)
    effects.begin(
        game, loser, "Stunned", kind=STUNNED, source_id=prompt.character_id, disables=True, rounds=1
    )


def zap(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    if days := abilities.hospital_days(result.total, result.opposition):
        injuries.owe_hospital_days(game, victim, days)
        return
    for earlier in roster.effects_on(game, victim, SHAKEN):
        game.remove(earlier)
    name, due = _feeling(attempt, result, "Shaken")[:120], game.now + abilities.ZAP_SHAKES_FOR
    halved = (Modifier("Shaken", Trait.COOL, halves=True),)
    effects.begin(game, victim, name, kind=SHAKEN, source_id=attempt.ghost, modifiers=halved, due=due)


def spell_length(attempt: Attempt) -> dict[str, object]:
    """A strong ghost's transformation has a condition in place of a time."""
    if attempt.power <= abilities.ONE_FORM_UP_TO:
        return {}
    return {"due": None, "rounds": None, "details": {"until": attempt.plan.until}}


def transform(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    plan, scores = attempt.plan, victim.scores(game)
    for earlier in roster.effects_on(game, victim, TRANSFORMED):
        game.remove(earlier)
    body = {Trait.MUSCLES: plan.form_muscles, Trait.MOVES: plan.form_moves}
    modifiers = tuple(
        Modifier("New shape", trait, dice - scores[trait])
        for trait, dice in body.items()
        if dice and dice != scores[trait]
    )
    terms = {"disables": attempt.ability.disables, "modifiers": modifiers} | spell_length(attempt)
    leave(game, attempt, victim, f"Turned into {plan.form}", TRANSFORMED, **terms)
    if attempt.power > abilities.ONE_FORM_UP_TO:
        game.say(Kind.ABILITY, "The spell on ", victim, f" holds until: {plan.until}", needs=GHOSTMASTER_ONLY)


@effects.when_ended(TRANSFORMED)
def _remember(game: Game, spell: Effect) -> None:
    game.say(Kind.EFFECT, game.get(Character, spell.character_id), " remembers every moment of it.")
