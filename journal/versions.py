"""What a page said before each edit. Edits are outside undo, so this is the way back from a bad one."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import TypedDict
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.members.seats import Seat, member_view
from campaigns.models import Entry
from journal.commands import edit_page
from journal.models import Page

VERSIONS_SHOWN = 30


class Version(TypedDict):
    editor: str
    when: datetime
    body: str


def _replaced(page: Page) -> Iterator[Version]:
    edits = Entry.objects.filter(campaign=page.campaign_id, kind=edit_page.name, subject=page.id)
    newest_first = edits.order_by("-number").values_list("actor_name", "created", "changes")
    for editor, when, changes in newest_first.iterator(VERSIONS_SHOWN):
        for change in changes:
            if body := change.before.get("body"):
                yield {"editor": editor, "when": when, "body": body}


@member_view
def versions(request: HttpRequest, seat: Seat, page: UUID) -> HttpResponse:
    found = seat.find(Page, page)
    # Something may have been cut out before the page was shared.
    if not found.owned_by(seat):
        raise Http404
    context = {
        "id": found.id,
        "title": found.title,
        "versions": list(islice(_replaced(found), VERSIONS_SHOWN)),
    }
    return render(request, "journal/versions.html", context)
