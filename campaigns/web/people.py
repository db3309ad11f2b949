"""The pages about members: the Ghostmaster's list, and each member's own."""

from typing import Any, TypedDict
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.forms import JUST_TAKEN, AccountForm
from accounts.models import User
from campaigns.engine.table import Gone
from campaigns.members import knocks, membership, presence
from campaigns.members.seats import Seat, go, host_view, member_view, seats_left, sit_down
from campaigns.models import Member
from campaigns.web.forms import CommandForm, text, tick
from campaigns.web.pages import LivePage
from live.regions import Fragment, Regions
from rules.refusal import Refusal


class MemberForm(CommandForm):
    title = "Add a seat"
    intro = "They get a personal link, which you pass on."
    submit = "Add"

    name = text(80)
    is_ghostmaster = tick("Co-Ghostmaster: sees every secret and can do all that you can")

    def prepare(self) -> None:
        if not self.seat.is_ghostmaster:
            self.drop("is_ghostmaster")


class FranchiseForm(CommandForm):
    title = "The franchise"

    name = text(80)
    city = text(80, required=False)

    def prepare(self) -> None:
        self.initial = {"name": self.seat.campaign.name, "city": self.seat.campaign.city}


class RemoveMemberForm(CommandForm):
    title = "Remove from the table"
    intro = "Their link stops working at once, and their Stars pass to you. Undo cannot take this back."
    submit = "Remove"


def _named(seat: Seat, member: UUID) -> Member:
    if member not in seat.table.members:
        raise Gone
    return seat.table.members[member]


class RenameForm(CommandForm):
    title = "Rename"

    member: UUID
    name = text(80)

    def prepare(self) -> None:
        self.initial = {"name": _named(self.seat, self.member).name}


class ReplaceLinkForm(CommandForm):
    intro = "The old link stops working, and every device that came by it is signed out."
    submit = "Replace the link"

    member: UUID
    account = forms.ChoiceField(widget=forms.RadioSelect, initial="goes", required=False)

    def prepare(self) -> None:
        holder = _named(self.seat, self.member)
        self.title = f"Replace {holder.name}’s link"
        if holder.user is None:
            return self.drop("account")
        self.fields["account"].label = f"The account {holder.user.username} also opens this seat"
        fates = {"goes": "The link leaked: shut the account out", "stays": "They only lost the link: keep it"}
        return self.choose_from("account", fates.items())

    def arguments(self) -> dict[str, Any]:
        return {"keep_account": self.cleaned_data.get("account") == "stays"}


class MemberListed(TypedDict):
    name: str
    address: str
    is_me: bool
    is_ghostmaster: bool
    is_here: bool


def _regions(seat: Seat, query: QueryDict) -> Regions:
    connected = presence.connected(seat.campaign)

    def listed(member: Member) -> MemberListed:
        is_me = member == seat.member
        theirs = "" if member.is_founder else seat.address("member", member.id)
        return MemberListed(
            name=member.name,
            address=seat.address("my-seat") if is_me else theirs,
            is_me=is_me,
            is_ghostmaster=member.is_ghostmaster,
            is_here=member.id in connected,
        )

    members = [listed(each) for each in seat.table.people]
    return {
        "door": knocks.region(seat),
        "members": [Fragment("members", "campaigns/members.html", {"members": members})],
    }


class PeoplePage(TypedDict):
    join_link: str


def _frame(seat: Seat, query: QueryDict) -> tuple[str, PeoplePage]:
    return "campaigns/people.html", {"join_link": reverse("join", args=[seat.campaign.join_token])}


everyone = LivePage(_regions, _frame, host_only=True)


@host_view
def member_page(request: HttpRequest, seat: Seat, member: UUID) -> HttpResponseBase:
    found = seat.table.members.get(member)
    if found is None or found.is_founder or found.is_the_app:
        raise Http404
    if found == seat.member:
        return go(seat, "my-seat")
    return render(request, "campaigns/member.html", {"member": found})


@member_view
@require_POST
def replace_my_link(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """Not for a seat with an account, which the old link may have attached. That takes a Ghostmaster."""
    assert seat.member
    if not seat.member.user_id:
        membership.renew_own_link(seat.member)
        sit_down(request, Member.objects.get(id=seat.member.id))
        messages.info(request, "This is your new link. Every other device is signed out.")
    return go(seat, "my-seat")


class MySeatPage(TypedDict):
    me: Member
    form: AccountForm
    problems: list[str]
    seats_left: list[Member]


@member_view
def my_seat(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    assert seat.member
    signed_in = request.user if isinstance(request.user, User) else None
    form = AccountForm(request.POST if request.method == "POST" and not signed_in else None)
    # The password is optional and far down the page, so it must not take the focus.
    form.fields["username"].widget.attrs.pop("autofocus", None)
    problems = []
    if request.method == "POST" and (signed_in or form.is_valid()):
        try:
            with transaction.atomic():
                user = signed_in or form.save()
                membership.attach_account(seat.member, user)
        except Refusal as refusal:
            problems = [str(refusal)]
        except IntegrityError:
            problems = [JUST_TAKEN]
        else:
            login(request, user)
            messages.info(request, f"This seat now opens with the password of {user.username}.")
            return go(seat, "my-seat")
    left = [each for each in seats_left(request, [seat.member]) if each.campaign_id == seat.campaign.id]
    context: MySeatPage = {"me": seat.member, "form": form, "problems": problems, "seats_left": left}
    return render(request, "campaigns/my_seat.html", context)
