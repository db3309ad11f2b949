from typing import Any

from django import forms

from campaigns.web.forms import CommandForm, tick
from campaigns.web.pictures import PictureField
from characters import portraits
from characters.commands.faces import Look
from characters.forms.people import PORTRAIT_PIXELS
from characters.models import Person
from characters.models.faced import Faced
from faces.face import Face, Sort, slots

_LABELS = {"cloth": "Colour of clothes", "dress": "Clothes", "dye": "Colour of hair"}


class FacePicker(CommandForm):
    """A menu for each part. Rolling and choosing redraw the form, and only Save keeps anything."""

    layout = "characters/face_picker.html"

    picture = PictureField(label="Or upload a picture", longest_side=PORTRAIT_PIXELS, required=False)
    drops_picture = tick("Remove the uploaded picture, and use the drawn face")

    def start_from(self, row: Faced, sort: Sort) -> None:
        self.sort = sort
        for slot, parts in slots(sort).items():
            choices = [(name, part.label or name.capitalize()) for name, part in parts.items()]
            self.fields[slot] = forms.ChoiceField(label=_LABELS.get(slot), choices=choices)
        self.initial.update(Face.read(sort, row.face_code).chosen)
        if not row.portrait_id:
            self.drop("drops_picture")
        if "preview" in self.data and "roll" in self.data:
            self.fill(Face.rolled(sort).chosen)

    def fill(self, values: dict[str, str]) -> None:
        self.data = {**{name: self.data[name] for name in self.data}, **values}

    def menus(self) -> list[forms.BoundField]:
        return [self[slot] for slot in slots(self.sort)]

    def face(self) -> Face:
        return Face(self.sort, tuple(self.entered(slot) or self.initial[slot] for slot in slots(self.sort)))

    def face_address(self) -> str:
        return portraits.address(self.sort, self.face().code)

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {"look": Look(self.face(), given["picture"], given.get("drops_picture", False))}


class PersonFaceForm(FacePicker):
    person: Person

    def prepare(self) -> None:
        self.title = f"{self.person.name}’s face"
        self.start_from(self.person, Sort(self.person.kind))
