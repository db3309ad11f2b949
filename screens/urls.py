from django.urls import include, path

from screens import forecast, game_night, search
from screens.log import log
from screens.office import cabinet
from screens.office.views import home
from screens.phone import alerts, away, pager, player
from screens.statistics.views import statistics

urlpatterns = [
    path("", home, name="home"),
    path("play/", game_night.page, name="play"),
    path("play/as/<uuid:member>/", player.view_as, name="view-as"),
    path("away/", away.since_you_were_away, name="away"),
    path("pager/", pager.page, name="pager"),
    path("pager/alerts/", alerts.switch, name="switch-alert"),
    path("encounters/<uuid:encounter>/forecast/", forecast.chart, name="forecast"),
    path("adventures/", cabinet.adventures, name="adventures"),
    path("log/", log, name="log"),
    path("search/", search.search, name="search"),
    path("statistics/", statistics, name="statistics"),
    path("", include("screens.dashboard.urls")),
    path("", include("screens.gear.urls")),
    path("", include("screens.reference.urls")),
    path("", include("screens.tv.urls")),
    path("", include("screens.settings.urls")),
]
