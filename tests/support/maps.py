"""A bust on a map, and what each viewer is sent of it."""

from django.http import QueryDict
from django.urls import resolve

from campaigns.members.seats import Seat
from live.regions import Renderer, patch
from maps import svg
from maps.commands import drawing, laying, moving
from maps.models import HexMap, Token
from maps.scripts import MapScript
from rules.grids import MapGrid, Space

ON_SCREEN = """(marks, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(marks.getScreenCTM());
    return [point.x, point.y];
}"""


class MappedBust:
    """Ada is at B3, Ben at B5, Cy at B7 and the ghost at H5. Everyone is up who has a 3."""

    def __init__(self, firm, columns=20, rows=9, picture=None, script=None, **card):
        self.firm = firm
        self.ghost = firm.bust(**{"power": 3} | card)
        script = script or MapScript(columns, rows, floor_plan=picture)
        self.map = laying.lay_out_map(firm.gm, firm.encounter, script).made(HexMap)
        for character, at in zip([*firm.stars, self.ghost], ["B3", "B5", "B7", "H5"], strict=True):
            self.place(character, at)

    def place(self, character, at):
        return moving.place(self.firm.gm, self.firm.place(character), Space.named(at))

    def move(self, character, to, by=None):
        return moving.move(by or self.firm.player_of(character), self.firm.place(character), Space.named(to))

    def paint(self, brush, names=""):
        area = [Space.named(name) for name in names.split()]
        return drawing.paint(self.firm.gm, self.map, drawing.Brush(brush), area)

    def at(self, character):
        return Token.objects.get(participant=self.firm.place(character)).at


def sent(firm, member, route="play", *arguments, query=""):
    """A live page's fragments by region. With no member, the table screen's."""
    match = resolve(firm.url(route, *arguments))
    del match.kwargs["campaign"]
    regions = match.func.regions(Seat(firm.table, member), QueryDict(query), **match.kwargs)
    page = Renderer({"campaign_id": firm.id}).page(regions)
    return {name: dict(fragments) for name, fragments in patch({}, page).items()}


def spot(page, name):
    """Where on the screen the middle of a space is, or a point given in the drawing's own units."""
    page.locator(".map-marks[viewBox]").first.wait_for()  # The map's scripts have arrived.
    page.locator(".map-window").first.scroll_into_view_if_needed()
    grid = MapGrid.of(page.locator(".floor").first.get_attribute("data-shape"), 60, 60)
    point = svg.centre(grid, Space.named(name)) if isinstance(name, str) else name
    return page.locator(".map-marks").first.evaluate(ON_SCREEN, list(point))


def drag(page, start, end):
    page.mouse.move(*spot(page, start))
    page.mouse.down()
    page.mouse.move(*spot(page, end), steps=2)
    page.mouse.up()
