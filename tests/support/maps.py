"""A bust on a map, and what each viewer is sent of it."""

from django.http import QueryDict
from django.urls import resolve

from campaigns.members.seats import Seat
from live.regions import Renderer, patch
from maps.commands import drawing, moving
from maps.models import HexMap, Token
from rules.hexes import Hex


class MappedBust:
    """Ada is at B3, Ben at B5, Cy at B7 and the ghost at H5. Everyone is up who has a 3."""

    def __init__(self, firm, columns=20, rows=9, picture=None, **card):
        self.firm = firm
        self.ghost = firm.bust(**{"power": 3} | card)
        self.map = drawing.lay_out_map(firm.gm, firm.encounter, columns, rows, picture=picture).made(HexMap)
        for character, at in zip([*firm.stars, self.ghost], ["B3", "B5", "B7", "H5"], strict=True):
            self.place(character, at)

    def place(self, character, at):
        return moving.place(self.firm.gm, self.firm.place(character), Hex.named(at))

    def move(self, character, to, by=None):
        return moving.move(by or self.firm.player_of(character), self.firm.place(character), Hex.named(to))

    def paint(self, brush, names=""):
        area = [Hex.named(name) for name in names.split()] or None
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
