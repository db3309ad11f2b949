from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.web.forms import CommandForm, EditForm
from ghosts.models import Ability

SECTIONS = {
    "": ("name", "description"),
    "The roll": ("contest", "rolls", "against", "resisting", "many", "reach"),
    "The effect": (
        "does",
        "feels",
        "feels_on_ghost",
        "disables",
        "hinders",
        "dice_lost",
        "controls_mind",
        "asks",
        "sign",
    ),
    "How long": ("lasts", "duration", "per_power", "sustained", "retry_minutes"),
    "In the generator": ("table_list", "table_row", "needs_slime"),
}


class AbilityForm(CommandForm):
    title = "An ability of your own"
    intro = (
        "With only a name, it is an action that you describe. Add a roll and an effect, and the app runs it."
    )
    layout = "ghosts/ability_form.html"
    rule = "abilities"

    def prepare(self) -> None:
        self.fields.update(forms.fields_for_model(Ability, Ability.FIELDS))
        self.fields["description"].widget.attrs["rows"] = 2
        for field in self.fields.values():
            field.widget.attrs.pop("maxlength", None)
        if model := Ability.terms_in(self.seat.campaign).get(self.initial.get("like", "")):
            self.initial = vars(model) | {"table_list": None, "table_row": None}

    def sections(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for heading, names in SECTIONS.items():
            yield heading, [self[name] for name in names]

    def clean(self) -> dict[str, Any] | None:
        for name in ("table_list", "table_row"):
            self.cleaned_data[name] = self.cleaned_data.get(name) or None
        if not self.errors:
            Ability(**{name: self.cleaned_data[name] for name in Ability.FIELDS}).clean()
        return self.cleaned_data


class EditAbilityForm(EditForm, AbilityForm):
    title = "Edit the ability"
    intro = "Ghosts that are already in play keep it as it was."

    ability: Ability

    def prepare(self) -> None:
        super().prepare()
        self.start_from(self.ability, Ability.FIELDS)
