from django.urls import path

from campaigns.web.actions import action, page_of_subject
from exchange.adventures import commands, forms, views
from exchange.adventures.shipped import add_shipped_adventure
from toolkit.subprocesses import heavy

to_the_file = page_of_subject("adventure")

urlpatterns = [
    path(
        "adventures/ready-made/",
        action(add_shipped_adventure, then=to_the_file),
        name="add-shipped-adventure",
    ),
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
