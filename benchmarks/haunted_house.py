"""A 60×60 house of a hundred rooms, as a Universal VTT file with a picture and 2,000 pieces of wall."""

import io
import json
from base64 import b64encode
from itertools import product
from random import Random

from PIL import Image

from rules.grids import Space

SIDE, ROOM, SEGMENTS = 60, 6, 2000
Segment = list[dict[str, float]]


def _segment(x: float, y: float, across: float, down: float) -> Segment:
    return [{"x": x, "y": y}, {"x": x + across, "y": y + down}]


def export() -> bytes:
    """Each room has a doorway to the east, a door to the south, and clutter along its south side."""
    walls, doors, chance = list[Segment](), list[Segment](), Random(0)
    for line, along in product(range(0, SIDE + 1, ROOM), range(SIDE)):
        (doors if along % ROOM == 2 else walls).append(_segment(along, line, 1, 0))
        if along % ROOM != 2:
            walls.append(_segment(line, along, 0, 1))
    while len(walls) < SEGMENTS:
        x, y = chance.randrange(SIDE), chance.randrange(0, SIDE, ROOM) + chance.choice((4, 5))
        walls.append(_segment(x, y, *chance.choice(((1, 0), (0, 1), (0.9, 0.8)))))
    picture = io.BytesIO()
    Image.effect_noise((240, 240), 40).resize((2400, 2400)).save(picture, "JPEG")
    return json.dumps(
        {
            "resolution": {"map_size": {"x": SIDE, "y": SIDE}, "pixels_per_grid": 40},
            "line_of_sight": walls,
            "portals": [{"bounds": each, "closed": True} for each in doors],
            "image": b64encode(picture.getvalue()).decode(),
        }
    ).encode()


def walks() -> list[tuple[str, str]]:
    """In room after room, from the north wall to the doorway, which shows some of the next."""
    corners = product(range(0, SIDE, ROOM), range(0, SIDE - ROOM, ROOM))
    return [(str(Space(x + 3, y)), str(Space(x + 5, y + 2))) for y, x in corners]
