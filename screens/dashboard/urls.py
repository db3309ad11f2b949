from django.urls import path

from campaigns.models import Adventure
from campaigns.web.actions import action
from director.next_step import commands
from encounters.commands.quiet_rounds import run_rounds
from encounters.commands.staging import leave_out
from encounters.models import Encounter, Participant
from ghosts.models import Ghost
from screens.dashboard import dialogs

urlpatterns = [
    path("people/invitation/", dialogs.invitation, name="invitation"),
    path("adventures/take/", action(commands.take_ready_made, dialogs.ReadyMadeForm), name="take-ready-made"),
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
    path("ghosts/<uuid:ghost>/name/", action(commands.name_ghost, ghost=Ghost), name="name-ghost"),
    path("traps/reveal/", action(commands.reveal_the_catch), name="reveal-the-catch"),
    path("traps/empty/", action(commands.empty_the_traps), name="empty-the-traps"),
    path(
        "adventures/<uuid:adventure>/recap/file/",
        action(commands.file_recap, dialogs.FileRecapForm, adventure=Adventure),
        name="file-recap",
    ),
]
