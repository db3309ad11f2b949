"""The Ghostmaster's bestiary."""

from collections.abc import Mapping
from typing import Any, TypedDict
from uuid import UUID

from django import forms
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.log.wording import fold
from campaigns.members.seats import Seat, ghostmaster_view
from campaigns.web import pictures
from ghosts.forms.cards import card_in
from ghosts.index_cards import CardFace, Side, face_of, sides
from ghosts.models import Ability, GhostCard, Touch
from rules.abilities import Terms
from rules.ghosts import TOUGHNESS

CARDS_A_PAGE = 48
MOST_PRINTED = 400
# How many cards fit on each kind of paper.
PAPERS = {"letter": ("Letter", 4), "a4": ("A4", 4), "stock": ("3×5 cards", 1)}


class Filters(forms.Form):
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    toughness = forms.ChoiceField(
        choices=[("", "Any"), *((name, name.capitalize()) for name in TOUGHNESS)], required=False
    )
    touch = forms.ChoiceField(choices=[("", "Any"), *Touch.choices], required=False)
    ability = forms.ChoiceField(required=False)
    source = forms.ChoiceField(
        label="From",
        choices={"": "Anywhere", "own": "This campaign", "starter": "The starters"},
        required=False,
    )

    def __init__(self, data: Any, abilities: set[str]) -> None:
        super().__init__(data)
        choices = [("", "Any"), *((name, name) for name in sorted(abilities))]
        self.fields["ability"] = forms.ChoiceField(choices=choices, required=False)

    def admits(self, face: CardFace) -> bool:
        asked, card = self.data, face.card
        text = fold(" ".join([card.name, face.rank, *(entry for _, entry in face.entries)]))
        return (
            all(word in text for word in fold(asked.get("q", "")).split())
            and asked.get("toughness", "") in ("", face.toughness)
            and asked.get("touch", "") in ("", card.touch)
            and asked.get("ability", "") in ("", *card.abilities)
            and asked.get("source", "") in ("", "own" if card.campaign_id else "starter")
        )


def _shelved(seat: Seat) -> tuple[list[GhostCard], set[str]]:
    """The campaign's own cards by name, then the starters by Power; and the abilities on them."""

    def work() -> tuple[list[GhostCard], set[str]]:
        cards = sorted(seat.table.all(GhostCard), key=lambda card: fold(card.name))
        return cards, {name for card in cards for name in card.abilities}

    own, abilities = seat.table.until_changed("bestiary", [GhostCard], work)
    starters = sorted(GhostCard.objects.filter(campaign=None), key=lambda card: card.power)
    return own + starters, abilities.union(*(card.abilities for card in starters))


def _found(request: HttpRequest, seat: Seat, known: Mapping[str, Terms]) -> tuple[Filters, list[GhostCard]]:
    cards, abilities = _shelved(seat)
    filters = Filters(request.GET, abilities)
    if filters.has_changed():
        cards = [card for card in cards if filters.admits(face_of(seat, card, known))]
    return filters, cards


@ghostmaster_view
def bestiary(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = Ability.terms_in(seat.campaign)
    filters, cards = _found(request, seat, known)
    page: Page[Any] = Paginator(cards, CARDS_A_PAGE).get_page(request.GET.get("page"))
    page.object_list = [face_of(seat, card, known) for card in page]
    return render(
        request, "ghosts/bestiary.html", {"filters": filters, "page": page, "toughnesses": TOUGHNESS}
    )


@ghostmaster_view
def card(request: HttpRequest, seat: Seat, card: UUID) -> HttpResponse:
    found, known = card_in(seat, card), Ability.terms_in(seat.campaign)
    abilities = [known.get(name) or Terms(name) for name in found.abilities]
    return render(request, "ghosts/card.html", {"face": face_of(seat, found, known), "abilities": abilities})


@ghostmaster_view
def card_picture(request: HttpRequest, seat: Seat, card: UUID, picture: UUID) -> HttpResponse:
    if card_in(seat, card).portrait_id != picture:
        raise Http404
    return pictures.serve(seat, picture)


class PrintedCardsPage(TypedDict):
    paper: str
    papers: dict[str, str]
    sheets: list[list[Side]]
    left_out: int


@ghostmaster_view
def print_cards(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The cards named, or else all that the filters find."""
    named, paper = request.GET.getlist("card"), request.GET.get("paper", "")
    paper = paper if paper in PAPERS else "letter"
    known = Ability.terms_in(seat.campaign)
    cards = [card for card in _found(request, seat, known)[1] if not named or str(card.id) in named]
    faces = [face_of(seat, card, known) for card in cards]
    printed, each = [side for face in faces[:MOST_PRINTED] for side in sides(face)], PAPERS[paper][1]
    context: PrintedCardsPage = {
        "paper": paper,
        "papers": {key: label for key, (label, _) in PAPERS.items()},
        "sheets": [printed[start : start + each] for start in range(0, len(printed), each)],
        "left_out": len(faces[MOST_PRINTED:]),
    }
    return render(request, "ghosts/print.html", context)


class AbilitiesPage(TypedDict):
    own: list[tuple[UUID, Terms]]
    shared: list[Terms]


@ghostmaster_view
def abilities(request: HttpRequest, seat: Seat) -> HttpResponse:
    rows = sorted(
        Ability.offered_in(seat.campaign), key=lambda row: (row.table_list or 0, row.table_row or 0)
    )
    context: AbilitiesPage = {
        "own": [(row.id, row.terms()) for row in rows if row.campaign_id],
        "shared": [row.terms() for row in rows if not row.campaign_id],
    }
    return render(request, "ghosts/abilities.html", context)
