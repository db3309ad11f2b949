"""Using an ability or a touch: the checks, the rolls that it asks for, and what then happens."""

from collections.abc import Callable, Sequence
from uuid import UUID

import msgspec

from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.table import State
from campaigns.wording import GHOSTMASTER_ONLY, Piece
from characters import prompts, rolling, roster
from characters.models import Ask, Character, Prompt
from characters.rolling import BEST, Choice
from encounters import ground, rounds
from encounters.fight import fight_of
from encounters.haunting import afflictions, paralysis, phenomena, souls
from encounters.haunting.attempt import Attempt, Plan, Result, announce_defence, ghost_ask, victim_ask
from ghosts.commands.secrets import ABILITY, disclose
from ghosts.models import Ghost
from ghosts.models.ghost import ENSLAVED
from rules.abilities import ONE_FORM_UP_TO, TOUCH, Contest, Does, Terms
from rules.dice import Outcome
from rules.pools import Trait
from rules.refusal import Refusal

NO_PLAN = Plan()
ON_A_VICTIM: dict[Does, Callable[[Game, Attempt, Character, Result], None]] = {
    Does.CONDITION: afflictions.afflict,
    Does.THROW: afflictions.throw,
    Does.POSSESS: afflictions.possess,
    Does.SLIME: afflictions.slime,
    Does.TOUCH: afflictions.touch,
    Does.TRANSFORM: afflictions.transform,
    Does.ZAP: afflictions.zap,
    Does.PARALYZE: paralysis.paralyze,
    Does.SUCK_SOUL: souls.suck,
}
EVEN_WHEN_RESISTED = (Does.ZAP, Does.SUCK_SOUL)


def ability_named(ghost: Ghost, name: str) -> Terms:
    for ability in ghost.repertoire:
        if ability.name == name:
            return ability
    raise Refusal(f"{ghost.name} has no such ability.")


def hexes_between(state: State, ghost: Ghost, victim: Character) -> int | None:
    fight = fight_of(state, ghost.id)
    here, there = (fight.place_of(each.id) if fight else None for each in (ghost, victim))
    distance = ground.current.distance(state, here, there) if here and there else None
    return distance.hexes if distance else None


def check_at_large(ghost: Ghost) -> None:
    if not ghost.at_large:
        raise Refusal(f"{ghost.name} is not at large.")


def spend_action(game: Game, ghost: Ghost, freely: bool) -> None:
    """Outside an encounter there are no turns to take."""
    check_at_large(ghost)
    fight = fight_of(game, ghost.id)
    place = fight.place_of(ghost.id) if fight else None
    if place and freely:
        game.say(Kind.RULING, "By ruling, ", ghost, " does this without an action.", needs=GHOSTMASTER_ONLY)
    elif place and place.hold and not place.may_act:
        raise Refusal(f"{ghost.name} is held, and can only struggle.")
    elif place:
        rounds.use_action(game, place)


def _check_plan(ghost: Ghost, attempt: Attempt, victims: Sequence[Character]) -> None:
    """What no ruling can do without."""
    ability, plan = attempt.ability, attempt.plan
    if ability.does == Does.MATERIALIZE:
        raise Refusal("To materialize, share its Power between Moves and Muscles.")
    if any(victim.is_ghost for victim in victims) or (victims and not ability.takes_victims):
        raise Refusal(f"{ability.name} does not work on them.")
    if ability.takes_victims and not victims and ability.contest != Contest.EITHER:
        raise Refusal("Pick a victim.")
    if _against_difficulty(ability, victims) and plan.difficulty is None:
        raise Refusal(
            f"{'Pick a victim, or give' if ability.contest == Contest.EITHER else 'Give'} a difficulty."
        )
    if not victims and "{what}" in ability.sign and not (plan.what or plan.item):
        raise Refusal(f"Say this first: {ability.asks or 'what happens?'}")
    if ability.does == Does.TRANSFORM and not plan.form:
        raise Refusal("Say what it turns them into.")
    if ability.does == Does.TRANSFORM and attempt.power > ONE_FORM_UP_TO and not plan.until:
        raise Refusal(f"Above Power {ONE_FORM_UP_TO} the change lasts until a condition is met. Record one.")
    if ability.does == Does.SUCK_SOUL:
        souls.check_feeding(ghost, attempt)


