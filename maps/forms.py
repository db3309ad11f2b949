"""The forms for what is done on a map. A page's script fills most of them in."""

from typing import Any

from django import forms

from campaigns.web.forms import CommandForm, text, tick
from encounters.fight import Fight
from encounters.models import Participant
from maps.board import Board
from maps.commands.doors import NO_DOOR, door_at
from maps.commands.drawing import Brush
from maps.models import Chart
from rules import walls
from rules.grids import LONGEST_SIDE, Facing, Space
from rules.refusal import Refusal
from rules.walls import DoorState, Edge

LONGEST_LABEL = 40


class PlaceField(forms.CharField):
    """Cleans to a space or an edge, or with `several` to a list of them."""

    def __init__(
        self, kind: type[Space | Edge], label: str, *, several: bool = False, required: bool = True
    ) -> None:
        self.kind, self.several = kind, several
        told = "Its column and row, such as C7." if kind is Space else "C7w is west of C7, and C7n north."
        longest = 13 * (LONGEST_SIDE + 1) ** 2 if several else 5
        super().__init__(label=label, max_length=longest, help_text=told, required=required and not several)

    def clean(self, value: Any) -> Any:
        names = super().clean(value)
        try:
            if self.several:
                return [self.kind.named(name) for name in names.split()]
            return self.kind.named(names) if names else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class MoveForm(CommandForm):
    title = submit = "Move"
    rule = "movement"

    to = PlaceField(Space, "To space")


class PaintForm(CommandForm):
    title = submit = "Paint"
    intro = "With neither spaces nor sides, it paints the whole map."

    brush = forms.TypedChoiceField(choices=[(each.value, each.title()) for each in Brush], coerce=Brush)
    area = PlaceField(Space, "Spaces", several=True)
    edges = PlaceField(Edge, "Sides of squares", several=True)


class PingForm(CommandForm):
    title = submit = "Ping"

    at = PlaceField(Space, "Space")


class WayInForm(PingForm):
    title = submit = "Mark the way in"


class LabelForm(PingForm):
    title = "Label a space"
    intro = "Players read a label unless it is under fog. Save it empty to rub it out."
    submit = "Save"
    field_order = ["words", "secret", "at"]

    words = text(LONGEST_LABEL, "Label", required=False)
    secret = tick("For my eyes only")

    chart: Chart

    def prepare(self) -> None:
        for label in self.chart.labels:
            if label.at == self.initial.get("at"):
                self.initial.update(words=label.words, secret=label.secret)


class UseDoorForm(CommandForm):
    title = "Open or close a door"

    at = PlaceField(Edge, "Side")
    opened = tick("Open")


class FitDoorForm(CommandForm):
    title = "What is on this side"
    intro = "To players, a locked door looks closed and a hidden one is a wall."
    tucked = ("at",)
    tucked_label = "Which side"

    state = forms.ChoiceField(
        label="It is",
        choices=[
            *((each.value, f"{each.capitalize()} door") for each in DoorState),
            *((each, each.capitalize()) for each in NO_DOOR),
        ],
        initial=DoorState.CLOSED.value,
        widget=forms.RadioSelect,
    )
    at = PlaceField(Edge, "Side")

    chart: Chart

    def prepare(self) -> None:
        if not self.is_bound and (at := self.entered("at")):
            if door := door_at(self.chart, at):
                self.initial["state"] = door.state.value
            elif walls.marked(self.chart.edges).get(at) == walls.WINDOW:
                self.initial["state"] = "window"


class TurnForm(CommandForm):
    title = "Which way it faces"
    intro = "A token also turns to face the way it moves. Zap strikes whoever is in front."
    submit = "Turn"

    facing = forms.TypedChoiceField(coerce=Facing, widget=forms.RadioSelect)

    participant: Participant

    def prepare(self) -> None:
        board = Board.of(Fight.around(self.table, self.participant))
        ways = board.map.grid.STEPS if board else Facing
        self.choose_from("facing", ((each.value, each.capitalize()) for each in ways))
