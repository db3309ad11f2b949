"""Something is seen that is not there. Seeing through it leaves it standing for everyone else."""

from campaigns.engine.game import Game
from campaigns.log.events import Kind
from characters.models import Character, Effect
from encounters.haunting import resisting
from encounters.haunting.behaviour import Behaviour
from toolkit.frozen import Frozen


def _see_through(game: Game, illusion: Effect, doubter: Character) -> None:
    seen = dict.fromkeys([*illusion.details.read(resisting.Doubted).seen_through, doubter.name])
    illusion.details = Frozen.of(illusion.details, resisting.Doubted(tuple(seen)))
    game.say(Kind.EFFECT, doubter, f" sees that it is not real: “{illusion.name}”.")


BEHAVIOUR = Behaviour(
    label="An illusion that can be seen through",
    lingers=True,
    can_be_resisted=True,
    when_resisted=_see_through,
)
