from typing import Any

from django.urls import include, path

from adventures.models import Clue, Track
from adventures.tracks import commands, forms, resting
from campaigns.web.actions import Seen, action
from characters.models import Person
from encounters.haunting.fates import meet_fate
from encounters.models import Participant
from ghosts.models import Ghost

a_go: dict[str, Any] = {"track": Seen(Track), "star": Person}
for_a_track = [
    path("go/<uuid:star>/", action(commands.take_a_go, forms.GoForm, **a_go), name="take-a-go"),
    path("pass/<uuid:star>/", action(commands.pass_a_go, forms.LapForm, **a_go), name="pass-a-go"),
    path("without/<uuid:star>/", action(commands.sit_out_track, **a_go), name="sit-out-track"),
    path("trouble/", action(commands.mark_trouble, forms.MarkTroubleForm, track=Track), name="mark-trouble"),
    path("rule/", action(commands.rule_on_track, forms.RuleOnTrackForm, track=Track), name="rule-on-track"),
    path("end/", action(commands.end_track, forms.EndTrackForm, track=Track), name="end-track"),
]

give, reason = action(resting.give_ghost_clue, ghost=Ghost), action(resting.rule_on_reason, ghost=Ghost)
for_a_ghost = [
    path(
        "rest/<uuid:star>/",
        action(resting.lay_to_rest, forms.LayToRestForm, ghost=Seen(Ghost), star=Person),
        name="lay-to-rest",
    ),
    path("hear-out/", action(resting.hear_ghost_out, ghost=Ghost), name="hear-ghost-out"),
    path("speak/", action(resting.speak_as_ghost, forms.GhostSpeechForm, ghost=Ghost), name="speak-as-ghost"),
    path("goal/", give, {"tells": Clue.Tells.GOAL.value}, name="give-goal"),
    path("weakness/", give, {"tells": Clue.Tells.WEAKNESS.value}, name="give-weakness"),
    path("beyond-reason/", reason, {"beyond_reason": True}, name="beyond-reason"),
    path("within-reason/", reason, {"beyond_reason": False}, name="within-reason"),
    path("in-peace/", action(meet_fate, ghost=Ghost), {"fate": Ghost.Fate.AT_REST.value}, name="go-in-peace"),
]

urlpatterns = [
    path("tracks/new/", action(commands.start_track, forms.StartTrackForm), name="start-track"),
    path("tracks/<uuid:track>/", include(for_a_track)),
    path("tracks/ghosts/<uuid:ghost>/", include(for_a_ghost)),
    path(
        "participants/<uuid:participant>/weakness/<uuid:target>/",
        action(
            resting.shoot_at_weakness, forms.WeaknessForm, participant=Participant, target=Seen(Participant)
        ),
        name="shoot-at-weakness",
    ),
]
