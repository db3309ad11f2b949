"""One box for the whole campaign."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms import text
from campaigns.models import Content
from campaigns.seats import Seat, member_view
from campaigns.wording import fold
from encounters.models import Encounter
from ghosts.models import Ability
from play import markdown
from play.directory import Directory, Listing
from play.log.reading import Filter, holds, terms_in
from play.log.views import LONGEST_QUERY
from play.scenes import listings
from play.settings.content import SHELVES

RESULTS_A_PAGE = 30
ENTRIES_SHOWN = 10
LETTERS_AROUND = 80
# A very long line is taken in pieces, since every result on the page is parsed as Markdown.
_LINE = re.compile(r".{1,2000}(?!\S)|.{1,2000}")


class SearchForm(forms.Form):
    q = text(LONGEST_QUERY, "Search the campaign", required=False)


def _encounters(seat: Seat) -> Iterator[Listing]:
    for each in Encounter.objects.filter(campaign=seat.campaign):
        on_its_own = f"{seat.address('play')}?encounter={each.id}"
        address = seat.address("adventure", each.adventure_id) if each.adventure_id else on_its_own
        yield Listing(each.id, "Encounter", each.name, address, each.notes)


def _own_content(seat: Seat) -> Iterator[Listing]:
    pages: dict[type[Content], str] = {shelf.model: "content" for shelf in SHELVES}
    for model, page in (pages | {Ability: "abilities"}).items():
        kind, address = str(model._meta.verbose_name), seat.address(page)
        for row in seat.table.all(model):
            yield Listing(row.id, kind, str(row), address, getattr(row, "description", ""))


def matches(seat: Seat, terms: Sequence[str]) -> list[Listing]:
    """Those whose names match come first, and of those the ones whose names start that way."""
    listed = [*Directory(seat).everything, *listings.clues(seat)]
    if seat.is_ghostmaster:
        listed = [*listed, *listings.scenes(seat), *_encounters(seat), *_own_content(seat)]
    else:  # The name behind a link in other words may be the secret.
        listed = [replace(each, text=markdown.unlinked(each.text)) for each in listed]
    found = [each for each in listed if holds(f"{each.name} {each.alias} {each.text}", terms)]
    return sorted(
        found, key=lambda each: (not holds(each.name, terms), not fold(each.name).startswith(terms[0]))
    )


def excerpt(source: str, terms: Sequence[str]) -> tuple[str, str, str]:
    """The words before the first match, the match as it is written, and the words after."""
    lines = _LINE.findall(source.strip()) or [""]
    plain = markdown.plain_line(
        next((line for line in lines if any(holds(line, [term]) for term in terms)), lines[0])
    )
    letters = [fold(letter) for letter in plain]
    folded, ends = "".join(letters), list(accumulate(map(len, letters)))
    at, length = min(((folded.find(term), len(term)) for term in terms if term in folded), default=(0, 0))
    start, end = (sum(each <= edge for each in ends) for edge in (at, at + length))
    before, after = plain[:start], plain[end:]
    return (
        "…" + before[-LETTERS_AROUND:].partition(" ")[2] if len(before) > LETTERS_AROUND else before,
        plain[start:end],
        after[:LETTERS_AROUND].rpartition(" ")[0] + "…" if len(after) > LETTERS_AROUND else after,
    )


@member_view
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SearchForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and (terms := terms_in(form.cleaned_data["q"])):
        page = Paginator(matches(seat, terms), RESULTS_A_PAGE).get_page(request.GET.get("page"))
        entries = list(islice(Filter(terms=terms).entries(seat), ENTRIES_SHOWN + 1))
        context |= {
            "query": form.cleaned_data["q"],
            "page": page,
            "results": [(each, *excerpt(each.text, terms)) for each in page],
            "entries": entries[:ENTRIES_SHOWN],
            "more_entries": len(entries) > ENTRIES_SHOWN,
        }
    return render(request, "play/search.html", context)
