from django import forms

from campaigns.forms import CommandForm, EditForm, number, text
from ghosts.commands.secrets import facets
from ghosts.models import Ghost, GhostCard, Touch
from rules.pools import HIGHEST_SCORE


class CardForm(CommandForm):
    title = "Write a ghost card"
    rule = "ghosts"

    name = text(80)
    brains = number(0, HIGHEST_SCORE, initial=1)
    cool = number(0, HIGHEST_SCORE, initial=1)
    power = number(1, HIGHEST_SCORE, initial=4)
    touch = forms.ChoiceField(
        label="Touch Result", choices=Touch, initial=Touch.NOTHING, widget=forms.RadioSelect
    )
    goal = text(200, required=False)
    mannerisms = text(200, required=False)
    history = text(10_000, rows=3, required=False)


class EditCardForm(EditForm, CardForm):
    title = "Edit the card"

    card: GhostCard

    def prepare(self) -> None:
        self.start_from(self.card, CardForm.base_fields)


class RevealForm(CommandForm):
    submit = "Save"

    known = forms.MultipleChoiceField(
        label="The players know", required=False, widget=forms.CheckboxSelectMultiple
    )

    ghost: Ghost

    def prepare(self) -> None:
        self.title = f"Reveal {self.ghost.name}"
        self.choose_from("known", facets(self.ghost).items())
        self.initial["known"] = [
            facet for facet in facets(self.ghost) if self.table.is_revealed(self.ghost.key(facet))
        ]
