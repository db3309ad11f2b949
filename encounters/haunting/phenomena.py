"""What an ability does to the room. It is kept as an effect on the ghost, and told without naming it."""

from typing import Any
from uuid import UUID

import msgspec

from campaigns.events import Kind
from campaigns.game import Game
from campaigns.table import State
from characters import effects, roster
from characters.commands import kit, people
from characters.models import Character, Decision, Effect, Item, Person
from encounters.commands import staging
from encounters.fight import fight_of
from encounters.haunting.afflictions import spell_length
from encounters.haunting.attempt import Attempt, Result, fill, leave
from ghosts.models import Ghost
from rules import abilities
from rules.abilities import Does
from rules.pools import HIGHEST_SCORE

PHENOMENON = "phenomenon"


def carried(state: State, item: UUID | None) -> tuple[Person, Item] | None:
    kits = ((owner, each) for owner in state.all(Person) for each in owner.kit)
    return next((found for found in kits if found[1].id == item), None)


def manifest(game: Game, attempt: Attempt, result: Result) -> None:
    ability, plan, ghost = attempt.ability, attempt.plan, game.get(Ghost, attempt.ghost)
    gear = carried(game, plan.item)
    what, total = plan.what or (gear[1].name if gear else ""), result.total
    terms: dict[str, Any] = spell_length(attempt) if ability.does == Does.TRANSFORM else {}
    details = {"secret": True} | terms.pop("details", {})

    if ability.does == Does.ANIMATE:
        total = abilities.objects_animated(total, result.ghost_for_it)
    if ability.does == Does.TRANSFORM:
        sign = f"Turned into {plan.form}: {what or 'an object'}"
    else:
        sign = fill(ability.sign, what, total) or what
    if sign:
        game.say(Kind.EFFECT, f"{sign.rstrip('.')}.")

    if ability.does == Does.TOAST and gear and not gear[1].toasted:
        kit.toast_item.play(game, gear[0], gear[1].id)
    elif ability.does == Does.VANISH and gear:
        owner, item = gear
        owner.kit = tuple(each for each in owner.kit if each != item)
        details |= {"owner": str(owner.id), "item": msgspec.to_builtins(item)}
    elif ability.does == Does.ANIMATE and total:
        details["animated"] = str(_animate(game, ghost, f"Animated {what} ×{total}", attempt.power).id)
    details["told"] = bool(sign)
    leave(game, attempt, ghost, sign or ability.name, PHENOMENON, amount=total, details=details, **terms)


def _animate(game: Game, ghost: Ghost, name: str, power: int) -> Person:
    """The objects act together, as one Extra."""
    muscles = min(max(power, 1), HIGHEST_SCORE)
    objects = Person(kind=Character.Kind.EXTRA, name=name[:80], brains=1, cool=1, moves=1, muscles=muscles)
    game.add(objects)
    game.reveal(objects.presence_key)
    fight = fight_of(game, ghost.id)
    if fight and len(fight.everyone()) < staging.MOST_PARTICIPANTS:
        staging.enter(game, fight.encounter, objects)
    return objects


@effects.when_ended(PHENOMENON)
def _fade(game: Game, phenomenon: Effect) -> None:
    details = phenomenon.details
    if details["told"]:
        game.say(Kind.EFFECT, f"Over now: “{phenomenon.name}”.")
    if "item" in details:
        owner = game.get(Person, UUID(details["owner"]))
        owner.kit = (*owner.kit, msgspec.convert(details["item"], Item))
    if "animated" in details:
        objects = game.get(Person, UUID(details["animated"]))
        people.leave_play(game, objects)
        decisions = [each for each in game.all(Decision) if each.character_id == objects.id]
        for row in (objects, *roster.effects_on(game, objects), *decisions):
            game.remove(row)
