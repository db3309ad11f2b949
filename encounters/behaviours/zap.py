"""Lightning, at everyone in front: hospital for those who fall short, and a shaking for the rest."""

from django import forms

from campaigns.engine.game import Game
from characters import effects, roster
from characters.commands import injuries
from characters.models import Character
from encounters import ground
from encounters.haunting.acting import GhostActionForm
from encounters.haunting.attempt import Attempt, Result, feeling
from encounters.haunting.behaviour import Behaviour
from rules import abilities
from rules.abilities import Contest, Terms
from rules.pools import Modifier, Trait

SHAKEN = "shaken"


def _questions(form: GhostActionForm, ability: Terms) -> list[tuple[str, forms.Field]]:
    if form.place:
        form.initial["victims"] = [
            each.character_id for each in ground.in_front(form.table, form.place) or []
        ]
    return []


def zap(game: Game, attempt: Attempt, victim: Character, result: Result) -> None:
    if days := abilities.hospital_days(result.total, result.opposition):
        injuries.owe_hospital_days(game, victim, days)
        return
    for earlier in roster.effects_on(game, victim, SHAKEN):
        game.remove(earlier)
    name, due = feeling(attempt, result)[:120], game.now + abilities.ZAP_SHAKES_FOR
    halved = (Modifier("Shaken", Trait.COOL, halves=True),)
    effects.begin(game, victim, name, kind=SHAKEN, source_id=attempt.ghost, modifiers=halved, due=due)


BEHAVIOUR = Behaviour(
    label="Zaps",
    contest=Contest.VICTIM,
    questions=_questions,
    on_a_victim=zap,
    even_when_resisted=True,
)
