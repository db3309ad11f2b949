from django.urls import path

from campaigns.web.actions import action, page
from screens.settings import closing, content

back = page("campaign-settings")

urlpatterns = [
    path("content/", content.shelves, name="content"),
    *(route for shelf in content.SHELVES for route in content.routes(shelf)),
    path("settings/", closing.settings_page, name="campaign-settings"),
    path("settings/archive/", action(closing.archive_campaign, then=back), name="archive-campaign"),
    path("settings/reopen/", action(closing.reopen_campaign, then=back), name="reopen-campaign"),
]
