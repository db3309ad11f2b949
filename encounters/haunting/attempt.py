"""One use of an ability, from the Ghostmaster's choices to what it leaves behind."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from msgspec import Struct

from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.wording import secret, word
from characters import effects, rolling, roster
from characters.models import Answer, Ask, Character, Effect
from characters.models.effect import Origin
from ghosts.models import Ghost
from rules import dice
from rules.abilities import Does, Lasts, Terms
from rules.pools import Modifier, Trait, Use, trait_pool
from toolkit.frozen import Frozen

Side = tuple[Character, Ask, Answer]


class Plan(Struct, frozen=True, omit_defaults=True):
    """The Ghostmaster's answers. Each ability asks for only a few."""

    what: str = ""
    difficulty: int | None = None
    item: UUID | None = None
    feeds: str = ""
    form: str = ""
    form_muscles: int | None = None
    form_moves: int | None = None
    helpless: bool | None = None
    until: str = ""


class Attempt(Struct, frozen=True):
    ghost: UUID
    ability: Terms
    power: int
    plan: Plan = Plan()
    # What has befallen the ghost while its victims were rolling.
    distracted: bool = False
    caught: bool = False


@dataclass(frozen=True)
class Result:
    """How the dice fell for the ghost. With no roll to make, it simply succeeds."""

    succeeded: bool = True
    total: int = 0
    opposition: int = 0
    ghost_for_it: bool = False
    ghost_for_victim: bool = False


def ghost_ask(
    state: State, ghost: Ghost, ability: Terms, difficulty: int | None = None, *, unnoticed: bool = False
) -> Ask:
    trait = Trait(ability.rolls)
    # Counted now, so that a hit before the Ghostmaster rolls takes no dice away.
    power = trait_pool(Trait.POWER, ghost.power_for(ability), roster.modifiers_on(state, ghost))
    key = ghost.ability_key(ability.name)
    return Ask(
        word("to touch")
        if ability.does == Does.TOUCH
        else secret(key, f"for {ability.name}", otherwise="for something"),
        fixed=power if trait == Trait.POWER else None,
        traits=(trait,),
        difficulty=difficulty,
        needs=key if unnoticed else "",
        sealed=True,
        unasked=True,
    )


def victim_ask(state: State, victim: Character, trait: Trait, purpose: str, **terms: Any) -> Ask:
    unmet = "" if state.is_revealed(victim.presence_key) else victim.presence_key
    use = Use.DODGING if trait == Trait.MOVES else None
    return Ask(word(purpose), (trait,), use, needs=unmet, sealed=True, **terms)


def announce_defence(game: Game, attack: Side, defence: Side) -> Result:
    """Logs a victim's roll against the ghost's. Players read the ghost's total only if they know its dice."""
    (ghost, ask, answer), theirs = attack, defence[2].roll
    won, outcome = dice.opposed(answer.roll, theirs)
    against = secret(ask.needs or ghost.numbers_key, f" against {answer.roll.total}")
    rolling.announce(game, *defence, against=against, outcome=outcome)
    return Result(won.succeeded, answer.roll.total, theirs.total, answer.roll.ghost, theirs.ghost)


def ability_behind(state: State, effect: Effect) -> tuple[Ghost, Terms] | None:
    """The ghost that caused this effect and the ability it used, if one did."""
    if not (effect.source_id and (name := effect.origin.ability)):
        return None
    ghost = state.get(Ghost, effect.source_id)
    return next(((ghost, ability) for ability in ghost.repertoire if ability.name == name), None)


def fill(template: str, what: str, total: int = 0) -> str:
    return template.replace("{total}", str(total)).replace("{what}", what)


def feeling(attempt: Attempt, result: Result) -> str:
    ability, the_ghost = attempt.ability, result.ghost_for_it or result.ghost_for_victim
    return fill(
        (the_ghost and ability.feels_on_ghost) or ability.feels or "Shaken", attempt.plan.what, result.total
    )


def leave(game: Game, attempt: Attempt, on: Character, name: str, kind: str, **fields: Any) -> Effect | None:
    """Begins an effect that lasts as the ability says, unless it is over in an instant."""
    ability = attempt.ability
    if ability.lasts == Lasts.INSTANT:
        return None
    rounds, minutes = ability.length(attempt.power)
    timing: dict[str, Any] = {"rounds": rounds, "due": None if minutes is None else game.now + minutes}
    details = Frozen.of(Origin(ability.name), fields.pop("details", None))
    return effects.begin(
        game, on, name[:120], kind=kind, source_id=attempt.ghost, details=details, **timing | fields
    )


def hindrance(ability: Terms, name: str) -> tuple[Modifier, ...]:
    return (Modifier(name, Trait(ability.hinders), -ability.dice_lost),) if ability.hinders else ()
