"""What an ability does to the room. It is kept as an effect on the ghost, and told without naming it."""

from typing import Any
from uuid import UUID

from msgspec import Struct

from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from characters.models import Effect, Item, Person
from characters.models.effect import Origin
from encounters.haunting.attempt import Attempt, Result, ability_behind, fill, leave
from encounters.haunting.behaviour import behaviour_of
from ghosts.models import Ghost
from toolkit.frozen import Frozen

PHENOMENON = "phenomenon"


class Told(Struct, frozen=True):
    told: bool = False


def carried(state: State, item: UUID | None) -> tuple[Person, Item] | None:
    kits = ((owner, each) for owner in state.all(Person) for each in owner.kit)
    return next((found for found in kits if found[1].id == item), None)


def manifest(game: Game, attempt: Attempt, result: Result) -> None:
    if on_the_room := behaviour_of(attempt.ability).on_the_room:
        on_the_room(game, attempt, result)
    else:
        show(game, attempt, result.total)


def show(
    game: Game,
    attempt: Attempt,
    total: int,
    sign: str = "",
    details: Struct | Frozen | None = None,
    **terms: Any,
) -> None:
    ability, gear = attempt.ability, carried(game, attempt.plan.item)
    what = attempt.plan.what or (gear[1].name if gear else "")
    if sign := sign or fill(ability.sign, what, total) or what:
        game.say(Kind.EFFECT, f"{sign.rstrip('.')}.")
    kept, ghost = Frozen.of(Origin(secret=True), Told(bool(sign)), details), game.get(Ghost, attempt.ghost)
    leave(game, attempt, ghost, sign or ability.name, PHENOMENON, amount=total, details=kept, **terms)


def fade(game: Game, phenomenon: Effect) -> None:
    if phenomenon.details.read(Told).told:
        game.say(Kind.EFFECT, f"Over now: “{phenomenon.name}”.")
    if behind := ability_behind(game, phenomenon):
        behaviour_of(behind[1]).when_faded(game, phenomenon)
