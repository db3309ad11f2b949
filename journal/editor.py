"""What the forms for long texts have in common: a page to themselves, a preview, and a kept draft."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.web.forms import CommandForm, text
from journal.directory import Directory


class Editor(CommandForm):
    layout = "journal/editor.html"
    preview = "journal/preview.html"
    # The fields that hold Markdown.
    previewed: tuple[str, ...] = ()

    def previews(self) -> list[tuple[str, SafeString]]:
        directory = Directory(self.seat)
        return [(str(self[name].label), self._previewed(directory, name)) for name in self.previewed]

    def _previewed(self, directory: Directory, name: str) -> SafeString:
        try:
            return self.as_prose(directory, self.fields[name].clean(self[name].value()))
        except forms.ValidationError as error:
            return format_html('<p class="muted">{}</p>', error.messages[0])

    def as_prose(self, directory: Directory, source: str) -> SafeString:
        return directory.prose(source, top=3, writer=self.seat.member_id)


class Titled(forms.Form):
    """Apart from the forms that use it, where `title` is already the heading."""

    title: Any = text(80)