def _objections(game: Game, ghost: Ghost, attempt: Attempt, victims: Sequence[Character]) -> list[str]:
    """What the rules forbid, and the Ghostmaster may overrule."""
    ability, found = attempt.ability, []
    if ghost.is_demon and not attempt.power:
        found.append(f"Its {ability.name} score is 0 until it feeds.")
    if len(victims) > 1 and not ability.many:
        found.append(f"{ability.name} takes one victim at a time.")
    for victim in victims:
        hexes = hexes_between(game, ghost, victim) if ability.reach else None
        if hexes and ability.reach and hexes > ability.reach:
            found.append(f"{victim.name} is {hexes} hexes away, and it reaches {ability.reach}.")
        enslaves = ability.controls_mind or ability.does == Does.SUCK_SOUL
        if enslaves and roster.effects_on(game, victim, ENSLAVED):
            found.append(f"{victim.name} is a demon’s slave, and beyond any other control.")
    one_form = ability.does == Does.TRANSFORM and attempt.power <= ONE_FORM_UP_TO
    if one_form and ghost.victim_form not in ("", attempt.plan.form):
        found.append(f"At this Power it knows only one form: {ghost.victim_form}.")
    if ability.does == Does.PARALYZE:
        found += paralysis.objections(game, ghost, attempt, victims)
    if ability.does == Does.SUCK_SOUL:
        found += souls.objections(game, ghost, victims)
    return found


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
    game.say(Kind.ABILITY, ghost, f" uses {ability}", *on, ".", needs=ghost.ability_key(ability))
    check_at_large(ghost)
    if terms.does != Does.ZIP:  # That is part of moving.
        spend_action(game, ghost, freely)
    _check_plan(ghost, attempt, victims)
    if objections := " ".join(_objections(game, ghost, attempt, victims)):
        if not overrule:
            raise Refusal(objections)
        game.say(Kind.RULING, f"Overruled: {objections}", needs=GHOSTMASTER_ONLY)
    if terms.does == Does.TRANSFORM and attempt.power <= ONE_FORM_UP_TO:
        ghost.victim_form = ghost.victim_form or plan.form
    if reveal:
        disclose(game, ghost, [ABILITY + ability])
    _roll(game, ghost, attempt, victims, choice)


@command("touch")
def touch(
    game: Game,
    ghost: Ghost,
    victim: Character,
    avoids: bool = True,
    choice: Choice = BEST,
    freely: bool = False,
) -> None:
    """A touch that nobody tries to avoid takes no roll and no action."""
    check_at_large(ghost)
    if victim.is_ghost:
        raise Refusal("A ghost’s touch works only on people.")
    attempt = Attempt(ghost.id, TOUCH, ghost.power)
    game.say(Kind.ABILITY, ghost, " reaches for " if avoids else " touches ", victim, ".")
    if avoids:
        spend_action(game, ghost, freely)
        _roll(game, ghost, attempt, [victim], choice)
    else:
        afflictions.touch(game, attempt, victim, Result())


def _against_difficulty(ability: Terms, victims: Sequence[Character]) -> bool:
    return ability.contest == Contest.DIFFICULTY or (ability.contest == Contest.EITHER and not victims)


def _roll(game: Game, ghost: Ghost, attempt: Attempt, victims: Sequence[Character], choice: Choice) -> None:
    ability = attempt.ability
    if ability.contest == Contest.NONE:
        _take_effect(game, attempt, [(victim, Result()) for victim in victims], Result())
        return
    difficulty = attempt.plan.difficulty if _against_difficulty(ability, victims) else None
    defences: list[tuple[Character, Ask]] = []
    if ability.does == Does.SUCK_SOUL and game.rules.soul_defence == "score":
        difficulty = max(souls.defence(game, victim)[1] for victim in victims)
    elif ability.contest in (Contest.VICTIM, Contest.EITHER):
        defences = [(victim, _defence(game, ability, victim)) for victim in victims]
    fight = fight_of(game, ghost.id)
    prompts.put(
        game,
        "ability",
        (ghost, ghost_ask(game, ghost, ability, difficulty)),
        *defences,
        encounter=fight.encounter.id if fight else None,
        details=msgspec.to_builtins({"attempt": attempt, "victims": [victim.id for victim in victims]}),
        first_answer=None if choice == BEST else choice,
    )


def _defence(game: Game, ability: Terms, victim: Character) -> Ask:
    trait = souls.defence(game, victim)[0] if ability.does == Does.SUCK_SOUL else Trait(ability.against)
    game.say(Kind.PROMPT, victim, f" must roll {trait.label} {ability.resisting}".rstrip() + ".")
    return msgspec.structs.replace(victim_ask(game, victim, trait, ability.resisting), one_of_many=True)


@prompts.resolves("ability")
def _resolve(game: Game, group: list[Prompt]) -> None:
    attempt = msgspec.convert(group[0].details["attempt"], Attempt)
    attack, *defences = (prompts.side(game, prompt) for prompt in group)
    roll, difficulty = attack[2].roll, attack[1].difficulty or 0
    overall = Result(roll.total >= difficulty, roll.total, difficulty, roll.ghost)
    if defences:
        wins = any(roll.total >= defence[2].roll.total for defence in defences)
        rolling.announce(game, *attack, against=(), outcome=Outcome.of(wins, roll.ghost))
        results = [(defence[0], announce_defence(game, attack, defence)) for defence in defences]
    else:
        rolling.announce(game, *attack)
        victims = msgspec.convert(group[0].details["victims"], list[UUID])
        results = [(game.get(Character, victim), overall) for victim in victims]
    _take_effect(game, attempt, results, overall)


def _take_effect(
    game: Game, attempt: Attempt, results: list[tuple[Character, Result]], overall: Result
) -> None:
    for victim, result in results:
        if result.succeeded or attempt.ability.does in EVEN_WHEN_RESISTED:
            ON_A_VICTIM[attempt.ability.does](game, attempt, victim, result)
    if not results and overall.succeeded:
        phenomena.manifest(game, attempt, overall)
    elif not results:
        game.say(Kind.ABILITY, f"{attempt.ability.name} comes to nothing.", needs=GHOSTMASTER_ONLY)
