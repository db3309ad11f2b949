from typing import Any

from campaigns.web.forms import CommandForm, text
from characters.forms.faces import FacePicker
from faces.face import Sort
from ghosts.models import Ghost, GhostCard


class _GhostlyPicker(FacePicker):
    """The line follows the face until the Ghostmaster writes their own."""

    intro = "Players see the drawn face and this line when it appears, and an uploaded picture with its name."

    looks_like = text(200, rows=2, required=False)

    def start_from_ghost(self, row: Ghost | GhostCard) -> None:
        self.title = f"{row.name}’s face"
        self.start_from(row, Sort.GHOST)
        words = self.face().in_words()
        self.initial["looks_like"] = row.looks_like
        if self.is_bound and (
            "describe" in self.data or self.data.get("described") == self.entered("looks_like")
        ):
            self.fill({"looks_like": words})

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"looks_like": " ".join(self.cleaned_data["looks_like"].split())}


class CardFaceForm(_GhostlyPicker):
    card: GhostCard

    def prepare(self) -> None:
        self.start_from_ghost(self.card)


class GhostFaceForm(_GhostlyPicker):
    ghost: Ghost

    def prepare(self) -> None:
        self.start_from_ghost(self.ghost)


class NicknameForm(CommandForm):
    title = "Its nickname"
    intro = "What the players call it until they learn its name."

    nickname = text(40)

    ghost: Ghost

    def prepare(self) -> None:
        self.initial["nickname"] = self.ghost.alias

    def clean_nickname(self) -> str:
        return " ".join(self.cleaned_data["nickname"].split())
