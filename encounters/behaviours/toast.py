"""A device fails. If it is someone's gear, that is toasted."""

from campaigns.engine.game import Game
from characters.commands import kit
from encounters.haunting import phenomena
from encounters.haunting.acting import GhostActionForm
from encounters.haunting.attempt import Attempt, Result
from encounters.haunting.behaviour import Behaviour


def _toast(game: Game, attempt: Attempt, result: Result) -> None:
    phenomena.show(game, attempt, result.total)
    if (gear := phenomena.carried(game, attempt.plan.item)) and not gear[1].toasted:
        kit.toast_item.play(game, gear[0], gear[1].id)


BEHAVIOUR = Behaviour(label="Breaks a device", questions=GhostActionForm.which_gear, on_the_room=_toast)
