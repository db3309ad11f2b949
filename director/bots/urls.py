from django.urls import path

from campaigns.web.actions import action
from director.bots import casting
from encounters.models import Participant
from ghosts.models import Ghost

ghost, absent = action(casting.cast_ghost, ghost=Ghost), action(casting.cast_the_absent)

urlpatterns = [
    path("ghosts/<uuid:ghost>/to-the-app/", ghost, {"by_the_app": True}, name="hand-ghost-over"),
    path("ghosts/<uuid:ghost>/from-the-app/", ghost, {"by_the_app": False}, name="take-ghost-back"),
    path("absent/to-the-app/", absent, {"by_the_app": True}, name="play-for-the-absent"),
    path("absent/from-the-app/", absent, {"by_the_app": False}, name="stop-playing-for-the-absent"),
    path(
        "participants/<uuid:participant>/play-a-turn/",
        action(casting.play_a_turn, participant=Participant),
        name="play-a-turn",
    ),
]
