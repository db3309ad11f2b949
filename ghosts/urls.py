from django.urls import path

from campaigns.actions import action
from ghosts import forms, views
from ghosts.commands import cards, secrets
from ghosts.models import Ghost, GhostCard

urlpatterns = [
    path("bestiary/", views.bestiary, name="bestiary"),
    path("bestiary/<uuid:card>/", views.bestiary, name="card"),
    path("bestiary/new/", action(cards.write_card, forms.CardForm), name="write-card"),
    path(
        "bestiary/<uuid:card>/edit/",
        action(cards.edit_card, forms.EditCardForm, card=GhostCard),
        name="edit-card",
    ),
    path("ghosts/<uuid:ghost>/show/", action(secrets.show_ghost, ghost=Ghost), name="show-ghost"),
    path(
        "ghosts/<uuid:ghost>/reveal/",
        action(secrets.reveal_ghost, forms.RevealForm, ghost=Ghost),
        name="reveal-ghost",
    ),
]
