"""A person or an object is hurled about."""

from campaigns.engine.game import Game
from characters.commands import injuries
from characters.models import Character
from encounters.behaviours.condition import afflict
from encounters.haunting.attempt import Attempt, Result
from encounters.haunting.behaviour import Behaviour


def throw(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    afflict(game, attempt, victim, result)
    injuries.suggest_injury(game, victim, result.total - result.opposition)


BEHAVIOUR = Behaviour(label="Throws the victim, which may injure", on_a_victim=throw)
