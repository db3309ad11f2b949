"""The pages outside any campaign: the list of them, and the links that lead in."""

import secrets
from contextlib import suppress

from django import forms
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from accounts.models import User
from campaigns import membership, seats
from campaigns.forms import text
from campaigns.models import Campaign, Member
from campaigns.table import Table
from rules.refusal import Refusal


class CampaignForm(forms.Form):
    name = text(80, "Franchise name")
    city = text(80, required=False)


class JoinForm(forms.Form):
    name = text(80, "Your name")
    key = forms.CharField(widget=forms.HiddenInput, required=False, initial=secrets.token_hex)


def _account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


@never_cache
def campaigns(request: HttpRequest) -> HttpResponse:
    user = _account(request)
    may_start = user is not None and user.may_start_campaigns
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not may_start:
        raise PermissionDenied("Starting a campaign takes an invitation from this site’s owner.")
    if form.is_valid():
        return redirect(membership.found_campaign(user, **form.cleaned_data).campaign)
    context = {"seats": seats.seats_of(request), "form": form if may_start else None}
    return render(request, "campaigns/list.html", context | {"open_sign_up": settings.OPEN_SIGN_UP})


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_token=token)
    if seats.member_at(request, Table.of(campaign)):
        return redirect(campaign)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            seats.sit_down(request, membership.join(campaign, user=_account(request), **form.cleaned_data))
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            return redirect(campaign)
    return render(request, "campaigns/join.html", {"form": form, "name": campaign.name})


@never_cache
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    # A founder with an account is never shown a link, so theirs must not work.
    linked = Member.objects.filter(Q(is_founder=False) | Q(user=None), removed=False)
    member = get_object_or_404(linked.select_related("campaign"), token=token)
    if request.method != "POST":
        return render(request, "campaigns/return.html", {"who": member.name, "name": member.campaign.name})
    seats.sit_down(request, member)
    if (user := _account(request)) and member.is_ghostmaster and not member.is_founder:
        with suppress(Refusal):
            membership.attach_account(member, user)
    return redirect(member.campaign)


@receiver(user_logged_in)
def prefer_the_accounts_seats(request: HttpRequest, user: User, **signal: object) -> None:
    if held := request.session.get(seats.SESSION_KEY):
        own = {str(pk) for pk in user.member_set.filter(removed=False).values_list("campaign", flat=True)}
        request.session[seats.SESSION_KEY] = {pk: seat for pk, seat in held.items() if pk not in own}


urlpatterns = [
    path("", campaigns, name="campaigns"),
    path("join/<token>/", join, name="join"),
    path("return/<token>/", personal_link, name="personal-link"),
]
