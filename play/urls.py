from django.urls import path

from campaigns.actions import action
from campaigns.models import Adventure
from play import clock, log, table
from play.adventures import commands as adventures
from play.adventures import forms

urlpatterns = [
    path("play/", table.page, name="play"),
    path("log/", log.log, name="log"),
    path("clock/", action(clock.advance_clock, clock.ClockForm), name="advance-clock"),
    path("adventures/new/", action(adventures.plan_adventure, forms.AdventureForm), name="plan-adventure"),
    path(
        "adventures/<uuid:adventure>/notes/",
        action(adventures.edit_adventure, forms.AdventureNotesForm, adventure=Adventure),
        name="adventure-notes",
    ),
    path(
        "adventures/<uuid:adventure>/open/",
        action(adventures.open_adventure, adventure=Adventure),
        name="open-adventure",
    ),
    path(
        "adventures/<uuid:adventure>/close/",
        action(adventures.close_adventure, forms.CloseAdventureForm, adventure=Adventure),
        name="close-adventure",
    ),
]
