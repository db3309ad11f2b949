"""What a link opens in place."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from adventures.models import Scene
from adventures.scenes import panels, running_order
from adventures.scenes.controls import Drawing
from adventures.scenes.names import Named
from campaigns.members.seats import Seat, ghostmaster_view
from campaigns.models import Adventure
from characters.models import Person
from encounters.fight import Fight
from encounters.models import Encounter
from ghosts.index_cards import face_of
from ghosts.models import Ability, Ghost, GhostCard
from journal import handouts, markdown
from journal.models import Page


class LookUpForm(forms.Form):
    name = forms.CharField(max_length=200)
    adventure = forms.UUIDField(required=False)


@ghostmaster_view
def look_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = LookUpForm(request.GET)
    asked: dict[str, Any] = form.cleaned_data if form.is_valid() else {"name": "", "adventure": None}
    job = seat.find(Adventure, asked["adventure"]).id if asked["adventure"] else None
    now = running_order.current(seat.table)
    drawing = Drawing(seat, now if now and now.adventure_id == job else Scene(adventure_id=job))
    return _opened(request, drawing, drawing.playbook.names.linked(asked["name"], drawing.scene))


@ghostmaster_view
def scene(request: HttpRequest, seat: Seat, scene: UUID) -> HttpResponse:
    found = seat.find(Scene, scene)
    return _opened(request, Drawing(seat, found), found)


def _opened(request: HttpRequest, drawing: Drawing, found: Named | None) -> HttpResponse:
    kind, context = _contents(drawing, found)
    context |= {
        "title": str(found or "Nothing has that name"),
        "contents": f"adventures/scenes/opened/{kind}.html",
    }
    frame = "dialog" if getattr(request, "htmx", False) else "whole"
    return render(request, f"adventures/scenes/opened/{frame}.html", context)


def _contents(drawing: Drawing, found: Named | None) -> tuple[str, dict[str, Any]]:
    seat, aside = drawing.seat, drawing.aside()
    match found:
        case Person():
            in_play = not (found.is_star or found.retired)
            return "person", {"extra": panels.extra_shown(drawing, found), "in_play": in_play}
        case Page():
            page = seat.table.get(Page, found.id)
            text = markdown.render(page.body, images=dict(handouts.images(seat, page)), top=3)
            figures = handouts.figures(seat, page)
            return "page", {"handout": panels.handout(seat, page), "text": text, "figures": figures}
        case GhostCard():
            known = Ability.terms_in(seat.campaign)
            abilities = [known[name] for name in found.abilities if name in known]
            return "card", {"face": face_of(seat, found, known), "abilities": abilities}
        case Ghost():
            return "ghost", {
                "pieces": aside.pieces("\n\n".join([found.goal, found.mannerisms, found.history]))
            }
        case Encounter():
            fight = Fight(seat.table, found)
            who = [each.name for each in map(fight.character, fight.everyone()) if not each.is_star]
            ready = (
                found.state == Encounter.State.PREPARED and found.adventure_id == seat.campaign.adventure_id
            )
            return "encounter", {
                "id": found.id,
                "who": who,
                "ready": ready,
                "pieces": aside.pieces(found.notes),
            }
        case Scene():
            return "scene", {
                "scene": panels.SceneListed.of(found),
                "job": found.adventure_id,
                "playable": not found.current and found.adventure_id == seat.campaign.adventure_id,
                "pieces": Drawing(seat, found).aside().pieces(found.body),
                "prints": panels.prints(seat, found),
            }
    return "nothing", {}
