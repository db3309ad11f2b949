from typing import Any

from django import forms

from campaigns.web.forms import CommandForm, EditForm, RowField, text
from ghosts.models import Ability
from rules import words
from rules.seasons import FEWEST_JOBS, MOST_JOBS
from seasons import commands
from seasons.models import Season, Villain

ESSENTIALS = ("name", "plot", "omens", "headlines")


def _length() -> forms.TypedChoiceField:
    choices = [("", "Roll it"), *((each, f"{each} jobs") for each in range(FEWEST_JOBS, MOST_JOBS + 1))]
    return forms.TypedChoiceField(
        label="Before the finale", choices=choices, coerce=int, empty_value=None, required=False
    )


def _form_field(field: Any) -> Any:
    if field.choices:
        return field.formfield()
    rows = 6 if field.max_length > 1000 else 3 if field.max_length > 200 else 0
    label = field.formfield().label
    return text(field.max_length, label, rows=rows, required=not field.blank, help_text=field.help_text)


class SeasonForm(CommandForm):
    title = "Begin a season"
    intro = "A villain’s omens turn up in rolled jobs and the evening paper, until it comes to a finale."
    submit = "Begin"

    villain = RowField(required=False)
    length = _length()

    def prepare(self) -> None:
        self.among("villain", commands.villains(self.seat.campaign), blank="Roll one")


class VillainyForm(CommandForm):
    tucked = tuple(each for each in Villain.columns() if each not in ESSENTIALS)
    tucked_label = "The finale, and the villain’s card"

    def prepare(self) -> None:
        self.fields |= forms.fields_for_model(Villain, Villain.columns(), formfield_callback=_form_field)
        self.fields["face"].validators += Villain._meta.get_field("face").validators

    def clean_abilities(self) -> str:
        typed, campaign = str(self.cleaned_data["abilities"]), self.seat.campaign
        known = {*Ability.terms_in(campaign), *Ability.renamed_in(campaign)}
        if unknown := [each for each in Villain(abilities=typed).ability_names if each not in known]:
            raise forms.ValidationError(f"There is no Ghostly Ability called {words.listed(unknown)}.")
        return typed


class OwnVillainForm(VillainyForm):
    title = "Write a villain"
    intro = "A name, a scheme and a few omens are enough. You can change any of it until the finale."
    submit = "Begin the season"

    def prepare(self) -> None:
        super().prepare()
        self.fields["length"] = _length()

    def arguments(self) -> dict[str, Any]:
        written = dict(self.cleaned_data)
        return {"length": written.pop("length"), "villain": Villain(**written)}


class SchemeForm(VillainyForm, EditForm):
    title = "Edit the scheme"
    intro = "Omens that are already in a job or on the case board stay as they are."

    season: Season

    def prepare(self) -> None:
        super().prepare()
        self.start_from(self.season, Season.columns())
