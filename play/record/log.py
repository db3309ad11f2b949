from itertools import islice
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns import history
from campaigns.models import Entry
from campaigns.seats import Seat, member_view

ENTRIES_A_PAGE = 50


@member_view
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    entries = Entry.objects.filter(campaign=seat.campaign)
    if before := request.GET.get("before"):
        try:
            entries = entries.filter(number__lt=get_object_or_404(entries, id=UUID(before)).number)
        except ValueError:
            raise Http404 from None
    found = list(islice(history.seen(seat, history.records(entries)), ENTRIES_A_PAGE + 1))
    page = found[:ENTRIES_A_PAGE]
    return render(
        request, "play/log.html", {"entries": page, "before": page[-1].id if found != page else None}
    )
