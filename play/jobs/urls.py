from django.urls import path

from campaigns.actions import action
from campaigns.models import Adventure, Entry
from campaigns.seats import Seat
from play.jobs.commands import take_job
from play.jobs.forms import PhoneForm


def _where_it_went(seat: Seat, entry: Entry) -> str:
    job = entry.made(Adventure)
    return seat.address("play") if job.opened else seat.address("adventure", job.id)


urlpatterns = [path("phone/", action(take_job, PhoneForm, then=_where_it_went), name="phone-rings")]
