import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from campaigns.web import pictures
from encounters import ground
from encounters.commands import staging
from ghosts.commands import secrets
from ghosts.models import Ghost
from maps.commands import laying
from maps.models import HexMap
from rules.refusal import Refusal
from screens import tv
from tests.support.firm import fresh
from tests.support.maps import MappedBust, sent

RIGHT_HALF = " ".join(f"{column}{row}" for column in "KLMNOPQRST" for row in range(1, 10))


def png(size=(400, 200)):
    encoded = io.BytesIO()
    Image.new("RGB", size, "red").save(encoded, "PNG")
    return encoded.getvalue()


def outsiders_see(firm):
    return sent(firm, firm.players[0]), sent(firm, None, "screen")


def plan_address(page):
    return re.search(r'<image href="([^"]+)"', "".join(page["map"].values()))[1]


def test_a_hidden_ghost_changes_nothing_that_players_are_sent_and_blocks_no_space(firm):
    bust = MappedBust(firm)
    before = outsiders_see(firm)
    lurker = staging.add_ghost(firm.gm, firm.encounter, firm.card("Lurker")).made(Ghost)
    bust.place(lurker, "D4")
    bust.move(lurker, "C3")
    assert outsiders_see(firm) == before
    bust.move(firm.ada, "C3")

    secrets.show_ghost(firm.gm, lurker)
    assert "D4" not in firm.log(firm.players[0])


def test_walls_and_ghosts_under_fog_change_nothing_that_players_are_sent(firm):
    bust = MappedBust(firm)
    bust.paint("fog", "C3 C4 H5 I5")
    before = outsiders_see(firm)
    bust.paint("wall", "C3")
    bust.move(bust.ghost, "I5")
    assert outsiders_see(firm) == before
    assert 'class="token ghost' not in str(before)
    assert ground.distance(firm.table, firm.place(firm.ada), firm.place(bust.ghost)) is None
    for name in ("C3", "C4"):
        with pytest.raises(Refusal, match="is in the fog"):
            bust.move(firm.ada, name)


def test_players_get_neither_a_ghosts_reach_nor_its_count_of_spaces(firm):
    bust = MappedBust(firm, known=["seen"])
    bust.move(bust.ghost, "J5")
    assert firm.log(firm.players[0]).endswith("Captain Bedsheet moves to J5.")
    mine, television = outsiders_see(firm)
    assert "".join(mine["map"].values()).count('class="reach"') == 1
    assert 'class="reach"' not in str(television)


def test_the_picture_under_fog_is_cut_out_on_the_server(firm):
    bust = MappedBust(firm, picture=pictures.encode(png(), 400))
    tv.issue_screen_link(firm.gm)
    whole, player = plan_address(sent(firm, firm.gm)), firm.browser(firm.players[0])
    assert player.get(whole).status_code == 200
    bust.paint("fog", RIGHT_HALF)

    for visitor, page in zip((player, Client()), outsiders_see(firm), strict=True):
        plan = Image.open(io.BytesIO(visitor.get(plan_address(page)).content)).convert("RGB")
        assert plan.getpixel((100, 100))[0] > 240
        assert plan.crop((220, 0, 400, 200)).getextrema()[0][1] < 10
    assert player.get(whole).status_code == 404
    assert firm.browser().get(whole).status_code == 200
    assert Client().get(plan_address(sent(firm, firm.players[0]))).status_code == 404


def test_a_paused_encounters_plan_is_not_served_to_players(firm):
    MappedBust(firm, picture=pictures.encode(png(), 400))
    address = plan_address(sent(firm, firm.players[0]))
    staging.pause_encounter(firm.gm, firm.encounter)
    assert firm.browser(firm.players[0]).get(address).status_code == 404


def test_resizing_cannot_slide_the_picture_out_from_under_the_fog(firm):
    bust = MappedBust(firm, picture=pictures.encode(png(), 400))
    bust.paint("fog", RIGHT_HALF)
    laying.alter_map(firm.gm, bust.map, {"columns": (20, 40)})
    assert fresh(bust.map).fogged == set(fresh(bust.map).grid)


def test_an_upload_sets_the_rows_and_a_bad_one_is_refused(firm):
    firm.bust()
    gm, address = firm.browser(), firm.url("lay-out-map", firm.encounter)

    def upload(data, columns=20):
        return gm.post(
            address,
            {
                "columns": columns,
                "metres": 3,
                "shape": "hex",
                "picture": SimpleUploadedFile("plan.png", data),
            },
        )

    assert "damaged" in upload(png()[:60]).text
    assert "from 3 to 60" in upload(png(), columns=61).text
    assert upload(png()).status_code == 204
    assert HexMap.objects.get().rows == 12
    assert "already has a map" in upload(png()).text
