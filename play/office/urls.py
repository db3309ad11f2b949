from django.urls import path

from campaigns.actions import action, page
from play.office import closing, content, forecast, reference

back = page("campaign-settings")

urlpatterns = [
    path("encounters/<uuid:encounter>/forecast/", forecast.chart, name="forecast"),
    path("rules/", reference.contents, name="reference"),
    path("rules/<slug:slug>/", reference.rule, name="rule"),
    path("content/", content.shelves, name="content"),
    *(route for shelf in content.SHELVES for route in content.routes(shelf)),
    path("settings/", closing.settings_page, name="campaign-settings"),
    path("settings/archive/", action(closing.archive_campaign, then=back), name="archive-campaign"),
    path("settings/reopen/", action(closing.reopen_campaign, then=back), name="reopen-campaign"),
]
