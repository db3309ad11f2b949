"""Later rolls against something that a ghost has already done: to throw it off, or to see through it."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from campaigns.boundary import command, follows_every_command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.table import State
from characters import effects, prompts, rolling
from characters.commands import people
from characters.models import Character, Effect, Prompt
from encounters import rounds
from encounters.fight import fight_of
from encounters.haunting.attempt import Attempt, ability_behind, announce_defence, ghost_ask, victim_ask
from ghosts.models.ghost import POSSESSED
from rules import abilities, dice
from rules.abilities import Does, Terms
from rules.pools import Trait
from rules.refusal import Refusal

RECURRING, RESISTING = "recurring", "resisting"
MOST_CHANCES_OWED = 48
CAN_BE_THROWN_OFF = (Does.CONDITION, Does.POSSESS, Does.PARALYZE)


def first_chance(game: Game, attempt: Attempt) -> dict[str, Any]:
    """The timing of an effect that its victim may roll against every so often."""
    every, (_, minutes) = attempt.ability.retry_minutes, attempt.ability.length(attempt.power)
    if not every:
        return {}
    return {
        "due": game.now + min(every, minutes or every),
        "details": {"ends": minutes and game.now + minutes},
    }


@effects.when_due(RECURRING)
@effects.when_due(POSSESSED)
def _another_chance(game: Game, effect: Effect) -> None:
    behind, ends = ability_behind(game, effect), effect.details.get("ends")
    every = behind[1].retry_minutes if behind else None
    if not every or (ends and ends <= game.now):
        effects.end(game, effect)
        return
    effect.due = min(game.now + every, ends or game.now + every)
    if effect.amount >= MOST_CHANCES_OWED and open_rolls(game, effect):
        effect.due = ends  # Nobody would roll more, so a jump of years need not stop at every hour.
    elif open_rolls(game, effect):
        effect.amount += 1  # Chances that fall due while one is open are taken one after another.
    else:
        ask_again(game, effect, game.get(Character, effect.character_id), optional=True)


@receiver(effects.time_passed)
def _keep_the_chances_coming(game: Game, **signal: object) -> None:
    for effect in game.all(Effect):
        behind = ability_behind(game, effect) if effect.kind in (RECURRING, POSSESSED) else None
        if behind and (every := behind[1].retry_minutes):
            effect.due = min(game.now + every, effect.due or game.now + every)


def open_rolls(state: State, effect: Effect) -> list[Prompt]:
    return [each for each in prompts.waiting(state) if each.details.get("effect") == str(effect.id)]


def ask_again(game: Game, effect: Effect, victim: Character, *, optional: bool = False) -> None:
    behind = ability_behind(game, effect)
    assert behind
    ghost, ability = behind
    trait = Trait(ability.against)
    purpose = ability.resisting if ability.does == Does.ILLUSION else "to break free"
    game.say(Kind.PROMPT, victim, f" may roll {trait.label} {purpose}".rstrip() + ".")
    if ability.does == Does.PARALYZE and game.rules.paralyze_escape == "score":
        needed = abilities.to_escape_paralysis(ghost.power_for(ability))
        ask = victim_ask(game, victim, trait, purpose, difficulty=needed, difficulty_needs=ghost.numbers_key)
        questions = [(victim, ask)]
    else:
        ask = victim_ask(game, victim, trait, purpose, refusable="Do not try" if optional else "")
        questions = [(victim, ask), (ghost, ghost_ask(game, ghost, ability))]
    encounter = fight.encounter.id if (fight := fight_of(game, victim.id)) else None
    prompts.put(game, RESISTING, *questions, encounter=encounter, details={"effect": str(effect.id)})


def can_be_resisted(ability: Terms) -> bool:
    return bool(ability.against) and ability.does in (*CAN_BE_THROWN_OFF, Does.ILLUSION)


@command("allow_a_roll")
def allow_a_roll(game: Game, effect: Effect, doubters: Sequence[Character] = ()) -> None:
    """The victim rolls again. An illusion has no victim, so the Ghostmaster says who doubts it."""
    behind = ability_behind(game, effect)
    if not (behind and can_be_resisted(behind[1])):
        raise Refusal("No roll ends that.")
    rollers = doubters if behind[1].does == Does.ILLUSION else [game.get(Character, effect.character_id)]
    if not rollers:
        raise Refusal("Pick who takes a closer look.")
    for roller in rollers:
        if any(each.character_id == roller.id for each in open_rolls(game, effect)):
            raise Refusal(f"{roller.name} has already been asked for that roll.")
        ask_again(game, effect, roller)


@prompts.resolves(RESISTING)
def _resolve(game: Game, group: list[Prompt]) -> None:
    effect = game.get(Effect, UUID(group[0].details["effect"]))
    victim, behind = game.get(Character, group[0].character_id), ability_behind(game, effect)
    if group[0].answer is None:
        effect.amount = 0
        game.say(Kind.PROMPT, victim, " does not try.")
    elif not _breaks_free(game, group):
        if effect.kind in (RECURRING, POSSESSED) and effect.amount:
            effect.amount -= 1
            ask_again(game, effect, victim, optional=True)
    elif behind and behind[1].does == Does.ILLUSION:
        seen = dict.fromkeys([*effect.details.get("seen_through", []), victim.name])
        effect.details = effect.details | {"seen_through": list(seen)}
        game.say(Kind.EFFECT, victim, f" sees that it is not real: “{effect.name}”.")
    else:
        effects.end(game, effect)


def _breaks_free(game: Game, group: list[Prompt]) -> bool:
    defence = prompts.side(game, group[0])
    if len(group) == 1:
        rolling.announce(game, *defence)
        return group[0].roll.total >= (defence[1].difficulty or 0)
    attack = prompts.side(game, group[1])
    rolling.announce(game, *attack, against=(), outcome=dice.opposed(attack[2].roll, defence[2].roll)[0])
    return not announce_defence(game, attack, defence).succeeded


@follows_every_command
def _call_off_needless_rolls(game: Game) -> None:
    """However an effect ended, nobody need roll against it any more."""
    needless = [
        prompt
        for prompt in prompts.waiting(game)
        if prompt.kind == RESISTING and game.get(Effect, UUID(prompt.details["effect"])).gone
    ]
    for prompt in needless:
        prompts.withdraw(game, prompt)
    if needless:
        rounds.move_on(game)


@receiver(people.leaving_play)
def _call_off_attempts(game: Game, character: Character, **signal: object) -> None:
    """Those who have already rolled their side of a contest are not waited for, so are easily missed."""
    for prompt in game.all(Prompt):
        if prompt.kind in ("ability", RESISTING) and prompt.character_id == character.id and not prompt.gone:
            prompts.withdraw(game, prompt)
