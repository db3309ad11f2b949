"""`serve --url`: friends come through a tunnel, and this machine keeps an address that never changes."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Invitation

THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


class Tunnel(MiddlewareMixin):
    """Django's own HTTPS settings would apply to localhost too, where there is no certificate."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        public = urlsplit(settings.TUNNEL_URL)
        if public.scheme == "https" and not request.is_secure() and request.get_host() == public.netloc:
            return redirect(settings.TUNNEL_URL + request.get_full_path())
        return None

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: dict[str, str]) -> None:
        invited = request.resolver_match and request.resolver_match.view_name == "invitation"
        from_afar = settings.TUNNEL_URL and invited and not _is_from_this_machine(request)
        if from_afar and Invitation.objects.filter(token=kwargs["token"], makes_owner=True).exists():
            raise Http404

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if settings.TUNNEL_URL and request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def _is_from_this_machine(request: HttpRequest) -> bool:
    """A tunnel connects from this machine too, but says on whose behalf."""
    name, _ = split_domain_port(request.get_host())
    return name in THIS_MACHINE and "X-Forwarded-For" not in request.headers
