from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.forms import JUST_TAKEN, AccountForm, InvitationForm
from accounts.models import Invitation


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    return _make_account(request, get_object_or_404(Invitation, token=token))


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        raise Http404
    return _make_account(request, None)


def _make_account(request: HttpRequest, invitation: Invitation | None) -> HttpResponse:
    owner = invitation is not None and invitation.makes_owner
    form = AccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/new.html", {"form": form, "owner": owner})
    user = form.save(commit=False)
    user.is_ghostmaster = True
    user.is_superuser = user.is_staff = owner
    try:
        with transaction.atomic():
            if invitation and not invitation.delete()[0]:
                raise Http404  # Someone else used it a moment ago.
            user.save()
    except IntegrityError:
        form.add_error("username", JUST_TAKEN)
        return render(request, "accounts/new.html", {"form": form, "owner": owner})
    login(request, user)
    return redirect("campaigns")


def _check_owner(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise Http404


@login_required
def invitations(request: HttpRequest) -> HttpResponse:
    _check_owner(request)
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        return redirect("invitations")
    waiting = Invitation.objects.filter(makes_owner=False)
    return render(request, "accounts/invitations.html", {"form": form, "invitations": waiting})


@require_POST
@login_required
def withdraw_invitation(request: HttpRequest, invitation: int) -> HttpResponse:
    _check_owner(request)
    Invitation.objects.filter(pk=invitation).delete()
    return redirect("invitations")
