from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin


class NoNul(MiddlewareMixin):
    """Nothing has NUL in its name, and Postgres raises an error if it is asked."""

    def process_view(self, request: HttpRequest, *view: object) -> None:
        if "\0" in request.path:
            raise Http404
