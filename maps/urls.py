from django.urls import include, path

from campaigns.members.seats import onlooker_view
from campaigns.web.actions import Seen, action
from encounters.models import Encounter, Participant
from maps import forms, plans
from maps.commands import drawing, marking, moving
from maps.models import Chart, HexMap

for_a_map = [
    path("alter/", action(drawing.alter_map, forms.AlterMapForm, hex_map=HexMap), name="alter-map"),
    path("remove/", action(drawing.remove_map, hex_map=HexMap), name="remove-map"),
    path("paint/", action(drawing.paint, forms.PaintForm, hex_map=Chart), name="paint-map"),
    path("label/", action(marking.write_label, forms.LabelForm, hex_map=Chart), name="write-label"),
    path("ping/", action(marking.ping, forms.PingForm, hex_map=Seen(Chart)), name="ping"),  # type: ignore[type-abstract]
    path("plan/<slug:wanted>/", onlooker_view(plans.floor_plan), name="floor-plan"),
]

for_a_token = [
    path("move/", action(moving.move, forms.MoveForm, participant=Participant), name="move-token"),
    path("place/", action(moving.place, forms.MoveForm, participant=Participant), name="place-token"),
    path("lift/", action(moving.lift, participant=Participant), name="lift-token"),
    path("turn/", action(moving.turn, forms.TurnForm, participant=Participant), name="turn-token"),
]

urlpatterns = [
    path(
        "encounters/<uuid:encounter>/map/",
        action(drawing.lay_out_map, forms.MapForm, encounter=Encounter),
        name="lay-out-map",
    ),
    path("maps/<uuid:hex_map>/", include(for_a_map)),
    path("tokens/<uuid:participant>/", include(for_a_token)),
]
