from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaigns.members.seats import Seat, ghostmaster_view
from campaigns.models import Adventure
from exchange.adventures import writing
from toolkit.subprocesses import heavy


@heavy
@ghostmaster_view
def download(request: HttpRequest, seat: Seat, adventure: UUID) -> HttpResponse:
    file = writing.write(seat.find(Adventure, adventure))
    headers = {"Content-Disposition": content_disposition_header(True, file.name) or ""}
    return HttpResponse(file.data, content_type=file.content_type, headers=headers)
