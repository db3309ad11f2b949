from django.urls import include, path

from campaigns.actions import action
from play import away, clock, forecast, pager, player, search, table
from play.log.views import log
from play.office.views import home
from play.statistics.views import statistics

urlpatterns = [
    path("", home, name="home"),
    path("play/", table.page, name="play"),
    path("play/as/<uuid:member>/", player.view_as, name="view-as"),
    path("away/", away.since_you_were_away, name="away"),
    path("pager/", pager.page, name="pager"),
    path("clock/", action(clock.advance_clock, clock.ClockForm), name="advance-clock"),
    path("encounters/<uuid:encounter>/forecast/", forecast.chart, name="forecast"),
    path("log/", log, name="log"),
    path("search/", search.search, name="search"),
    path("statistics/", statistics, name="statistics"),
    path("", include("play.adventure_files.urls")),
    path("", include("play.adventures.urls")),
    path("", include("play.franchise.urls")),
    path("", include("play.gear.urls")),
    path("", include("play.journal.urls")),
    path("", include("play.next_step.urls")),
    path("", include("play.orders.urls")),
    path("", include("play.recaps.urls")),
    path("", include("play.reference.urls")),
    path("", include("play.scenes.urls")),
    path("", include("play.screen.urls")),
    path("", include("play.settings.urls")),
    path("", include("play.talk.urls")),
]
