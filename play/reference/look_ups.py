from collections.abc import Collection, Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers


def look_up(
    request: HttpRequest, name: str, title: str, context: Mapping[str, object], parts: Collection[str] = ()
) -> HttpResponse:
    """The named template as a page or in the dialog, or only the part of it that htmx is replacing."""
    target = request.headers.get("HX-Target")
    if target in parts:
        template = f"play/reference/{target}.html"
    else:
        template = (
            "play/reference/dialog.html" if "HX-Request" in request.headers else "play/reference/page.html"
        )
    response = render(request, template, {**context, "title": title, "sheet": f"play/reference/{name}.html"})
    patch_vary_headers(response, ["HX-Request", "HX-Target"])
    return response
