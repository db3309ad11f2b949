from django import forms

from campaigns.web.forms import CommandForm
from ghosts.commands.secrets import facets
from ghosts.models import Ghost


class RevealForm(CommandForm):
    submit = "Save"
    intro = "What you tick goes into their field guide. Untick something to hide it again."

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
