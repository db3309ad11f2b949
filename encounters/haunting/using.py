"""Using an ability: the checks, the rolls that it asks for, and what then happens."""

from collections.abc import Sequence
from uuid import UUID

import msgspec

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import GhostActs, Kind, RollCalled
from campaigns.log.wording import GHOSTMASTER_ONLY, Piece
from characters import prompts, rolling, roster
from characters.models import Ask, Character, Prompt
from characters.rolling import BEST, Choice
from encounters.fight import fight_of
from encounters.haunting import phenomena
from encounters.haunting.acting import check_at_large, spaces_between, spend_action
from encounters.haunting.attempt import Attempt, Plan, Result, announce_defence, ghost_ask, victim_ask
from encounters.haunting.behaviour import behaviour_of
from ghosts.commands.secrets import ABILITY, disclose
from ghosts.models import Ghost
from ghosts.models.ghost import ENSLAVED
from rules.abilities import Contest, Terms
from rules.dice import Outcome
from rules.pools import Trait
from rules.refusal import Refusal

NO_PLAN = Plan()
ABILITY_ROLL = "ability"


class Using(msgspec.Struct, frozen=True):
    attempt: Attempt
    victims: tuple[UUID, ...]


def ability_named(ghost: Ghost, name: str) -> Terms:
    for ability in ghost.repertoire:
        if ability.name == name:
            return ability
    raise Refusal(f"{ghost.name} has no such ability.")


def _check_plan(game: Game, ghost: Ghost, attempt: Attempt, victims: Sequence[Character]) -> None:
    """What no ruling can do without."""
    ability, plan, behaviour = attempt.ability, attempt.plan, behaviour_of(attempt.ability)
    if any(victim.is_ghost for victim in victims) or (victims and not behaviour.takes_victims):
        raise Refusal(f"{ability.name} does not work on them.")
    if behaviour.takes_victims and not victims and ability.contest != Contest.EITHER:
        raise Refusal("Pick a victim.")
    if _against_difficulty(ability, victims) and plan.difficulty is None:
        raise Refusal(
            f"{'Pick a victim, or give' if ability.contest == Contest.EITHER else 'Give'} a difficulty."
        )
    if not victims and "{what}" in ability.sign and not (plan.what or plan.item):
        raise Refusal(f"Say this first: {ability.asks or 'what happens?'}")
    behaviour.check(game, ghost, attempt)


def _objections(game: Game, ghost: Ghost, attempt: Attempt, victims: Sequence[Character]) -> list[str]:
    """What the rules forbid, and the Ghostmaster may overrule."""
    ability, found = attempt.ability, []
    if ghost.is_demon and not attempt.power:
        found.append(f"Its {ability.name} score is 0 until it feeds.")
    if len(victims) > 1 and not ability.many:
        found.append(f"{ability.name} takes one victim at a time.")
    for victim in victims:
        spaces = spaces_between(game, ghost, victim) if ability.reach else None
        if spaces and ability.reach and spaces > ability.reach:
            found.append(f"{victim.name} is {spaces} spaces away, and it reaches {ability.reach}.")
        if ability.controls_mind and roster.effects_on(game, victim, ENSLAVED):
            found.append(f"{victim.name} is a demon’s slave, and beyond any other control.")
    return list(dict.fromkeys([*found, *behaviour_of(ability).objections(game, ghost, attempt, victims)]))


