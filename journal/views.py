from collections.abc import Iterable
from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.log.wording import fold
from campaigns.members.seats import Seat, member_view, onlooker_view
from campaigns.models import Adventure, Reveal
from campaigns.web import pictures
from journal import handouts, markdown
from journal.directory import Directory, writer_of
from journal.models import Page
from rules import words
from toolkit.paging import paged

TITLES_A_PAGE = 20
MENTIONS_SHOWN = 10


def summary(seat: Seat, page: Page) -> dict[str, Any]:
    public = seat.table.is_revealed(page.presence_key)
    readers = [member.name for member in seat.table.members.values() if member.id in page.readers]
    return {
        "id": page.id,
        "title": page.title,
        "public": public,
        "audience": "For everyone" if public else f"For {words.listed(readers)}" if readers else "Private",
        "is_handout": page.is_handout,
        "showing": page.showing,
        "may_show": seat.is_ghostmaster and not page.showing,
        "may_put_away": seat.is_ghostmaster and page.showing,
        "edited": page.edited,
        "edited_by": page.edited_by,
    }


def summaries(seat: Seat, pages: Iterable[Page]) -> list[dict[str, Any]]:
    return [
        summary(seat, page)
        for page in sorted(pages, key=lambda page: fold(page.title))
        if page.visible_to(seat)
    ]


def _contents(seat: Seat) -> list[tuple[Adventure | None, Page]]:
    """The loose pages, then those of each case file from the latest back."""
    directory = Directory(seat)
    jobs = {job.id: job for _, job in reversed(directory.known(Adventure))}
    filed: dict[UUID | None, list[Page]] = {None: []} | {job: [] for job in jobs}
    for _, page in directory.known(Page):
        filed.get(page.adventure_id, filed[None]).append(page)
    return [(jobs[job] if job else None, page) for job, pages in filed.items() for page in pages]


@member_view
def journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = ("journal", seat.is_ghostmaster or seat.member_id)
    contents = seat.table.until_changed(name, [Page, Adventure, Reveal], lambda: _contents(seat))
    shown, pages = paged(contents, request.GET, TITLES_A_PAGE)
    folders = [
        {
            "id": job and job.id,
            "title": job and job.title,
            "pages": [summary(seat, page) for _, page in filed],
        }
        for job, filed in groupby(shown, key=lambda each: each[0])
    ]
    return render(request, "journal/journal.html", {"folders": folders, "pages": pages})


def mentions_of(directory: Directory, subject: UUID, most: int | None = MENTIONS_SHOWN) -> dict[str, Any]:
    """For `backlinks.html`."""
    found = directory.backlinks(subject, most and most + 1)
    more = directory.seat.address("mentions", subject) + "?all=" if found != found[:most] else ""
    return {"backlinks": found[:most], "more_mentions": more}


@member_view
def page(request: HttpRequest, seat: Seat, page: UUID) -> HttpResponse:
    found, directory = seat.find(Page, page), Directory(seat)
    images = dict(handouts.images(seat, found))
    context = {
        "page": summary(seat, found),
        "text": markdown.render(
            found.body, links=directory.links_in(found.body, writer_of(seat, found)), images=images
        ),
        "figures": handouts.figures(seat, found),
        "plates": found.plates,
        "adventure": next(iter(directory.among(Adventure, [found.adventure_id])), None),
        **mentions_of(directory, found.id),
        "may_edit": found.controlled_by(seat),
        "revised": found.edited > found.created,
        "owned": found.owned_by(seat),
    }
    return render(request, "journal/page.html", context)


@onlooker_view
def picture(request: HttpRequest, seat: Seat, page: UUID, picture: UUID) -> HttpResponse:
    if all(plate.picture != picture for plate in seat.find(Page, page).plates):
        raise Http404
    return pictures.serve(seat, picture)


@member_view
def mentions(request: HttpRequest, seat: Seat, subject: UUID) -> HttpResponse:
    """The backlinks of a sheet or a card, which those pages fetch once they have loaded."""
    context = mentions_of(Directory(seat), subject, None if "all" in request.GET else MENTIONS_SHOWN)
    return render(request, "journal/backlinks.html", context)
