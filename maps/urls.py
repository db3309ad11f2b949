from django.urls import include, path

from campaigns.members.seats import onlooker_view
from campaigns.web.actions import Seen, action
from encounters.models import Encounter, Participant
from maps import forms, layout_forms, plans
from maps.commands import doors, drawing, laying, marking, moving
from maps.models import Chart, HexMap

for_a_map = [
    path("alter/", action(laying.alter_map, layout_forms.AlterMapForm, chart=Chart), name="alter-map"),
    path("remove/", action(laying.remove_map, chart=HexMap), name="remove-map"),
    path("paint/", action(drawing.paint, forms.PaintForm, chart=Chart), name="paint-map"),
    path("line-up/", action(laying.line_up_map, layout_forms.LineUpForm, chart=Chart), name="line-up-map"),
    path("door/", action(doors.fit_door, forms.FitDoorForm, chart=Chart), name="fit-door"),
    path("swing/", action(doors.use_door, forms.UseDoorForm, chart=Seen(HexMap)), name="use-door"),
    path("way-in/", action(marking.mark_way_in, forms.WayInForm, chart=Chart), name="mark-way-in"),
    path("label/", action(marking.write_label, forms.LabelForm, chart=Chart), name="write-label"),
    path("ping/", action(marking.ping, forms.PingForm, chart=Seen(Chart)), name="ping"),  # type: ignore[type-abstract]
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
        action(laying.lay_out_map, layout_forms.MapForm, encounter=Encounter),
        name="lay-out-map",
    ),
    path("maps/<uuid:chart>/", include(for_a_map)),
    path("tokens/<uuid:participant>/", include(for_a_token)),
]
