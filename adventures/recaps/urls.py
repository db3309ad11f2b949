from django.urls import include, path

from adventures.case_files.commands import edit_adventure
from adventures.recaps import views
from campaigns.models import Adventure
from campaigns.web.actions import action, page_of_subject

for_a_recap = [
    path("", views.report, name="recap"),
    path(
        "edit/",
        action(edit_adventure, views.RecapForm, then=page_of_subject("recap"), adventure=Adventure),
        name="edit-recap",
    ),
    path("rebuild/", action(views.rebuild_recap, adventure=Adventure), name="rebuild-recap"),
]

urlpatterns = [
    path("adventures/<uuid:adventure>/recap/", include(for_a_recap)),
    path("", include("adventures.nights.urls")),
]