@command("use_ability")
def use_ability(
    game: Game,
    ghost: Ghost,
    ability: str,
    victims: Sequence[Character] = (),
    plan: Plan = NO_PLAN,
    choice: Choice = BEST,
    freely: bool = False,
    overrule: bool = False,
    reveal: bool = False,
) -> None:
    terms = ability_named(ghost, ability)
    attempt = Attempt(ghost.id, terms, ghost.power_for(terms), plan)
    on: list[Piece] = []
    for victim in victims:
        on += [", " if on else " on ", victim]
    game.say(
        Kind.ABILITY,
        ghost,
        f" uses {ability}",
        *on,
        ".",
        needs=ghost.ability_key(ability),
        event=GhostActs(ghost.id),
    )
    check_at_large(ghost)
    fight = fight_of(game, ghost.id)
    held = fight and (place := fight.place_of(ghost.id)) and place.hold
    if behaviour_of(terms).takes_action or held:
        spend_action(game, ghost, freely)
    _check_plan(game, ghost, attempt, victims)
    if objections := " ".join(_objections(game, ghost, attempt, victims)):
        if not overrule:
            raise Refusal(objections)
        game.say(Kind.RULING, f"Overruled: {objections}", needs=GHOSTMASTER_ONLY)
    behaviour_of(terms).when_used(game, ghost, attempt)
    if reveal:
        disclose(game, ghost, [ABILITY + ability])
    roll_for(game, ghost, attempt, victims, choice)


def check_no_dice(choice: Choice) -> None:
    if choice.faces or choice.adjustment:
        raise Refusal("The ghost rolls no pool for this. Clear the dice that you gave.")


def _against_difficulty(ability: Terms, victims: Sequence[Character]) -> bool:
    return ability.contest == Contest.DIFFICULTY or (ability.contest == Contest.EITHER and not victims)


def roll_for(
    game: Game, ghost: Ghost, attempt: Attempt, victims: Sequence[Character], choice: Choice
) -> None:
    ability = attempt.ability
    if ability.contest == Contest.NONE:
        check_no_dice(choice)
        _take_effect(game, attempt, [(victim, Result()) for victim in victims], Result())
        return
    difficulty = attempt.plan.difficulty if _against_difficulty(ability, victims) else None
    defences: list[tuple[Character, Ask]] = []
    if (fixed := behaviour_of(ability).difficulty(game, victims)) is not None:
        difficulty = fixed
    elif ability.contest in (Contest.VICTIM, Contest.EITHER):
        defences = [(victim, _defence(game, ability, victim)) for victim in victims]
    fight = fight_of(game, ghost.id)
    prompts.put(
        game,
        ABILITY_ROLL,
        (ghost, ghost_ask(game, ghost, ability, difficulty, unnoticed=behaviour_of(ability).unnoticed)),
        *defences,
        encounter=fight.encounter.id if fight else None,
        details=Using(attempt, tuple(victim.id for victim in victims)),
        first_answer=None if choice == BEST else choice,
    )


def _defence(game: Game, ability: Terms, victim: Character) -> Ask:
    trait = behaviour_of(ability).defence(game, victim) or Trait(ability.against)
    game.say(
        Kind.PROMPT,
        victim,
        f" must roll {trait.label} {ability.resisting}".rstrip() + ".",
        event=RollCalled(victim.id),
    )
    return msgspec.structs.replace(victim_ask(game, victim, trait, ability.resisting), one_of_many=True)


def resolve(game: Game, group: list[Prompt]) -> None:
    using = group[0].details.read(Using)
    attack, *defences = (prompts.side(game, prompt) for prompt in group)
    roll, difficulty = attack[2].roll, attack[1].difficulty or 0
    overall = Result(roll.total >= difficulty, roll.total, difficulty, roll.ghost)
    if defences:
        wins = any(roll.total >= defence[2].roll.total for defence in defences)
        rolling.announce(game, *attack, against=(), outcome=Outcome.of(wins, roll.ghost))
        results = [(defence[0], announce_defence(game, attack, defence)) for defence in defences]
    else:
        rolling.announce(game, *attack)
        results = [(game.get(Character, victim), overall) for victim in using.victims]
    _take_effect(game, using.attempt, results, overall)


def _take_effect(
    game: Game, attempt: Attempt, results: list[tuple[Character, Result]], overall: Result
) -> None:
    behaviour = behaviour_of(attempt.ability)
    for victim, result in results:
        if behaviour.on_a_victim and (result.succeeded or behaviour.even_when_resisted):
            behaviour.on_a_victim(game, attempt, victim, result)
    if not results and overall.succeeded:
        phenomena.manifest(game, attempt, overall)
    elif not results:
        game.say(Kind.ABILITY, f"{attempt.ability.name} comes to nothing.", needs=GHOSTMASTER_ONLY)
