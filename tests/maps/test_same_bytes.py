"""Two houses that differ only in what the Stars have not found send the same bytes, pictures included."""

import io
import re

import pytest
from PIL import Image

from adventures.scenes.commands import maps
from maps.commands import doors, drawing
from maps.models import HexMap
from rules.grids import Space
from rules.walls import Edge
from tests.campaigns.test_same_bytes import INCIDENTAL
from tests.support.firm import Firm
from tests.support.house import DOOR, House, export, script
from tests.support.maps import sent


def a_hidden_door_or_a_wall(firm, secret):
    house = House(firm, shown=False)
    house.fit("hidden" if secret else "wall")
    return house


def a_lock(firm, secret):
    house = House(firm, shown=False)
    if secret:
        house.fit("locked")
    return house


def what_is_in_the_next_room(firm, secret):
    house = House(firm, shown=False)
    if secret:
        drawing.paint(firm.gm, house.map, drawing.Brush.WALL, [Space.named("F3")], [Edge.named("F4n")])
        house.fit("closed", Edge.named("H3w"))
        house.swing(by=firm.gm, at=Edge.named("H3w"))
        maps.place_ghost(firm.gm, house.map, "Lurker", Space.named("C3"))
    return house


def how_the_next_room_looks(firm, secret):
    plan, encoded = Image.new("RGB", (500, 300), "tan"), io.BytesIO()
    plan.paste("red" if secret else "blue", (252, 0, 500, 300))
    plan.save(encoded, "PNG")
    return House(firm, script(export(encoded.getvalue())), shown=False)


def received(firm, house, in_a_bust):
    house.show()
    house.walk("E3")
    player, chart, route = firm.browser(firm.players[0]), house.map, "use-scene-door"
    tries = [(firm.url("wander", chart, firm.ada), {"to": to}) for to in ("F3", "F4")]
    if in_a_bust:
        firm.bust(power=3)
        chart, route = HexMap.objects.get(campaign=firm.id), "use-door"
        tries = [(firm.url("move-token", firm.place(firm.ada)), {"to": to}) for to in ("F3", "F4")]
    tries += [(firm.url(route, chart), {"at": at, "opened": at == "H3w"}) for at in (DOOR, "H3w")]
    page = player.get(firm.url("play")).text
    texts = [page, str(sent(firm, None, "screen")), *(player.post(*each).text for each in tries)]
    [address] = re.findall(r'href="([^"]+/plan/[^"]+)"', page)
    return [re.sub(INCIDENTAL, "", each) for each in texts], player.get(address).content


@pytest.mark.parametrize("in_a_bust", [False, True])
@pytest.mark.parametrize(
    "build", [a_hidden_door_or_a_wall, a_lock, what_is_in_the_next_room, how_the_next_room_looks]
)
def test_neither_a_player_nor_the_table_screen_can_tell(firm, build, in_a_bust):
    one, other = (received(each, build(each, each is firm), in_a_bust) for each in (firm, Firm()))
    assert one == other


def test_a_hidden_door_that_is_found_is_news(firm):
    house = House(firm)
    house.fit("hidden")
    assert "doorway" not in str(sent(firm, firm.players[0]))
    doors.fit_door(firm.gm, house.map, DOOR, "locked")
    assert "doorway closed" in str(sent(firm, firm.players[0]))
    assert firm.log(firm.players[0]).endswith("A hidden door comes to light, east of E3.")
