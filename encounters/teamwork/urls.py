from typing import Any

from django.urls import include, path

from campaigns.web.actions import Seen, action
from encounters.models import Participant
from encounters.teamwork import commands, forms

two_sides: dict[str, Any] = {"participant": Participant, "target": Seen(Participant)}
for_a_participant = [
    path(
        "help/", action(commands.help_teammate, forms.HelpForm, participant=Participant), name="help-teammate"
    ),
    path(
        "distract/<uuid:target>/", action(commands.distract, forms.DistractForm, **two_sides), name="distract"
    ),
    path(
        "throw-trap/<uuid:target>/",
        action(commands.throw_trap, forms.ThrowTrapForm, **two_sides),
        name="throw-trap",
    ),
]

urlpatterns = [
    path("participants/<uuid:participant>/", include(for_a_participant)),
    path("teamwork/on/", action(commands.choose_teamwork), {"on": True}, name="teamwork-on"),
    path("teamwork/off/", action(commands.choose_teamwork), {"on": False}, name="teamwork-off"),
]
