from django.urls import path

from campaigns.models import Adventure
from campaigns.web.actions import action
from director.next_step import commands, views
from encounters.commands.quiet_rounds import run_rounds
from encounters.commands.staging import leave_out
from encounters.models import Encounter, Participant

urlpatterns = [
    path("people/invitation/", views.invitation, name="invitation"),
    path("adventures/take/", action(commands.take_ready_made, views.ReadyMadeForm), name="take-ready-made"),
    path(
        "participants/<uuid:participant>/leave-out/",
        action(leave_out, participant=Participant),
        name="leave-out",
    ),
    path(
        "encounters/<uuid:encounter>/rounds/<int:round>/run/",
        action(run_rounds, encounter=Encounter),
        name="run-rounds",
    ),
    path("traps/reveal/", action(commands.reveal_the_catch), name="reveal-the-catch"),
    path("traps/empty/", action(commands.empty_the_traps), name="empty-the-traps"),
    path(
        "adventures/<uuid:adventure>/recap/file/",
        action(commands.file_recap, views.FileRecapForm, adventure=Adventure),
        name="file-recap",
    ),
]
