"""The pages outside any campaign: the list of them, and the links that lead in."""

import secrets
from contextlib import suppress
from typing import TypedDict
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.core.exceptions import PermissionDenied
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from campaigns import deleting
from campaigns.engine.table import Table
from campaigns.log.wording import fold
from campaigns.members import knocks, membership, seats
from campaigns.models import Campaign, Knock, Member
from campaigns.web.forms import text
from campaigns.web.founding import CampaignForm
from rules.refusal import Refusal

KNOCK_KEY = "knock"


class JoinForm(forms.Form):
    name = text(80, "Your name")
    key = forms.CharField(widget=forms.HiddenInput, required=False, initial=secrets.token_hex)


def _account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


class CampaignsPage(TypedDict):
    seats: list[Member]
    seats_left: list[Member]
    deleted: list[Member]
    stranded: list[Member]
    form: CampaignForm | None
    open_sign_up: bool


@never_cache
def campaigns(request: HttpRequest) -> HttpResponse:
    user = _account(request)
    may_start = user is not None and user.may_start_campaigns
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not may_start:
        raise PermissionDenied("Starting a campaign takes an invitation from this site’s owner.")
    if form.is_valid():
        name, city = form.cleaned_data["name"], form.cleaned_data["city"]
        return redirect(membership.found_campaign(user, name, city, form.rules()).campaign)
    context: CampaignsPage = {
        "seats": (present := seats.seats_of(request)),
        "seats_left": (left := seats.seats_left(request, present)),
        "deleted": (deleted := seats.open_to(request, deleting.restorable())),
        "stranded": _without_a_password(present + left + deleted),
        "form": form if may_start else None,
        "open_sign_up": settings.OPEN_SIGN_UP,
    }
    return render(request, "campaigns/list.html", context)


def _without_a_password(members: list[Member]) -> list[Member]:
    return [member for member in members if not member.user_id]


@never_cache
def leaving(request: HttpRequest) -> HttpResponse:
    """Asks before signing out of seats that only a link leads back to."""
    present, deleted = seats.seats_of(request), seats.open_to(request, deleting.restorable())
    stranded = _without_a_password(present + seats.seats_left(request, present) + deleted)
    return render(request, "campaigns/leaving.html", {"stranded": stranded})


class JoinPage(TypedDict):
    form: JoinForm
    name: str
    returning: list[Member]
    knock_at: str


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_token=token)
    table = Table.of(campaign)
    if seats.member_at(request, table):
        return redirect(campaign)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            seats.sit_down(request, membership.join(campaign, user=_account(request), **form.cleaned_data))
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            return redirect(campaign)
    returning = knocks.may_knock(table)
    if campaign.archived:  # The link no longer invites anyone to sit down and look around.
        returning = [each for each in returning if fold(each.name) == fold(form.data.get("name", "").strip())]
    context = JoinPage(
        form=form, name=campaign.name, returning=returning, knock_at=reverse("knock", args=[token])
    )
    return render(request, "campaigns/join.html", context)


class WaitingPage(TypedDict):
    name: str
    who: str
    number: int
    back: str


@never_cache
def knock(request: HttpRequest, token: str) -> HttpResponse:
    """POST knocks. GET waits for the answer, by polling, which no proxy holds back."""
    campaign = Campaign.objects.filter(join_token=token).first()
    at_the_door = Knock.objects.filter(member__campaign=campaign, member__removed=False).select_related(
        "member"
    )
    mine = at_the_door.filter(id=held).first() if (held := request.session.get(KNOCK_KEY)) else None
    waiting = mine is not None and mine.state == Knock.State.WAITING and not mine.lapsed
    if HtmxDetails(request):
        return HttpResponse() if waiting else HttpResponseClientRefresh()
    if campaign is None:
        raise Http404
    back = reverse("join", args=[token])
    if request.method == "POST":
        return _knock_as(request, campaign, mine) or redirect(back)
    if mine is None:
        return redirect(back)
    if waiting:
        context: WaitingPage = {
            "name": campaign.name,
            "who": mine.member.name,
            "number": mine.number,
            "back": back,
        }
        return render(request, "campaigns/waiting.html", context)
    mine.delete()
    if mine.state == Knock.State.LET_IN and not mine.lapsed:
        seats.sit_down(request, mine.member)
        return redirect(campaign)
    refused = mine.state == Knock.State.TURNED_AWAY
    messages.info(
        request, "The Ghostmaster did not let you in." if refused else "That knock ran out. Try again."
    )
    return redirect(back)


