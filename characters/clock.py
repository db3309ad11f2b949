from typing import Any

from django import forms

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind, TimePasses
from campaigns.web.forms import CommandForm, number
from characters import effects
from rules import time
from rules.refusal import Refusal


class ClockForm(CommandForm):
    title = "Advance the clock"
    intro = "Effects counted in rounds end, and those on the clock run down."
    submit = "Advance"

    amount = number(1, 999, "By", initial=1)
    unit = forms.ChoiceField(
        choices=[(unit, f"{unit}s") for unit in time.UNITS], initial="hour", widget=forms.RadioSelect
    )

    def arguments(self) -> dict[str, Any]:
        return {"minutes": self.cleaned_data["amount"] * time.UNITS[self.cleaned_data["unit"]]}


@command("advance_clock")
def advance_clock(game: Game, minutes: int) -> None:
    if minutes < 1:
        raise Refusal("The clock only goes forward. Undo takes it back.")
    game.say(
        Kind.CLOCK,
        f"Time passes: {time.span(minutes)}. It is {time.moment(game.now + minutes)}.",
        event=TimePasses(minutes),
    )
    effects.pass_time(game, minutes)
