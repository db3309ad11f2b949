"""The sample house: a west room (B2 to E5), a door east of E3, and an east room (F2 to I5) with a window."""

import io
import json
from base64 import b64encode
from functools import cache
from pathlib import Path

from PIL import Image

from adventures.models import Scene, SceneMap
from adventures.scenes.commands import maps, playing
from maps import floor_plans, scripts
from maps.commands import doors
from rules.grids import Shape, Space
from rules.walls import Edge
from tests.support.firm import fresh

SAMPLE = Path(__file__).parents[1] / "maps" / "samples" / "two-rooms.dd2vtt"
DOOR = Edge.named("F3w")


def block(first, last):
    (left, top), (right, bottom) = Space.named(first), Space.named(last)
    return {Space(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)}


WEST_ROOM, EAST_ROOM = block("B2", "E5"), block("F2", "I5")


def picture_file(size, colour="red", kind="PNG"):
    encoded = io.BytesIO()
    Image.new("RGB", size, colour).save(encoded, kind)
    return encoded.getvalue()


def export(picture=None, **changes):
    """The sample's bytes, with some of its keys replaced."""
    image = {"image": b64encode(picture).decode()} if picture else {}
    return json.dumps(json.loads(SAMPLE.read_bytes()) | image | changes).encode()


@cache
def _read(data):
    return floor_plans.read(SAMPLE.name, data)


def script(data=None):
    plan = _read(data or SAMPLE.read_bytes())
    unsaved = type(plan.picture)(data=plan.picture.data, width=plan.picture.width, height=plan.picture.height)
    return scripts.sketch(
        floor_plans.FloorPlan(unsaved, plan.across, plan.battlemap), Shape.SQUARE, None, None
    )


class House:
    """The map of a scene that has begun. Ada comes in at B4."""

    def __init__(self, firm, plan=None, shown=True):
        self.firm, self.scene = firm, playing.improvise_scene(firm.gm).made(Scene)
        self.map = maps.lay_out_scene_map(firm.gm, self.scene, plan or script()).made(SceneMap)
        if shown:
            self.show()

    def show(self):
        return maps.show_scene_map(self.firm.gm, self.map)

    def walk(self, to, star=None):
        star = star or self.firm.ada
        return maps.wander(self.firm.player_of(star), self.map, star, Space.named(to))

    def swing(self, opened=True, by=None, at=DOOR):
        return maps.use_scene_door(by or self.firm.players[0], self.map, at, opened)

    def fit(self, state, at=DOOR):
        return doors.fit_door(self.firm.gm, self.map, at, state)

    @property
    def seen(self):
        chart = fresh(self.map)
        return set(chart.grid) - chart.fogged
