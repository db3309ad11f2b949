"""A lifeless thing is gone for a while. If it is someone's gear, it leaves their kit and comes back."""

from uuid import UUID

from msgspec import Struct

from campaigns.engine.game import Game
from characters.models import Effect, Item, Person
from encounters.haunting import phenomena
from encounters.haunting.acting import GhostActionForm
from encounters.haunting.attempt import Attempt, Result
from encounters.haunting.behaviour import Behaviour


class Vanished(Struct, frozen=True, omit_defaults=True):
    owner: UUID | None = None
    item: Item | None = None


def _vanish(game: Game, attempt: Attempt, result: Result) -> None:
    owner, item = phenomena.carried(game, attempt.plan.item) or (None, None)
    phenomena.show(game, attempt, result.total, details=Vanished(owner.id if owner else None, item))
    if owner:
        owner.kit = tuple(each for each in owner.kit if each != item)


def _reappear(game: Game, phenomenon: Effect) -> None:
    vanished = phenomenon.details.read(Vanished)
    if vanished.owner and vanished.item:
        owner = game.get(Person, vanished.owner)
        owner.kit = (*owner.kit, vanished.item)


BEHAVIOUR = Behaviour(
    label="Makes a thing vanish",
    lingers=True,
    questions=GhostActionForm.which_gear,
    on_the_room=_vanish,
    when_faded=_reappear,
)
