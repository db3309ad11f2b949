"""A file that someone brings as a floor plan: a picture, or Universal VTT with its walls and doors."""

from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from django import forms

from campaigns.models import Picture
from campaigns.web import pictures
from maps import fitting, vtt
from rules.refusal import Refusal
from toolkit import large_pictures
from toolkit.subprocesses import in_subprocess

PLAN_PIXELS = 2000
LARGEST_PLAN_MB = 60
GLANCES_KEPT = 64


@dataclass(frozen=True)
class FloorPlan:
    """Its picture is not saved yet. Universal VTT need not have one."""

    picture: Picture | None
    # How many squares wide the picture is, if the file or its name says.
    across: float | None = None
    battlemap: vtt.Battlemap | None = None


_glanced_at: dict[tuple[str, bytes], FloorPlan] = {}


def read(name: str, data: bytes) -> FloorPlan:
    """Raises `Refusal`. Each step has a process, and so all the memory allowed, to itself."""
    if len(data) > LARGEST_PLAN_MB * 2**20:
        raise Refusal(f"That file is over {LARGEST_PLAN_MB} MB. Export it with fewer pixels a square.")
    battlemap = in_subprocess(vtt.read, data) if vtt.is_one(name, data) else None
    if battlemap and not (data := battlemap.picture):
        return FloorPlan(None, battlemap=battlemap)
    smaller, width, height = in_subprocess(large_pictures.manageable, data, PLAN_PIXELS)
    [picture] = pictures.encode_all([(smaller or data, PLAN_PIXELS)])
    if isinstance(picture, Refusal):
        raise picture
    width, height = width or picture.width, height or picture.height
    if (width > height) != (picture.width > picture.height):  # It has been stood upright.
        width, height = height, width
    across = battlemap.across(width, height) if battlemap else fitting.across_by_name(name, width, height)
    return FloorPlan(picture, across, battlemap)


def glance(name: str, data: bytes) -> FloorPlan:
    """As `read`, with only the size of the picture. A preview asks again after every correction."""
    key = name, blake2b(data).digest()
    if not (found := _glanced_at.get(key)):
        plan = read(name, data)
        outline = plan.picture and Picture(width=plan.picture.width, height=plan.picture.height)
        found = FloorPlan(outline, plan.across, plan.battlemap and replace(plan.battlemap, picture=b""))
        if len(_glanced_at) >= GLANCES_KEPT:
            _glanced_at.clear()
        _glanced_at[key] = found
    return found


class FloorPlanField(forms.FileField):
    def __init__(self, label: str) -> None:
        endings = ", ".join(vtt.ENDINGS)
        told = (
            f"A picture, or Universal VTT ({endings}) with its walls and doors. Up to {LARGEST_PLAN_MB} MB."
        )
        # With a list of kinds, an iPhone greys out the files whose ending it does not know.
        super().__init__(label=label, help_text=told, required=False, widget=forms.FileInput)

    def clean(self, data: Any, initial: Any = None) -> FloorPlan | None:
        upload = super().clean(data, initial)
        try:
            return read(upload.name, upload.read()) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
