"""Starting a campaign: one question, with the single switches folded away behind it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import capfirst

from campaigns.web.forms import text
from campaigns.web.house_rules import HouseRulesForm
from rules.house import ADDITIONS, HouseRules

SWITCHES = (*ADDITIONS, "by_post")


def _single_switch(name: str) -> forms.ChoiceField:
    setting = HouseRulesForm.base_fields[name]
    usual = "As chosen above" if name in ADDITIONS else "Off"
    choices = {"": usual, "on": "On"} | ({"off": "Off"} if name in ADDITIONS else {})
    does = str(setting.help_text).removeprefix("Firehouse’s own addition: ")
    return forms.ChoiceField(label=setting.label, help_text=capfirst(does), choices=choices, required=False)


class CampaignForm(forms.Form):
    tucked_label = "Choose one by one"

    name = text(80, "Franchise name")
    city = text(80, required=False)
    additions = forms.ChoiceField(
        label="How will you play?",
        choices={"on": "With Firehouse’s additions", "off": "By the book"},
        initial="on",
        required=False,
        widget=forms.RadioSelect,
        help_text="The additions bring chases, gadgets, teamwork and a business to run. "
        "Each can be changed later, under House rules.",
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields |= {name: _single_switch(name) for name in SWITCHES}

    def shown_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in SWITCHES]

    def tucked_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SWITCHES]

    def rules(self) -> HouseRules:
        given = self.cleaned_data
        together = dict.fromkeys(ADDITIONS, given["additions"]) if given["additions"] else {}
        return replace(HouseRules(), **together | {name: given[name] for name in SWITCHES if given[name]})
