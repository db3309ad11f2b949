"""The Touch Result, which every ghost has and no ability names."""

from uuid import UUID

from django import forms
from django.urls import path
from msgspec import Struct

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import GhostActs, Kind
from campaigns.log.wording import word
from campaigns.web.actions import action
from campaigns.web.forms import RowField, tick
from characters import effects, prompts, roster
from characters.models import Ask, Character, Prompt
from characters.prompts import Resolution
from characters.rolling import BEST, Choice
from encounters.behaviours.slime import slime
from encounters.fight import fight_of
from encounters.haunting import using
from encounters.haunting.acting import GhostActionForm, check_at_large, spend_action
from encounters.haunting.attempt import Attempt, Result
from encounters.haunting.behaviour import Behaviour
from ghosts.models import Ghost, Touch
from rules import abilities
from rules.abilities import TOUCH, Contest
from rules.pools import Pool, Trait
from rules.refusal import Refusal

STUN, STUNNED = "stun", "stunned"
PLAIN_DIE = Pool("a plain die", Trait.POWER, (("a plain die", 1),))


class Stunning(Struct, frozen=True):
    victim: UUID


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
    game.say(
        Kind.ABILITY,
        ghost,
        " reaches for " if avoids else " touches ",
        victim,
        ".",
        event=GhostActs(ghost.id),
    )
    if avoids:
        spend_action(game, ghost, freely)
        using.roll_for(game, ghost, attempt, [victim], choice)
    else:
        if choice.adjustment or ghost.touch != Touch.STUN:
            using.check_no_dice(choice)
        _be_felt(game, attempt, victim, Result(), choice if choice.faces else None)


class TouchForm(GhostActionForm):
    submit = "Touch"
    rule = "touch"

    victim = RowField(widget=forms.RadioSelect, error_messages={"required": "Pick one."})
    avoids = tick("They try to avoid it: Power against Moves, and the ghost’s action", initial=True)

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.ghost.name} touches someone"
        self.intro = f"Touch Result: {self.ghost.get_touch_display()}."
        self.among("victim", self.within_reach(), self.label)
        if self.ghost.touch == Touch.STUN and "faces" in self.fields:
            self.fields[
                "faces"
            ].help_text += " For a touch that nobody avoids, type the one die for the stun."


def _be_felt(
    game: Game, attempt: Attempt, victim: Character, result: Result, die: Choice | None = None
) -> None:
    ghost = game.get(Ghost, attempt.ghost)
    if ghost.touch == Touch.SLIME:
        slime(game, attempt, victim, result)
    elif ghost.touch == Touch.STUN:
        ask = Ask(word("to see who is stunned"), fixed=PLAIN_DIE, all_plain=True, unasked=True)
        encounter = fight.encounter.id if (fight := fight_of(game, ghost.id)) else None
        prompts.put(
            game, STUN, (ghost, ask), encounter=encounter, details=Stunning(victim.id), first_answer=die
        )
    else:
        game.say(Kind.EFFECT, victim, " feels a chill, and nothing worse.")


def _stun(game: Game, group: list[Prompt]) -> None:
    [prompt] = group
    loser = victim = game.get(Character, prompt.details.read(Stunning).victim)
    if abilities.stun_backfires(prompt.roll.total):
        game.say(Kind.EFFECT, victim, " feels a jolt, and is none the worse.")
        loser = game.get(Ghost, prompt.character_id)
    if roster.effects_on(game, loser, STUNNED):
        game.say(Kind.EFFECT, loser, " is stunned already.")
    else:
        effects.begin(
            game, loser, "Stunned", kind=STUNNED, source_id=prompt.character_id, disables=True, rounds=1
        )


BEHAVIOUR = Behaviour(
    label="",
    contest=Contest.VICTIM,
    on_a_victim=_be_felt,
    prompts={STUN: Resolution(_stun)},
    routes=[path("ghosts/<uuid:ghost>/touch/", action(touch, TouchForm, ghost=Ghost), name="touch")],
)
