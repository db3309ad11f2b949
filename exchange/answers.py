"""How the previews' views answer. They change no game, so `action` does not serve them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaigns.web.actions import REFUSED
from campaigns.web.forms import CommandForm
from exchange.reading import Unreadable
from rules.refusal import Refusal

# Tells GZipMiddleware, the server and any proxy to pass each piece on as it is made.
PIECE_BY_PIECE = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


def ask(request: HttpRequest, form: CommandForm) -> HttpResponse:
    """The form, or what is wrong with it."""
    problems = [
        f"{form[name].label}: {error}" if name in form.fields else error
        for name, errors in form.errors.items()
        for error in errors
    ]
    in_place = "refusal.html" if problems else "forms/command.html"
    context = {"form": form, "problems": problems, "invalid": " ".join(form.errors)}
    template = in_place if HtmxDetails(request) else "forms/page.html"
    return render(request, template, context, status=REFUSED if problems else 200)


def answered(request: HttpRequest, form: CommandForm, carry_out: Callable[[], HttpResponse]) -> HttpResponse:
    """What comes of a form, or what is wrong with it."""
    return attempted(request, lambda: carry_out() if form.is_valid() else ask(request, form))


def attempted(request: HttpRequest, carry_out: Callable[[], HttpResponse]) -> HttpResponse:
    try:
        return carry_out()
    except (Refusal, Unreadable) as refusal:
        template = "refusal.html" if HtmxDetails(request) else "trouble.html"
        context = {"title": "That cannot be done", "problems": [refusal]}
        return render(request, template, context, status=REFUSED)


def go(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if HtmxDetails(request) else redirect(address)


def stay(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponse(status=204) if HtmxDetails(request) else redirect(address)
