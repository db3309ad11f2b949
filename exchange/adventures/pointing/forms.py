"""What each button asks, in the preview and in the scene editor alike."""

from typing import Any

from django import forms

from campaigns.web.forms import CommandForm, Text, number, text
from exchange.adventures.outline import LONGEST_NAME
from exchange.adventures.pointing import tools
from exchange.adventures.pointing.selection import Selection
from exchange.adventures.stat_blocks import Catalogues
from journal.forms import LONGEST_PAGE
from rules.dice import HARDEST
from rules.pools import TRAITS, Trait


def _carried() -> forms.CharField:
    return Text(max_length=2 * LONGEST_PAGE, required=False, strip=False, widget=forms.HiddenInput)


class PointingForm(CommandForm):
    preceding, selected = _carried(), _carried()
    # In a preview.
    section = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # In the editor: the text as it is being typed, and as it was last saved.
    body, saved = _carried(), _carried()
    scene = forms.UUIDField(required=False, widget=forms.HiddenInput)
    adventure = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def suggestions(self, selection: Selection) -> dict[str, Any]:
        return {}

    def rewritten(self, selection: Selection) -> str:
        raise NotImplementedError


class ReadAloudForm(PointingForm):
    def rewritten(self, selection: Selection) -> str:
        return tools.read_aloud(selection)


class MarkClueForm(PointingForm):
    def rewritten(self, selection: Selection) -> str:
        return tools.clue(selection)


class MarkRollForm(PointingForm):
    title = "Make it a roll"
    submit = "Make the button"

    trait = forms.TypedChoiceField(
        choices=[(each.value, each.title()) for each in TRAITS], coerce=Trait, widget=forms.RadioSelect
    )
    difficulty = number(1, HARDEST, help_text="Easy is 5, Normal 10, Hard 20.")

    def suggestions(self, selection: Selection) -> dict[str, Any]:
        return dict(zip(("trait", "difficulty"), tools.likely_roll(selection), strict=True))

    def rewritten(self, selection: Selection) -> str:
        return tools.roll(selection, self.cleaned_data["trait"], self.cleaned_data["difficulty"])


class NamingForm(PointingForm):
    name = text(LONGEST_NAME)

    def clean_name(self) -> str:
        name: str = " ".join(self.cleaned_data["name"].split())
        if any(mark in name for mark in "[]|"):
            raise forms.ValidationError("A link cannot lead to a name with [, ] or | in it.")
        return name


class MarkSceneForm(NamingForm):
    title = "Begin a new scene here"
    intro = "It takes everything from the selection to the end."
    submit = "Begin it"

    def suggestions(self, selection: Selection) -> dict[str, Any]:
        return {"name": tools.likely_name(selection)}


class MarkExtraForm(NamingForm):
    kind = "extra"
    title = "Make it an Extra"
    intro = "Any scores in the selection are read, and the others are 2. They stay secret until they are met."
    submit = "Make the Extra"

    def suggestions(self, selection: Selection) -> dict[str, Any]:
        return {"name": tools.likely_name(selection, Catalogues.of(self.seat.campaign))}


class MarkGhostForm(MarkExtraForm):
    kind = "ghost"
    title = "Make it a ghost"
    intro = (
        "Any scores in the selection are read, and the forecast fills in the others. It gets a button here."
    )
    submit = "Make the ghost"


TOOLS: dict[str, type[PointingForm]] = {
    "passage": ReadAloudForm,
    "clue": MarkClueForm,
    "roll": MarkRollForm,
    "extra": MarkExtraForm,
    "ghost": MarkGhostForm,
    "scene": MarkSceneForm,
}
