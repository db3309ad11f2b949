"""Maps of both kinds, in adventure files, through the drop zone and in archives."""

import io
import json
from dataclasses import replace

import pytest
from django.core.management import call_command

from adventures.models import Scene, SceneMap
from adventures.scenes.commands import maps
from campaigns.models import Adventure
from encounters.commands import staging
from encounters.models import Encounter
from exchange.adventures import reading, writing
from exchange.adventures.commands import import_adventure
from exchange.adventures.stat_blocks import Catalogues
from exchange.reading import Unreadable
from exchange.sources import Document, convert
from maps.commands import doors, drawing
from maps.models import HexMap, Lair, Placement
from rules.grids import HexGrid, Space, SquareGrid
from rules.walls import Door, DoorState, Edge
from tests.exchange.adventures.test_travelling import upload, zipped
from tests.exchange.test_archive import moved
from tests.support.firm import Firm
from tests.support.house import SAMPLE, House, export, picture_file, script

FILES = {
    SAMPLE.name: SAMPLE.read_bytes(),
    "Hall_4x3.png": picture_file((80, 60)),
    "x.png": picture_file((90, 60)),
}
THE_HOUSE = {"grid": "square", "across": 10, "down": 6, "doors": 1}
ROWS = "\n".join(["...."] * 3)


def written(*blocks):
    return "# Job\n" + "".join(
        f"\n## Scene: Room {n}\n\n```map\n{each}\n```\n" for n, each in enumerate(blocks)
    )


def manuscript(*blocks):
    return reading.read(Document(written(*blocks), FILES), Catalogues.shipped())


def one(block):
    return manuscript(block).script.scenes[0].map


def dry_run(path):
    out = io.StringIO()
    call_command("adventure", "import", str(path), "--dry-run", "--json", stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue())


def test_a_dry_run_lists_each_map_however_the_file_names_it(db, tmp_path):
    (tmp_path / SAMPLE.name).write_bytes(SAMPLE.read_bytes())
    bare = f"\n## Scene: Bare\n\nDust.\n\nPlan: {SAMPLE.name}\n\n## Scene: Placed\n\n![[{SAMPLE.name}]]\n"
    (tmp_path / "job.md").write_text(written(f"Plan: {SAMPLE.name}", ROWS) + bare)
    found = dry_run(tmp_path / "job.md")
    assert found["maps"] == [
        THE_HOUSE,
        {"grid": "hex", "across": 4, "down": 3, "doors": 0},
        THE_HOUSE,
        THE_HOUSE,
    ]
    assert (found["warnings"], found["pictures"]) == ([], 1)


def test_a_map_by_itself_or_a_zip_of_them_is_an_adventure(db, tmp_path):
    found = dry_run(SAMPLE)
    assert (found["title"], found["scenes"], found["maps"]) == (
        "Two rooms",
        ["Two rooms (map 10×6)"],
        [THE_HOUSE],
    )
    (tmp_path / "manor.zip").write_bytes(
        zipped({"a/Top floor.uvtt": export(), "cellar.df2vtt": export(portals=[])})
    )
    assert dry_run(tmp_path / "manor.zip")["maps"] == [THE_HOUSE, THE_HOUSE | {"doors": 0}]


def test_the_drop_zone_previews_a_map_under_any_name_or_says_what_is_wrong_with_it(firm):
    preview = upload(firm, SAMPLE.read_bytes()).headers["HX-Redirect"]
    assert "A map, 10 by 6" in firm.browser(htmx=False).get(preview).text
    assert "geometry cannot be used" in upload(firm, export(portals=[{"bounds": 3}])).text


def test_lines_beside_universal_vtt_change_it():
    found = one(
        f"Plan: {SAMPLE.name}\nMetres: 1.5\nLocked door: east of E3\nHidden door: north of C2\nFog: stays"
    )
    assert found.doors == (Door(("F3w",), DoorState.LOCKED), Door(("C2n",), DoorState.HIDDEN))
    assert (found.metres, found.fog_lifts, found.fog) == (1.5, False, script().fog)


