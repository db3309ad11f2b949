"""What the forms for long texts have in common: a page to themselves, a preview, and a kept draft."""

from types import SimpleNamespace
from typing import Any

from django.utils.safestring import SafeString

from campaigns.forms import CommandForm, Conflict, EditForm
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


class TitledEditForm(EditForm):
    """Edits a row's title in a field called `name`, since a template would take `form.title` for a field."""

    def start_from_titled(self, row: Any, names: list[str]) -> None:
        values = SimpleNamespace(name=row.title, **{name: getattr(row, name) for name in names})
        self.title = f"Edit {row.title}"
        self.start_from(values, vars(values))

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        return arguments | {"edits": _renamed(arguments["edits"], "name", "title")}

    def accept(self, conflict: Conflict) -> str:
        return super().accept(Conflict(_renamed(conflict.theirs, "title", "name")))


def _renamed(values: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if name == old else name: value for name, value in values.items()}
