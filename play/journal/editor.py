"""What the forms for long texts have in common: a page to themselves, a preview, and a kept draft."""

from django.utils.safestring import SafeString

from campaigns.forms import CommandForm
from play.directory import Directory


class Editor(CommandForm):
    layout = "play/journal/editor.html"
    preview = "play/journal/preview.html"
    # The fields that hold Markdown.
    previewed: tuple[str, ...] = ()

    def previews(self) -> list[tuple[str, SafeString]]:
        directory = Directory(self.seat)
        return [
            (str(self[name].label), self.as_prose(directory, self.entered(name) or ""))
            for name in self.previewed
        ]

    def as_prose(self, directory: Directory, text: str) -> SafeString:
        return directory.prose(text, top=3)
