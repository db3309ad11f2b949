from django.urls import path

from campaigns.actions import action, page_of_subject
from campaigns.heavy import heavy
from play.adventure_files import commands, forms, views
from play.adventures.shipped import add_shipped_adventure

to_the_file = page_of_subject("adventure")

urlpatterns = [
    path(
        "adventures/import/",
        heavy(action(commands.import_adventure, forms.AdventureFileForm, then=to_the_file)),
        name="import-adventure",
    ),
    path(
        "adventures/ready-made/<slug:slug>/",
        action(add_shipped_adventure, then=to_the_file),
        name="add-ready-made",
    ),
    path("adventures/<uuid:adventure>/export/", views.download, name="export-adventure"),
]
