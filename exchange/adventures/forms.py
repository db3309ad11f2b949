from typing import Any

from django import forms

from campaigns.models import Adventure
from campaigns.web.forms import CommandForm, RowField, text
from exchange.adventures import previews
from exchange.adventures.outline import LONGEST_NAME
from exchange.adventures.showing import KINDS
from exchange.adventures.stat_blocks import Catalogues
from exchange.models import AdventureDraft
from journal.forms import LONGEST_PAGE


class DraftForm(CommandForm):
    """Sections go by their places, which mean nothing once another tab has changed them."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    draft: AdventureDraft

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("version") != self.draft.version:
            raise forms.ValidationError(str(previews.OutOfDate()))
        return self.cleaned_data


class SectionForm(DraftForm):
    title = "Edit this part"
    intro = "It is written as in an adventure file."

    name = text(LONGEST_NAME)
    kind = forms.ChoiceField(label="It is", choices=KINDS.items())
    text = text(2 * LONGEST_PAGE, rows=14, required=False, strip=False)

    number: int

    def prepare(self) -> None:
        if not self.number:
            self.title, self.intro = (
                "Edit the title",
                "The text may open with Client:, Place: and Fee: lines.",
            )
            self.drop("kind")


class AddDraftForm(DraftForm):
    over = RowField(label="Add it as", required=False)

    def prepare(self) -> None:
        jobs = self.table.all(Adventure)
        self.among("over", jobs, lambda each: f"A correction to {each.title}", blank="A new adventure")

    def arguments(self) -> dict[str, Any]:
        manuscript, as_read = previews.finished(self.draft, Catalogues.of(self.seat.campaign))
        return {
            "manuscript": manuscript,
            "over": self.cleaned_data["over"],
            "as_read": as_read and as_read.script,
        }
