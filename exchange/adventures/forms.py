from typing import Any

from django import forms
from django.utils.safestring import SafeString

from campaigns.models import Picture
from campaigns.web import pictures
from campaigns.web.forms import CommandForm
from exchange.adventures import bundles, reading
from exchange.adventures.contents import Contents
from exchange.adventures.stat_blocks import Catalogues
from exchange.archive.unpacking import is_archive
from exchange.reading import Unreadable
from exchange.reading.decoding import ENCODINGS
from journal import markdown
from rules.refusal import Refusal


class AdventureFileForm(CommandForm):
    title = "Import an adventure"
    intro = (
        f"A Markdown file of up to {bundles.MOST_TEXT_MB} MB, or a zip of up to {bundles.MOST_ZIPPED_MB} MB "
        "with its pictures. It stays secret until you open the job, and one undo takes it back."
    )
    submit = "Add it to the case files"
    layout = "exchange/adventures/form.html"
    preview = "exchange/adventures/preview.html"
    tucked = ("encoding",)

    file = forms.FileField(label="Choose a file", required=False, allow_empty_file=True)
    pasted = forms.CharField(
        label="Or paste", required=False, strip=False, widget=forms.Textarea({"rows": 5})
    )
    encoding = forms.ChoiceField(
        label="The file’s encoding", choices=[("", "Work it out"), *ENCODINGS.items()], required=False
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        pasted, file = self.cleaned_data["pasted"], self.cleaned_data["file"]
        if bool(pasted.strip()) == bool(file):
            raise forms.ValidationError(
                f"Choose a file or paste an adventure{', but not both' if file else ''}."
            )
        if file and is_archive(file):
            raise forms.ValidationError("That is a whole campaign. Import it from “All campaigns”.")
        # Shrinking pictures is the slow part, so a preview only sees that they are there.
        develop = (lambda *_: Picture()) if "preview" in self.data else pictures.encode
        try:
            bundle = bundles.unpack(file.read() if file else pasted, self.cleaned_data["encoding"] or None)
            return {"manuscript": reading.read(bundle, Catalogues.of(self.seat.campaign), develop)}
        except (Unreadable, Refusal) as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def is_begun(self) -> bool:
        return bool(self.files or self.data.get("pasted", "").strip())

    def contents(self) -> Contents | None:
        return Contents.of(self.cleaned_data["manuscript"]) if self.is_valid() else None

    def briefing(self) -> SafeString:
        return markdown.render(self.cleaned_data["manuscript"].script.briefing, top=4)
