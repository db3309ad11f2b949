"""Floor plans: their proportions, lining a grid up with them, and cutting them out."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.web import pictures
from maps import fitting
from maps.commands import drawing, laying
from maps.models import HexMap, Placement
from rules.grids import Space, SquareGrid
from rules.refusal import Refusal
from tests.support.firm import fresh
from tests.support.house import SAMPLE, block, picture_file
from tests.support.maps import MappedBust, sent

PART = r'<image href="([^"]+/plan/[^"]+)"\s+x="(.+?)"\s+y="(.+?)"\s+width="(.+?)"\s+height="(.+?)"'


def lay_out(firm, name, data, **given):
    firm.bust()
    given |= {"metres": 3, "picture": SimpleUploadedFile(name, data)}
    response = firm.browser().post(firm.url("lay-out-map", firm.encounter), given)
    assert response.status_code == 204, response.text
    return HexMap.objects.get()


def parts(firm, member):
    found = re.findall(PART, "".join(sent(firm, member)["map"].values()))
    return {address: tuple(map(float, box)) for address, *box in found}


def proportions(firm):
    [(_, _, width, height)] = parts(firm, firm.gm).values()
    return width / height


@pytest.mark.parametrize(
    ("name", "across"),
    [
        ("Office_22x16_70ppi.jpg", 22),
        ("Office [22 × 16].png", 22),
        ("office-16X22.webp", 22),
        ("Office 70 DPI.jpg", 22),
        ("Office_1540x1120_140px.jpg", 11),
        ("Office_1540x1120.jpg", None),
        ("Office_10x10.jpg", None),
        ("Office_300dpi.jpg", None),
        ("0x0.jpg", None),
    ],
)
def test_a_name_gives_the_grid_only_if_the_picture_agrees(name, across):
    assert fitting.across_by_name(name, 1540, 1120) == across


def test_the_form_takes_the_grid_from_the_name_of_a_plan_that_it_scales_down(firm):
    chart = lay_out(firm, "Office_140ppi.jpg", picture_file((3080, 2240), kind="JPEG"))
    assert (chart.grid, chart.picture.width) == (SquareGrid(22, 16), 2000)
    assert chart.placement.height == pytest.approx(16, abs=0.01)


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_a_plan_keeps_its_proportions_however_the_grid_changes(firm, shape):
    chart = lay_out(firm, "plan.png", picture_file((300, 200)), shape=shape, columns=20, rows=5)
    assert proportions(firm) == pytest.approx(1.5, abs=0.001)
    for name, value in (("columns", 9), ("rows", 30), ("shape", "hex" if shape == "square" else "square")):
        laying.alter_map(firm.gm, chart, {name: (getattr(fresh(chart), name), value)})
        assert proportions(firm) == pytest.approx(1.5, abs=0.001)


def test_an_older_map_stays_stretched_until_its_grid_is_changed(firm):
    bust = MappedBust(firm, picture=pictures.encode(picture_file((200, 200)), 200))
    laying.alter_map(firm.gm, bust.map, {"metres": (3, 2)})
    assert list(parts(firm, firm.gm).values()) == [(0, 0, 41 * 26, 28 * 15)]
    laying.alter_map(firm.gm, bust.map, {"columns": (20, 10)})
    assert proportions(firm) == pytest.approx(1)


def test_a_shaky_drag_over_one_square_finds_the_plans_own_grid(firm):
    chart = lay_out(firm, "plan.png", picture_file((440, 320)), shape="hex", columns=16, fogged="on")
    drawing.paint(firm.gm, chart, drawing.Brush.REVEAL, block("A1", "C3"))
    side = chart.placement.width / 22
    box = {"left": 7.04 * side, "top": 4.97 * side, "width": 0.93 * side, "height": side, "squares": 1}
    assert firm.browser().post(firm.url("line-up-map", chart), box).status_code == 204
    assert (fresh(chart).grid, fresh(chart).placement) == (SquareGrid(22, 16), Placement(0, 0, 22, 16))
    assert len(fresh(chart).fogged) == 22 * 16
    firm.undo()
    assert fresh(chart).shape == "hex"


def test_a_plan_with_a_margin_is_lined_up_as_it_was_dragged():
    grid, placement = fitting.lined_up(Placement(0, 0, 10, 7.3), 0.73, Placement(2.9, 1.3, 2.4, 2.4), 3)
    assert (placement.width, placement.height) == (12.5, 9.125)
    assert (placement.left + 2.9 / 0.8, placement.top + 1.3 / 0.8) == pytest.approx((4, 2))
    assert grid == SquareGrid(13, 10)


@pytest.mark.parametrize(
    ("box", "why"), [((1, 1, 3, 1), "not a square"), ((1, 1, 0.1, 0.1), "the most is 60")]
)
def test_a_drag_that_cannot_be_a_square_is_refused(box, why):
    with pytest.raises(Refusal, match=why):
        fitting.lined_up(Placement(0, 0, 10, 10), 1, Placement(*box), 1)


def test_lifting_a_little_fog_sends_one_tile_with_only_that_in_it(firm):
    chart = lay_out(firm, "Hall_20x10.png", picture_file((2000, 1000)), fogged="on")
    assert parts(firm, firm.players[0]) == {}
    drawing.paint(firm.gm, chart, drawing.Brush.REVEAL, [Space.named("B2")])
    first = parts(firm, firm.players[0])
    drawing.paint(firm.gm, chart, drawing.Brush.REVEAL, [Space.named("M8")])
    [(address, (x, y, _, _))] = parts(firm, firm.players[0]).items() - first.items()
    tile = Image.open(io.BytesIO(firm.browser(firm.players[0]).get(address).content)).convert("RGB")
    left, top, right, bottom = tile.getchannel("R").point(lambda red: red > 128).getbbox()
    assert (left + x / 0.52, top + y / 0.52, right - left, bottom - top) == pytest.approx(
        (1200, 700, 100, 100), abs=2
    )


def test_what_the_grid_crops_off_is_not_sent_and_comes_back_under_fog(firm):
    chart = lay_out(firm, "Hall_10x10.png", picture_file((200, 200)))
    [whole], player = parts(firm, firm.gm), firm.browser(firm.players[0])
    laying.alter_map(firm.gm, chart, {"rows": (10, 5)})
    [address] = parts(firm, firm.players[0])
    assert Image.open(io.BytesIO(player.get(address).content)).getpixel((100, 150))[0] < 10
    assert player.get(whole).status_code == 404
    drawing.paint(firm.gm, chart, drawing.Brush.FOG, [Space.named("A1")])
    laying.alter_map(firm.gm, chart, {"rows": (5, 6)})
    assert fresh(chart).fogged == {Space.named("A1")} | block("A6", "J6")


def test_the_settings_hide_the_lines_and_take_universal_vtt_in_place_of_a_plan(firm):
    chart, gm = lay_out(firm, "plan.png", picture_file((200, 200)), ruled="on"), firm.browser()
    assert 'class="lines"' in str(sent(firm, firm.players[0]))
    form = gm.get(firm.url("alter-map", chart)).context["form"]
    given = {name: form[name].value() for name in ("original", "shape", "columns", "rows", "metres")}
    given["picture"] = SimpleUploadedFile(SAMPLE.name, SAMPLE.read_bytes())
    assert gm.post(firm.url("alter-map", chart), given).status_code == 204
    assert 'class="lines"' not in str(sent(firm, firm.players[0]))
    chart = fresh(chart)
    assert (chart.grid, len(chart.doors), chart.placement) == (SquareGrid(10, 6), 1, Placement(0, 0, 10, 6))
    assert Space.named("G3") in chart.fogged
