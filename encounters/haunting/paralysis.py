"""Paralysis holds while the ghost concentrates, and for one round after."""

from collections.abc import Iterator, Sequence

from django.dispatch import receiver

from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.wording import GHOSTMASTER_ONLY
from characters import effects, roster
from characters.commands import people
from characters.models import Character, Effect
from encounters import holding, rounds, volleys
from encounters.commands import staging
from encounters.haunting import resisting
from encounters.haunting.attempt import Attempt, Result
from ghosts.models import Ghost
from rules import words
from rules.abilities import ROUNDS_BETWEEN_ESCAPES
from rules.refusal import Refusal

PARALYZED, THAWING = "paralyzed", "thawing"


def objections(game: Game, ghost: Ghost, attempt: Attempt, victims: Sequence[Character]) -> Iterator[str]:
    held = {effect.character_id for effect in ghost.sustaining(game, PARALYZED)}
    if len(held | {victim.id for victim in victims}) > attempt.power:
        yield f"It can hold {words.count(attempt.power, 'victim')} at most, and has {len(held)} already."


def paralyze(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    for earlier in roster.effects_on(game, victim, PARALYZED, THAWING):
        if earlier.source_id == attempt.ghost:
            game.remove(earlier)
    name, details = attempt.ability.feels or "Cannot move", {"ability": attempt.ability.name}
    effects.begin(game, victim, name, kind=PARALYZED, source_id=attempt.ghost, disables=True, details=details)


@receiver(rounds.action_lost)
def _strain(game: Game, character: Character, **signal: object) -> None:
    for effect in roster.effects_on(game, character, PARALYZED):
        effect.amount += 1
        if effect.amount % ROUNDS_BETWEEN_ESCAPES == 0 and not resisting.open_rolls(game, effect):
            resisting.ask_again(game, effect, character)


@receiver([volleys.ghost_hit, holding.ghost_caught])
def lose_concentration(game: Game, ghost: Ghost, **signal: object) -> None:
    for effect in ghost.sustaining(game, PARALYZED):
        effect.kind, effect.rounds = THAWING, 1
        game.say(Kind.EFFECT, game.get(Character, effect.character_id), " begins to thaw: one more round.")


@command("stop_concentrating")
def stop_concentrating(game: Game, ghost: Ghost) -> None:
    if not ghost.sustaining(game, PARALYZED):
        raise Refusal(f"{ghost.name} is not holding anyone still.")
    game.say(Kind.ABILITY, ghost, " stops concentrating.", needs=GHOSTMASTER_ONLY)
    lose_concentration(game, ghost)


@receiver([staging.standing_down, people.leaving_play])
def _part_company(game: Game, character: Character, **signal: object) -> None:
    if isinstance(character, Ghost):
        lose_concentration(game, character)
    for effect in roster.effects_on(game, character, PARALYZED):
        effects.end(game, effect)


@receiver(effects.time_passed)
def _wear_off(game: Game, **signal: object) -> None:
    """Like anything else that is counted in rounds."""
    for effect in game.all(Effect):
        if effect.kind == PARALYZED:
            effects.end(game, effect)
