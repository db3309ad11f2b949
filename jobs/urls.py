from django.urls import path

from campaigns.members.seats import Seat
from campaigns.models import Adventure, Entry
from campaigns.web.actions import action
from jobs.commands import take_job
from jobs.forms import PhoneForm


def _where_it_went(seat: Seat, entry: Entry) -> str:
    job = entry.made(Adventure)
    return seat.address("play") if job.opened else seat.address("adventure", job.id)


urlpatterns = [path("phone/", action(take_job, PhoneForm, then=_where_it_went), name="phone-rings")]
