from django.urls import include, path

from adventures.case_files import commands, forms, views
from adventures.damages import charge_damages
from campaigns.models import Adventure
from campaigns.web.actions import action, page, page_of_subject
from encounters.models import Encounter
from encounters.urls import its_dashboard

to_the_file = page_of_subject("adventure")

for_an_adventure = [
    path("", views.adventure, name="adventure"),
    path(
        "edit/",
        action(commands.edit_adventure, forms.CaseFileForm, then=to_the_file, adventure=Adventure),
        name="edit-adventure",
    ),
    path(
        "notes/",
        action(commands.edit_adventure, forms.AdventureNotesForm, adventure=Adventure),
        name="adventure-notes",
    ),
    path(
        "cast/", action(commands.cast_adventure, forms.CastForm, adventure=Adventure), name="cast-adventure"
    ),
    path(
        "encounter/",
        action(commands.prepare_for, forms.PrepareForm, adventure=Adventure),
        name="prepare-for-adventure",
    ),
    path("open/", action(commands.open_adventure, adventure=Adventure), name="open-adventure"),
    path(
        "damages/",
        action(charge_damages, forms.DamagesForm, adventure=Adventure),
        name="charge-damages",
    ),
    path(
        "close/",
        action(commands.close_adventure, forms.CloseAdventureForm, adventure=Adventure),
        name="close-adventure",
    ),
    path(
        "discard/",
        action(commands.discard_adventure, then=page("adventures"), adventure=Adventure),
        name="discard-adventure",
    ),
]

urlpatterns = [
    path("adventures/new/", action(commands.plan_adventure, forms.AdventureForm), name="plan-adventure"),
    path(
        "adventures/encounters/<uuid:encounter>/run/",
        action(commands.run_encounter, then=its_dashboard, encounter=Encounter),
        name="run-encounter",
    ),
    path("adventures/<uuid:adventure>/", include(for_an_adventure)),
]
