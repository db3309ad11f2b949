"""The pages about members: the Ghostmaster's list, and each member's own."""

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from accounts.forms import AccountForm
from accounts.models import User
from campaigns import membership
from campaigns.forms import CommandForm, text, tick
from campaigns.seats import Seat, ghostmaster_view, go, member_view
from rules.refusal import Refusal


class MemberForm(CommandForm):
    title = "Add a seat"
    intro = "They get a personal link, which you pass on."
    submit = "Add"

    name = text(80)
    is_ghostmaster = tick("Co-Ghostmaster: sees every secret and can do all that you can")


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


@ghostmaster_view
def people(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    context = {
        "members": sorted(seat.table.members.values(), key=lambda member: member.created),
        "me": seat.member,
        "join_link": reverse("join", args=[seat.campaign.join_token]),
    }
    return render(request, "campaigns/people.html", context)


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
        else:
            login(request, user)
            return go(seat, "my-seat")
    return render(request, "campaigns/my_seat.html", {"me": seat.member, "form": form, "problems": problems})
