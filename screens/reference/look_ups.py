from collections.abc import Collection, Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django_htmx.middleware import HtmxDetails


def htmx(request: HttpRequest) -> HtmxDetails:
    """What the middleware sets as `request.htmx`, with its type."""
    return HtmxDetails(request)


def look_up(
    request: HttpRequest,
    name: str,
    title: str,
    context: Mapping[str, object],
    parts: Collection[str] = (),
    folder: str = "screens/reference",
) -> HttpResponse:
    """The named template as a page or in the dialog, or only the part of it that htmx is replacing."""
    asked = htmx(request)
    if asked.target in parts:
        template = f"{folder}/{asked.target}.html"
    else:
        template = "screens/reference/dialog.html" if asked else "screens/reference/page.html"
    response = render(request, template, {**context, "title": title, "sheet": f"{folder}/{name}.html"})
    patch_vary_headers(response, ["HX-Request", "HX-Target"])
    return response
