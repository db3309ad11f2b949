"""`Breakage: the sign, $300` goes on the bill."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.urls import path

from adventures.damages import charge_damages
from adventures.models import Beat, Scene
from adventures.scenes.controls import Drawing
from adventures.scenes.cue_kinds import Cue, CueForm, CueKind, CueLine
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.models import Adventure
from campaigns.web.actions import action
from rules.money import dollars, read_price
from rules.refusal import Refusal


@dataclass(frozen=True)
class BreakageControl:
    address: str
    price: str
    billed: int


@dataclass(frozen=True)
class Breakage(Cue):
    """Without a cost, `doubt` says why."""

    what: str
    cost: int
    doubt: str

    def control(self, drawing: Drawing) -> BreakageControl:
        address = drawing.at("charge-breakage") if self.cost and drawing.scene.adventure_id else ""
        return BreakageControl(address, dollars(self.cost), len(drawing.playbook.beats_for(self.key)))

    def shown(self, drawing: Drawing) -> str:
        return f"{dollars(self.cost)} goes on the bill: {self.what}" if self.cost else ""


def _read(line: CueLine) -> Breakage:
    priced = read_price(line.public_words)
    doubt = "" if priced.dollars else priced.doubt or "Give it a price, as in “the neon sign, $300”."
    return Breakage(line.words, priced.what or "something", priced.dollars, doubt)


@command("charge_breakage")
def charge_breakage(game: Game, scene: Scene, cue: str, billed: int = 0) -> None:
    """A thing may break twice, so `billed` says how often the Ghostmaster knows it to be on the bill."""
    playbook = Playbook(game, scene)
    breakage = playbook.cue(Breakage, cue)
    if scene.adventure_id is None:
        raise Refusal("There is no job, so there is no bill to put it on.")
    if breakage.doubt:
        raise Refusal(breakage.doubt)
    if len(playbook.beats_for(cue)) > billed:
        raise Refusal("That has just been put on the bill.")
    charge_damages.play(game, game.get(Adventure, scene.adventure_id), breakage.cost, breakage.what)
    game.add(Beat(scene_id=scene.id, cue=cue))


class BillForm(CueForm):
    billed = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"billed": self.cleaned_data["billed"] or 0}


KIND = CueKind(
    examples={"Breakage: the sign, $300": "goes on the bill."},
    label="Breakage",
    from_line=_read,
    routes=[path("breakage/", action(charge_breakage, BillForm, scene=Scene), name="charge-breakage")],
)
