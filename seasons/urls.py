from django.urls import path

from campaigns.web.actions import action, page
from seasons import commands, forms, views
from seasons.models import Season

_file = page("season")

urlpatterns = [
    path("", views.season, name="season"),
    path("begin/", action(commands.begin_season, forms.SeasonForm, then=_file), name="begin-season"),
    path("write/", action(commands.begin_season, forms.OwnVillainForm, then=_file), name="write-villain"),
    path("finale/", action(commands.begin_finale, then=page("play")), name="begin-finale"),
    path(
        "<uuid:season>/edit/",
        action(commands.edit_season, forms.SchemeForm, then=_file, season=Season),
        name="edit-season",
    ),
    path("<uuid:season>/drop/", action(commands.drop_season, then=_file, season=Season), name="drop-season"),
]