def _knock_as(request: HttpRequest, campaign: Campaign, earlier: Knock | None) -> HttpResponse | None:
    members = {str(member.id): member for member in knocks.may_knock(Table.of(campaign))}
    try:
        if (member := members.get(request.POST.get("member", ""))) is None:
            raise Refusal("That seat is no longer at this table.")
        made = knocks.knock(member, instead_of=earlier)
    except Refusal as refusal:
        messages.info(request, str(refusal))
        return None
    request.session.cycle_key()
    request.session[KNOCK_KEY] = str(made.id)
    return redirect(request.path)


class ReturnPage(TypedDict):
    who: str
    name: str
    table: str
    present: Member | None


@never_cache
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.select_related("campaign"), token=token, removed=False)
    campaign = member.campaign
    if not member.has_link or (campaign.deleted and not deleting.restorable().contains(member)):
        raise Http404
    present = seats.member_at(request, Table.of(campaign))
    present = None if present == member else present
    # The page may have been drawn before this browser had a seat to warn about.
    unwarned = present is not None and request.POST.get("leaving", str(present.id)) != str(present.id)
    if request.method != "POST" or unwarned:
        context = ReturnPage(
            who=member.name, name=campaign.name, table=campaign.get_absolute_url(), present=present
        )
        return render(request, "campaigns/return.html", context)
    seats.sit_down(request, member)
    if (user := _account(request)) and member.is_ghostmaster and not member.is_founder:
        with suppress(Refusal):
            membership.attach_account(member, user)
    return redirect("campaigns" if campaign.deleted else campaign)


def _founder_of_the_deleted(request: HttpRequest, campaign: UUID) -> Member | None:
    return next(iter(seats.open_to(request, deleting.restorable().filter(campaign=campaign))), None)


@require_POST
def restore(request: HttpRequest, deleted: UUID) -> HttpResponse:
    if founder := _founder_of_the_deleted(request, deleted):
        deleting.restore_campaign(founder)
        messages.success(request, f"{founder.campaign.name} is back, and everyone’s links work again.")
    return redirect("campaigns")


@require_POST
def erase(request: HttpRequest, deleted: UUID) -> HttpResponse:
    if founder := _founder_of_the_deleted(request, deleted):
        deleting.erase_campaign(deleted)
        messages.info(request, f"{founder.campaign.name} has been erased.")
    return redirect("campaigns")


@require_POST
def back_to_seat(request: HttpRequest, member: UUID) -> HttpResponse:
    left = seats.seats_left(request, seats.seats_of(request))
    found = next((each for each in left if each.id == member), None)
    if found is None:
        return redirect("campaigns")
    if found.user_id and found.user_id == request.user.pk:
        request.session.cycle_key()
        seats.stand_up(request, found.campaign_id)
    else:
        seats.sit_down(request, found)
    return redirect(found.campaign)


@receiver(user_logged_in)
def prefer_the_accounts_seats(request: HttpRequest, user: User, **kwargs: object) -> None:
    if held := request.session.get(seats.SESSION_KEY):
        at_those = user.member_set.filter(removed=False, campaign__in=list(held), campaign__deleted=None)
        for own in at_those.select_related("campaign"):
            if held[str(own.campaign_id)][0] != str(own.id):
                news = f"You are now {own.name} at {own.campaign.name}. My seat has the way back."
                messages.info(request, news, fail_silently=True)
            seats.stand_up(request, own.campaign_id)


urlpatterns = [
    path("", campaigns, name="campaigns"),
    path("leaving/", leaving, name="leaving"),
    path("back/<uuid:member>/", back_to_seat, name="back-to-seat"),
    path("deleted/<uuid:deleted>/restore/", restore, name="restore-campaign"),
    path("deleted/<uuid:deleted>/erase/", erase, name="erase-campaign"),
    path("join/<token>/", join, name="join"),
    path("join/<token>/knock/", knock, name="knock"),
    path("return/<token>/", personal_link, name="personal-link"),
]
