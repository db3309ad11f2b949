from typing import Any

from django import forms

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind, TimePasses
from campaigns.web.forms import CommandForm, number, text
from characters import effects
from rules import time
from rules.refusal import Refusal

LONGEST_JUMP = 999 * time.WEEK


class FromThisMomentForm(CommandForm):
    """Says what the clock showed when it was drawn, so that two tabs cannot pass the same time twice."""

    since = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self.initial["since"] = self.seat.campaign.clock


class ClockForm(FromThisMomentForm):
    title = "Advance the clock"
    intro = "Effects counted in rounds end, and those on the clock run down."
    submit = "Advance"

    amount = number(1, 999, "By", initial=1)
    unit = forms.ChoiceField(
        choices=[(unit, f"{unit}s") for unit in time.UNITS], initial="hour", widget=forms.RadioSelect
    )
    until = text(40, "Or set it to", required=False, help_text="Such as 11:30 pm, dawn or Day 3, 14:00.")

    def clean_until(self) -> int | None:
        """As minutes from now."""
        if not (typed := self.cleaned_data["until"]):
            return None
        if (when := time.When.read(typed)) is None:
            raise forms.ValidationError("Write a time such as 11:30 pm, 23:30, dawn or Day 3, 14:00.")
        minutes = when.after(self.seat.campaign.clock) - self.seat.campaign.clock
        if minutes > LONGEST_JUMP:
            raise forms.ValidationError(f"The clock moves at most {time.span(LONGEST_JUMP)} at once.")
        return minutes

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given["until"] is None:
            return {"minutes": given["amount"] * time.UNITS[given["unit"]], "since": given["since"]}
        since = self.seat.campaign.clock if given["since"] is None else given["since"]
        return {"minutes": given["until"], "since": since}


def check_it_is_still(game: Game, since: int | None) -> None:
    if since not in (None, game.now):
        now = time.moment(game.now)
        raise Refusal(f"The clock has already moved on, to {now}. To move it further, open this afresh.")


@command("advance_clock")
def advance_clock(game: Game, minutes: int, since: int | None = None) -> None:
    check_it_is_still(game, since)
    if minutes < 1:
        raise Refusal("The clock only goes forward. Undo takes it back.")
    game.say(
        Kind.CLOCK,
        f"Time passes: {time.span(minutes)}. It is {time.moment(game.now + minutes)}.",
        event=TimePasses(minutes),
    )
    effects.pass_time(game, minutes)
