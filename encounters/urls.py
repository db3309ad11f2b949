from typing import Any

from django.urls import include, path

from campaigns.members.seats import Seat
from campaigns.models import Entry
from campaigns.web.actions import Seen, action
from encounters import behaviours, forms, views
from encounters.commands import attacks, revealing, rulings, staging, turns
from encounters.models import Encounter, Participant
from ghosts.models import Ghost


def its_dashboard(seat: Seat, entry: Entry) -> str:
    return f"{seat.address('play')}?encounter={entry.subject}"


for_an_encounter = [
    path("start/", action(staging.start_encounter, encounter=Encounter), name="start-encounter"),
    path("pause/", action(staging.pause_encounter, encounter=Encounter), name="pause-encounter"),
    path("end/", action(staging.end_encounter, encounter=Encounter), name="end-encounter"),
    path(
        "edit/",
        action(staging.edit_encounter, forms.EditEncounterForm, encounter=Encounter),
        name="edit-encounter",
    ),
    path("ghost/", action(staging.add_ghost, forms.AddGhostForm, encounter=Encounter), name="add-ghost"),
    path(
        "ghost/<int:toughness>/",
        action(staging.conjure_ghost, forms.EntranceForm, encounter=Encounter),
        name="conjure-ghost",
    ),
    path("bystander/", action(staging.add_bystander, encounter=Encounter), name="add-bystander"),
    path(
        "bring-in/",
        action(staging.add_participants, forms.AddParticipantsForm, encounter=Encounter),
        name="add-participants",
    ),
    path("rounds/<int:round>/end/", action(turns.end_round, encounter=Encounter), name="end-round"),
]

two_sides: dict[str, Any] = {"participant": Participant, "target": Seen(Participant)}
for_a_participant = [
    path("shoot/<uuid:target>/", action(attacks.shoot, forms.ShootForm, **two_sides), name="shoot"),
    path("brawl/<uuid:target>/", action(attacks.brawl, forms.BrawlForm, **two_sides), name="brawl"),
    path("hold-fire/<uuid:target>/", action(turns.hold_fire, **two_sides), name="hold-fire"),
    path("friendly-fire/", views.friendly_fire, name="friendly-fire"),
    path("pass/", action(turns.pass_turn, forms.ActForm, participant=Participant), name="pass"),
    path("let-go/", action(turns.let_go, participant=Participant), name="let-go"),
    path("remove/", action(staging.remove_participant, participant=Participant), name="remove-participant"),
    path("acted/", action(rulings.set_acted, participant=Participant), {"acted": True}, name="mark-acted"),
    path("act-now/", action(rulings.set_acted, participant=Participant), {"acted": False}, name="act-now"),
    path(
        "initiative/",
        action(rulings.set_initiative, forms.InitiativeForm, participant=Participant),
        name="set-initiative",
    ),
]

for_a_target = [
    path("hold/", action(rulings.set_hold, forms.HoldForm, target=Participant), name="set-hold"),
    path("trap/", action(rulings.trap_now, target=Participant), name="trap-now"),
    path("volley/", action(rulings.resolve_volley, target=Participant), name="resolve-volley"),
    path(
        "difficulty/",
        action(rulings.set_difficulty, forms.DifficultyForm, target=Participant),
        name="set-difficulty",
    ),
]

urlpatterns = [
    path("", include("encounters.haunting.urls")),
    path("", include("encounters.teamwork.urls")),
    *(route for behaviour in behaviours.every().values() for route in behaviour.routes),
    path("ghosts/", views.at_large, name="at-large"),
    path(
        "encounters/new/",
        action(staging.prepare_encounter, forms.EncounterForm, then=its_dashboard),
        name="prepare-encounter",
    ),
    path("encounters/<uuid:encounter>/", include(for_an_encounter)),
    path("participants/<uuid:participant>/", include(for_a_participant)),
    path("targets/<uuid:target>/", include(for_a_target)),
    path(
        "ghosts/<uuid:ghost>/reveal/",
        action(revealing.plan_reveal, forms.RevealForm, ghost=Ghost),
        name="reveal-ghost",
    ),
    path(
        "ghosts/<uuid:ghost>/power/",
        action(rulings.set_power, forms.PowerForm, ghost=Ghost),
        name="set-power",
    ),
]
