from django.urls import include, path

from campaigns.actions import action
from play import clock, table

urlpatterns = [
    path("play/", table.page, name="play"),
    path("clock/", action(clock.advance_clock, clock.ClockForm), name="advance-clock"),
    path("", include("play.adventures.urls")),
    path("", include("play.journal.urls")),
    path("", include("play.office.urls")),
    path("", include("play.record.urls")),
]
