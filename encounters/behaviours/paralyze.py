"""Paralysis holds while the ghost concentrates, and for one round after."""

from collections.abc import Iterator, Sequence

from django.urls import path

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.web.actions import action
from characters import effects, roster
from characters.models import Character, Effect
from characters.models.effect import Origin
from encounters.haunting import meanwhile, resisting
from encounters.haunting.attempt import Attempt, Result
from encounters.haunting.behaviour import Behaviour, Button
from ghosts.models import Ghost
from rules import abilities, words
from rules.abilities import ROUNDS_BETWEEN_ESCAPES, Contest, Terms
from rules.refusal import Refusal

PARALYZED, THAWING = "paralyzed", "thawing"


def objections(game: Game, ghost: Ghost, attempt: Attempt, victims: Sequence[Character]) -> Iterator[str]:
    held = {effect.character_id for effect in ghost.sustaining(game, PARALYZED)}
    held |= meanwhile.still_rolling(game, ghost, attempt)
    if len(held | {victim.id for victim in victims}) > attempt.power:
        yield f"It can hold {words.count(attempt.power, 'victim')} at most, and has {len(held)} already."


def paralyze(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    for earlier in roster.effects_on(game, victim, PARALYZED, THAWING):
        if earlier.source_id == attempt.ghost:
            game.remove(earlier)
    name, details = attempt.ability.feels or "Cannot move", Origin(attempt.ability.name)
    effect = effects.begin(
        game, victim, name, kind=PARALYZED, source_id=attempt.ghost, disables=True, details=details
    )
    if attempt.distracted:
        _thaw(game, effect)


def _strain(game: Game, character: Character) -> None:
    for effect in roster.effects_on(game, character, PARALYZED):
        effect.amount += 1
        if effect.amount % ROUNDS_BETWEEN_ESCAPES == 0 and not resisting.open_rolls(game, effect):
            resisting.ask_again(game, effect, character)


def _thaw(game: Game, effect: Effect) -> None:
    effect.kind, effect.rounds = THAWING, 1
    game.say(Kind.EFFECT, game.get(Character, effect.character_id), " begins to thaw: one more round.")


def lose_concentration(game: Game, ghost: Ghost) -> None:
    meanwhile.note(game, ghost, distracted=True)
    for effect in ghost.sustaining(game, PARALYZED):
        _thaw(game, effect)


@command("stop_concentrating")
def stop_concentrating(game: Game, ghost: Ghost) -> None:
    if not ghost.sustaining(game, PARALYZED):
        raise Refusal(f"{ghost.name} is not holding anyone still.")
    game.say(Kind.ABILITY, ghost, " stops concentrating.", needs=GHOSTMASTER_ONLY)
    lose_concentration(game, ghost)


def _part_company(game: Game, character: Character) -> None:
    if isinstance(character, Ghost):
        lose_concentration(game, character)
    for effect in roster.effects_on(game, character, PARALYZED):
        effects.end(game, effect)


def _wear_off(game: Game) -> None:
    """Like anything else that is counted in rounds."""
    for effect in game.all(Effect):
        if effect.kind == PARALYZED:
            effects.end(game, effect)


def _difficulty_to_resist(game: Game, ghost: Ghost, ability: Terms) -> int | None:
    by_score = game.rules.paralyze_escape == "score"
    return abilities.to_escape_paralysis(ghost.power_for(ability)) if by_score else None


def _buttons(state: State, ghost: Ghost) -> Iterator[Button]:
    if ghost.sustaining(state, PARALYZED):
        yield Button("Stop concentrating", "stop-concentrating")


BEHAVIOUR = Behaviour(
    label="Paralyzes",
    contest=Contest.VICTIM,
    can_be_resisted=True,
    objections=objections,
    on_a_victim=paralyze,
    difficulty_to_resist=_difficulty_to_resist,
    when_action_lost=_strain,
    when_hit=lose_concentration,
    when_caught=lose_concentration,
    when_out_of_the_fight=_part_company,
    when_time_begins_to_pass=_wear_off,
    routes=[
        path("ghosts/<uuid:ghost>/relax/", action(stop_concentrating, ghost=Ghost), name="stop-concentrating")
    ],
    ghost_buttons=_buttons,
)
