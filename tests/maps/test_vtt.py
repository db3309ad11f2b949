import json
from itertools import pairwise
from math import cos, sin, tau

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maps import floor_plans, scripts, vtt
from maps.models import Placement
from maps.tracing import Drawn, Stroke, trace
from rules.floors import Floor
from rules.grids import Shape, Space, SquareGrid
from rules.refusal import Refusal
from rules.walls import WINDOW, Door, Edge
from tests.support.house import SAMPLE, WEST_ROOM, block, export, picture_file, script

GRID = SquareGrid(10, 10)
TEXT = SAMPLE.read_text()
at = Space.named


def line(*points, kind=Drawn.WALL):
    return [Stroke(*ends, kind) for ends in pairwise(points)]


def walk(traced, start):
    shut = frozenset(traced.edges).union(*(door.edges for door in traced.doors))
    return set(Floor(GRID, frozenset(traced.solid), shut).reach(at(start), 100))


def sized(x, y, left=2, top=1):
    return {"map_origin": {"x": left, "y": top}, "map_size": {"x": x, "y": y}, "pixels_per_grid": 50}


def test_the_sample_is_two_rooms_a_door_and_a_window_under_fog():
    read, house = vtt.read(SAMPLE.read_bytes()), script()
    assert (house.grid, house.placement) == (SquareGrid(10, 6), Placement(0, 0, 10, 6))
    assert house.doors == (Door(("F3w",)),)
    assert [edge for edge, mark in read.traced.edges.items() if mark == WINDOW] == [Edge.named("J3w")]
    assert walk(read.traced, "B4") == WEST_ROOM
    assert house.fog == ("#" * 10,) * 6


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        export(format="0.2", objects_line_of_sight=None, software="Another"),
        export(image="data:image/png;base64," + json.loads(TEXT)["image"].replace("AAAA", "AA\r\nAA")),
        export(resolution=sized("10", 6.0)),
    ],
    ids=["byte order mark", "UTF-16", "other keys", "data address", "numbers as text"],
)
def test_the_same_map_saved_another_way_reads_the_same(data):
    assert vtt.read(data) == vtt.read(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (TEXT[:900].encode(), "damaged or cut short"),
        (b"[" * 100_000, "damaged or cut short"),
        (b"{}", "missing required field resolution"),
        (export(line_of_sight=[[{"x": 1, "y": "up"}]]), r"at line_of_sight\[0\]\[0\].y"),
        (export(line_of_sight=[[{"x": float("nan"), "y": 1}]]), r"at line_of_sight\[0\]\[0\].x"),
        (export(line_of_sight=[[{"x": 1e300, "y": 1}]]), "geometry cannot be used"),
        (export(portals=[{"bounds": [{"x": 1, "y": 1}]}]), r"at portals\[0\].bounds"),
        (export(resolution=sized(0, -6)), "size as 0 by -6"),
        (export(resolution=sized(80, 6)), "80 by 6 squares, and the most is 60"),
        (export(image="abcde"), "picture in that Universal VTT file is damaged"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_geometry_is_refused_with_the_cause(data, why):
    with pytest.raises(Refusal, match=why):
        vtt.read(data)


def test_too_many_walls_are_refused(monkeypatch):
    monkeypatch.setattr(vtt, "MOST_SEGMENTS", 5)
    with pytest.raises(Refusal, match="9 pieces of wall, and the most is 5"):
        vtt.read(SAMPLE.read_bytes())


def test_a_picture_may_be_shrunk_or_absent_but_not_of_another_shape():
    assert script(export(picture_file((100, 60)))).placement == Placement(0, 0, 10, 6)
    assert floor_plans.read("walls.json", export(image="")).picture is None
    with pytest.raises(Refusal, match="another shape"):
        floor_plans.read("house.uvtt", export(picture_file((100, 100))))


def test_a_crop_through_the_middle_of_squares_keeps_the_grid_on_the_walls():
    cropped = script(export(resolution=sized(10, 6, left=2.5)))
    assert (cropped.columns, cropped.placement.left, cropped.doors) == (11, 0.5, (Door(("F3w",)),))


def test_the_team_does_not_start_in_rock():
    plan = floor_plans.FloorPlan(None, battlemap=vtt.read(export(resolution=sized(14, 6, left=-2))))
    assert scripts.sketch(plan, Shape.SQUARE, None, None).way_in == "I3"


@given(st.floats(1.5, 4.4), st.floats(0, 1), st.integers(3, 40))
def test_a_closed_room_of_any_shape_stays_closed(radius, turn, sides):
    angles = [tau * (turn + each % sides / sides) for each in range(sides + 1)]
    traced = trace(GRID, line(*((5.5 + radius * cos(each), 5.5 + radius * sin(each)) for each in angles)))
    assert at("A1") not in walk(traced, "F6")


def test_a_wall_through_the_middle_of_squares_has_no_gaps():
    assert len(walk(trace(GRID, line((4.5, -1), (4.5, 11))), "A1")) == 40
    assert at("J1") not in walk(trace(GRID, line((0, 0), (5.5, 5.5), (10, 10))), "A10")


def test_a_narrow_passage_on_the_slant_can_be_walked():
    traced = trace(GRID, line((-0.4, 0), (9.6, 10)) + line((0.4, 0), (10.4, 10)))
    assert {at("J10"), at("J1"), at("A10")} & walk(traced, "A1") == {at("J10")}


@pytest.mark.parametrize(("top", "bottom", "edges"), [(2.6, 3.3, ("F3w",)), (2, 4, ("F3w", "F4w"))])
def test_a_door_is_one_door_however_narrow_or_wide(top, bottom, edges):
    door = line((5, top), (5, bottom), kind=Drawn.DOOR)
    traced = trace(GRID, [*line((5, 0), (5, top)), *door, *line((5, bottom), (5, 10))])
    assert traced.doors == [Door(edges)]
    assert walk(traced, "A1") == block("A1", "E10")


def test_a_pillar_is_solid_and_a_sealed_closet_is_not():
    corners = (2.2, 2.2), (2.8, 2.2), (2.8, 2.8), (2.2, 2.8), (2.2, 2.2)
    assert trace(GRID, line(*corners, kind=Drawn.OBJECT)).solid == {at("C3")}
    assert trace(GRID, line(*corners)).solid == set()