def test_a_plan_whose_name_gives_its_squares_needs_no_rows():
    found = one("Plan: Hall_4x3.png\nGhost: D1 Drip\nGhost: D2 [[Drip]]")
    assert (found.grid, found.placement) == (SquareGrid(4, 3), Placement(0, 0, 4, 3))
    assert found.lairs == (Lair("D1", "Drip"), Lair("D2", "Drip", 2))


def test_a_block_that_says_nothing_new_is_the_hex_map_that_it_always_was():
    found = one(f"Plan: Hall_4x3.png\n{ROWS}")
    assert (found.grid, found.placement, found.fog_lifts) == (HexGrid(4, 3), None, False)


@pytest.mark.parametrize(
    ("block", "why"),
    [
        (f"Wall: north of A2\n{ROWS}", "Line 6: only squares have walls"),
        (f"Grid: squares\nDoor: beside A2\n{ROWS}", "Line 7: “beside A2” should be a side"),
        (f"Grid: squares\nWall: north of A2-C3\n{ROWS}", "neither one row nor one column"),
        (f"Grid: squares\nWall: west of E1\n{ROWS}", "E1 is off the map"),
        (f"Grid: triangles\n{ROWS}", "should be “squares” or “hexes”"),
        (f"Plan: x.png\nPlan at: left\n{ROWS}", "left, top and width"),
        ("Plan: x.png", "does not say how many squares"),
        ("Plan: lost.dd2vtt", "is not here"),
        (f"Plan: {SAMPLE.name}\n{ROWS}", "the plan is 10 by 6, and the rows here are 4 by 3"),
    ],
    ids=range(9),
)
def test_a_bad_block_is_refused_at_its_line(block, why):
    with pytest.raises(Unreadable, match=why):
        one(block)


def test_both_kinds_come_back_from_an_exported_file_as_they_were(firm):
    blocks = (
        f"Plan: {SAMPLE.name}\nLines: hidden\nWay in: C2\nOpen door: south of A6-B6, east of J1",
        f"Grid: hexes\nFog: lifts itself\nPlan: x.png\n{ROWS}",
    )
    job = import_adventure(firm.gm, manuscript(*blocks)).made(Adventure)
    house = SceneMap.objects.get(shape="square")
    maps.place_ghost(firm.gm, house, "Drip", Space.named("G3"))
    doors.fit_door(firm.gm, house, Edge.named("F3w"), "hidden")
    drawing.paint(firm.gm, house, drawing.Brush.REVEAL, [Space.named("B2")])
    rivals, sent = Firm("Rivals"), writing.write(job)
    import_adventure(rivals.gm, reading.read(convert(sent.data, sent.name), Catalogues.shipped()))
    ours, theirs = (
        [
            each.contents() | {"picture_id": bytes(each.picture.data)}
            for each in SceneMap.objects.filter(campaign=table.id)
        ]
        for table in (firm, rivals)
    )
    assert len(ours) == 2
    assert ours == theirs


def test_an_archive_carries_a_bust_in_the_house_which_then_hands_its_map_back(firm):
    house = House(firm, replace(script(), lairs=(Lair("H4", "Grimble"),)))
    house.walk("E3")
    firm.bust()
    copy = moved(firm)
    chart = HexMap.objects.get(campaign=copy.id)
    assert chart.contents() | {"picture_id": None} == HexMap.objects.get(campaign=firm.id).contents() | {
        "picture_id": None
    }
    doors.use_door(copy.gm, chart, Edge.named("F3w"), True)
    staging.end_encounter(copy.gm, Encounter.objects.get(campaign=copy.id))
    handed_back = SceneMap.objects.get(scene=Scene.objects.get(campaign=copy.id))
    assert Space.named("G3") not in handed_back.fogged
    assert handed_back.doors[0].state == DoorState.OPEN


def test_placing_a_ghost_offers_the_scenes_own_and_then_the_adventures(firm):
    ghosts = "".join(f"\n## Ghost: {name}\n\nPower: 3\n" for name in ("Yowl", "Zed"))
    text = f"{written(ROWS)}\nEncounter: [[Zed]]\n{ghosts}"
    import_adventure(firm.gm, reading.read(Document(text), Catalogues.shipped()))
    form = firm.browser().get(firm.url("place-ghost", SceneMap.objects.get())).context["form"]
    assert [name for name, _ in form.fields["ghost"].choices][:2] == ["Zed", "Yowl"]
