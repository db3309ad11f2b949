from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import pictures
from campaigns.models import Adventure
from campaigns.seats import Seat, member_view, onlooker_view
from campaigns.wording import fold
from play import markdown
from play.directory import Directory, writer_of
from play.journal import handouts
from play.models import Page
from rules import words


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


@member_view
def journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    pages = Page.objects.filter(campaign=seat.campaign).defer("body")
    jobs = Adventure.objects.filter(campaign=seat.campaign).order_by(Coalesce("opened", "created").desc())
    filed: dict[UUID | None, list[Page]] = {None: []}
    titles: dict[UUID | None, str] = {job.id: job.title for job in jobs if job.visible_to(seat)}
    filed |= {job: [] for job in titles}
    for page in pages:
        filed.get(page.adventure_id, filed[None]).append(page)
    folders = [
        {"id": job, "title": titles.get(job), "pages": listed}
        for job, found in filed.items()
        if (listed := summaries(seat, found))
    ]
    return render(request, "play/journal/journal.html", {"folders": folders})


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
        "adventure": next((each for each in directory.adventures if each.id == found.adventure_id), None),
        "backlinks": directory.backlinks(found.id),
        "may_edit": found.controlled_by(seat),
        "revised": found.edited > found.created,
        "owned": found.owned_by(seat),
    }
    return render(request, "play/journal/page.html", context)


@onlooker_view
def picture(request: HttpRequest, seat: Seat, page: UUID, picture: UUID) -> HttpResponse:
    if all(plate.picture != picture for plate in seat.find(Page, page).plates):
        raise Http404
    return pictures.serve(seat, picture)


@member_view
def mentions(request: HttpRequest, seat: Seat, subject: UUID) -> HttpResponse:
    """The backlinks of a sheet or a card, which those pages fetch once they have loaded."""
    return render(request, "play/journal/backlinks.html", {"backlinks": Directory(seat).backlinks(subject)})
