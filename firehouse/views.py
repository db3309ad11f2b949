from django.core.exceptions import RequestDataTooBig
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from campaigns.models import Campaign


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("database unreachable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def trouble(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    """Rendered without the request, so that it works when the database does not."""
    template = "refusal.html" if "HX-Request" in request.headers else "trouble.html"
    return HttpResponse(render_to_string(template, {"title": title, "problems": [message]}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return trouble(request, 400, "Too much", "That is far more text than Firehouse takes at once.")
    return trouble(request, 400, "Bad request", "Firehouse could not make sense of that request.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return trouble(request, 403, "Not allowed", str(exception) or "Your account may not do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "That is not here any more, or it is not yours to open. A link may have been replaced."
    return trouble(request, 404, "Nothing on the meter", message)


def server_error(request: HttpRequest) -> HttpResponse:
    return trouble(request, 500, "Something broke", "Something broke on the server. Please try again.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This page is out of date, or cookies are off. Copy anything you typed, then reload."
    return trouble(request, 403, "Out of date", message)
