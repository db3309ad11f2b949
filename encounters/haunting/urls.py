from django.urls import include, path

from campaigns.members.seats import Seat
from campaigns.models import Entry
from campaigns.web.actions import Seen, action
from characters.models import Effect
from encounters.haunting import fates, forms, resisting, using
from encounters.models import Participant
from ghosts.models import Ghost


def where_the_ghosts_are(seat: Seat, entry: Entry) -> str:
    return f"{seat.address('play')}?encounter={entry.subject}" if entry.subject else ""


def where_it_went(seat: Seat, entry: Entry) -> str:
    place = Participant.objects.filter(character=entry.subject).first()
    return f"{seat.address('play')}?encounter={place.encounter_id}" if place else seat.address("at-large")


for_a_ghost = [
    path("use/", action(using.use_ability, forms.UseForm, ghost=Ghost), name="use-ability"),
    path("fate/", action(fates.meet_fate, forms.FateForm, ghost=Ghost), name="meet-fate"),
    path("loose/", action(fates.set_loose, ghost=Ghost), name="set-loose"),
    path("contain/", action(fates.empty_trap, ghost=Seen(Ghost)), name="empty-trap"),
]


urlpatterns = [
    path("ghosts/<uuid:ghost>/", include(for_a_ghost)),
    path(
        "hauntings/<uuid:effect>/resist/",
        action(resisting.allow_a_roll, forms.DoubtersForm, effect=Effect),
        name="allow-a-roll",
    ),
    path(
        "bestiary/<uuid:card>/unleash/",
        action(fates.unleash, forms.UnleashForm, then=where_it_went),
        name="unleash",
    ),
    path(
        "grid/fail/",
        action(fates.fail_grid, forms.GridFailureForm, then=where_the_ghosts_are),
        name="fail-grid",
    ),
    path("grid/restore/", action(fates.restore_grid), name="restore-grid"),
]
