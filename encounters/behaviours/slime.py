"""The victim scrapes for a round per point of Power."""

from typing import Any

from campaigns.engine.game import Game
from campaigns.log.events import Kind, Slimed
from characters import effects, roster
from characters.models import Character
from encounters.haunting.attempt import Attempt, Result
from encounters.haunting.behaviour import Behaviour

SLIMED = "slimed"


def slime(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    if not attempt.power:
        game.say(Kind.EFFECT, victim, " feels damp for a moment.")
        return
    coats = roster.effects_on(game, victim, SLIMED)
    for earlier in coats:
        game.remove(earlier)  # Both are scraped off together.
    rounds = max(attempt.power, 0, *(each.rounds or 0 for each in coats))
    terms: dict[str, Any] = {"kind": SLIMED, "source_id": attempt.ghost, "disables": True, "rounds": rounds}
    effects.begin(game, victim, "Slimed", event=Slimed(victim.id), **terms)


BEHAVIOUR = Behaviour(label="Slimes", on_a_victim=slime)
