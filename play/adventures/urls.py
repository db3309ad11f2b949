from django.urls import include, path

from campaigns.actions import action
from campaigns.models import Adventure
from play.adventures import commands, forms

for_an_adventure = [
    path(
        "notes/",
        action(commands.edit_adventure, forms.AdventureNotesForm, adventure=Adventure),
        name="adventure-notes",
    ),
    path("open/", action(commands.open_adventure, adventure=Adventure), name="open-adventure"),
    path(
        "close/",
        action(commands.close_adventure, forms.CloseAdventureForm, adventure=Adventure),
        name="close-adventure",
    ),
]

urlpatterns = [
    path("adventures/new/", action(commands.plan_adventure, forms.AdventureForm), name="plan-adventure"),
    path("adventures/<uuid:adventure>/", include(for_an_adventure)),
]
