"""Where a drawn face is served. Its address is the whole recipe, so serving one looks nothing up."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from faces.face import Face, Sort

# Not for ever, since a later release may redraw a part.
_KEPT_FOR = 7 * 24 * 60 * 60


@lru_cache(maxsize=512)
def address(sort: str, code: str) -> str:
    return reverse("face", args=[sort, code])


@require_safe
@cache_control(public=True, max_age=_KEPT_FOR)
def serve(request: HttpRequest, sort: str, code: str) -> HttpResponse:
    if sort not in list(Sort):
        raise Http404
    return HttpResponse(Face.read(Sort(sort), code).svg(), content_type="image/svg+xml")
