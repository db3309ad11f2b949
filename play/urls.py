from django.urls import include, path

from campaigns.actions import action
from play import clock, player, screen, table

urlpatterns = [
    path("play/", table.page, name="play"),
    path("play/as/<uuid:member>/", player.view_as, name="view-as"),
    path("screen/", screen.page, name="screen"),
    path("screen/link/", screen.link, name="screen-link"),
    path("screen/link/issue/", action(screen.issue_screen_link), name="issue-screen-link"),
    path("screen/link/revoke/", action(screen.revoke_screen_link), name="revoke-screen-link"),
    path("clock/", action(clock.advance_clock, clock.ClockForm), name="advance-clock"),
    path("", include("play.adventures.urls")),
    path("", include("play.journal.urls")),
    path("", include("play.office.urls")),
    path("", include("play.record.urls")),
]
