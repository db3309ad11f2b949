from typing import Any

from django import forms

from campaigns.models import Picture
from campaigns.web.forms import CommandForm, EditForm, number, text, tick
from campaigns.web.pictures import PictureField
from maps import svg
from maps.commands.drawing import Brush
from maps.models import Chart, HexMap
from rules import hexes
from rules.hexes import LONGEST_SIDE, Facing, Hex
from rules.refusal import Refusal

SHORTEST_SIDE = 3
USUAL_ROWS = 14
PLAN_PIXELS = 2000
LONGEST_LABEL = 40


def scale() -> forms.FloatField:
    return forms.FloatField(label="Metres a hex", min_value=0.1, max_value=1000, initial=hexes.METRES_A_HEX)


class MapForm(CommandForm):
    title = "Add a map"
    intro = "Start from a blank grid, or lay the grid over a floor plan."
    submit = "Lay it out"

    picture = PictureField(label="Floor plan", longest_side=PLAN_PIXELS, required=False)
    columns = number(SHORTEST_SIDE, LONGEST_SIDE, "Hexes across", initial=16)
    rows = number(
        SHORTEST_SIDE,
        LONGEST_SIDE,
        "Hexes down",
        required=False,
        help_text=f"Leave it empty to fit the floor plan. A blank grid gets {USUAL_ROWS}.",
    )
    metres = scale()
    fogged = tick("Start under fog")

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return given | {"rows": given["rows"] or self.rows_to_fit(given["picture"], given["columns"])}

    def rows_to_fit(self, picture: Picture | None, columns: int) -> int:
        if picture is None:
            return USUAL_ROWS
        rows = svg.rows_for(columns, picture.height / picture.width)
        return min(max(rows, SHORTEST_SIDE), LONGEST_SIDE)


class AlterMapForm(EditForm):
    title = "Size, scale and floor plan"
    intro = "A floor plan stretches with the grid. Resizing one that has fog covers all of it again."

    columns = number(SHORTEST_SIDE, LONGEST_SIDE, "Hexes across")
    rows = number(SHORTEST_SIDE, LONGEST_SIDE, "Hexes down")
    metres = scale()
    picture = PictureField(label="New floor plan", longest_side=PLAN_PIXELS, required=False)
    blank = tick("Remove the floor plan")

    hex_map: HexMap

    def prepare(self) -> None:
        self.start_from(self.hex_map, ["columns", "rows", "metres"])
        if not self.hex_map.picture_id:
            self.drop("blank")


def _named(name: str) -> Hex:
    try:
        return Hex.named(name)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


class MoveForm(CommandForm):
    title = submit = "Move"
    rule = "movement"

    to = text(4, "To hex", help_text="Its column and row, such as C7.")

    def clean_to(self) -> Hex:
        return _named(self.cleaned_data["to"])


class PaintForm(CommandForm):
    title = submit = "Paint"

    brush = forms.TypedChoiceField(choices=[(each.value, each.title()) for each in Brush], coerce=Brush)
    area = text(5 * LONGEST_SIDE**2, "Hexes", required=False, help_text="Such as C7 C8. Empty means all.")

    def clean_area(self) -> list[Hex] | None:
        return [_named(name) for name in self.cleaned_data["area"].split()] or None


class PingForm(CommandForm):
    title = submit = "Ping"

    at = text(4, "Hex", help_text="Its column and row, such as C7.")

    def clean_at(self) -> Hex:
        return _named(self.cleaned_data["at"])


class LabelForm(PingForm):
    title = "Label a hex"
    intro = "Players read a label unless it is under fog. Save it empty to rub it out."
    submit = "Save"
    field_order = ["words", "secret", "at"]

    words = text(LONGEST_LABEL, "Label", required=False)
    secret = tick("For my eyes only")

    hex_map: Chart

    def prepare(self) -> None:
        for label in self.hex_map.labels:
            if label.at == self.initial.get("at"):
                self.initial.update(words=label.words, secret=label.secret)


class TurnForm(CommandForm):
    title = "Which way it faces"
    intro = "A token also turns to face the way it moves. Zap strikes whoever is in front."
    submit = "Turn"

    facing = forms.TypedChoiceField(
        choices=[(each.value, each.capitalize()) for each in Facing], coerce=Facing, widget=forms.RadioSelect
    )
