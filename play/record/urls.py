from django.urls import include, path

from campaigns.actions import action, page_of_subject
from campaigns.models import Adventure
from play.adventures.commands import edit_adventure
from play.record import home, log, report, search, statistics, talk

for_a_recap = [
    path("", report.report, name="recap"),
    path(
        "edit/",
        action(edit_adventure, report.RecapForm, then=page_of_subject("recap"), adventure=Adventure),
        name="edit-recap",
    ),
    path("rebuild/", action(report.rebuild_recap, adventure=Adventure), name="rebuild-recap"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("log/", log.log, name="log"),
    path("search/", search.search, name="search"),
    path("statistics/", statistics.statistics, name="statistics"),
    path("talk/", action(talk.talk, talk.TalkForm), name="talk"),
    path("whisper/", action(talk.talk, talk.WhisperForm), name="whisper"),
    path("adventures/<uuid:adventure>/recap/", include(for_a_recap)),
]
