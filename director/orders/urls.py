from django.urls import include, path

from campaigns.web.actions import action
from director.orders import commands, forms, panels
from encounters.models import Encounter, Participant

for_a_star = [
    path("", action(commands.give_orders, forms.OrdersForm, participant=Participant), name="give-orders"),
    path("cancel/", action(commands.cancel_orders, participant=Participant), name="cancel-orders"),
]
for_an_encounter = [
    path("", panels.by_post, name="by-post"),
    path("let-rounds-end/", action(commands.let_rounds_end, encounter=Encounter), name="let-rounds-end"),
    path("end-by-hand/", action(commands.end_rounds_by_hand, encounter=Encounter), name="end-rounds-by-hand"),
]
urlpatterns = [
    path("by-post/", action(commands.choose_by_post), {"on": True}, name="play-by-post"),
    path("orders/<uuid:participant>/", include(for_a_star)),
    path("encounters/<uuid:encounter>/by-post/", include(for_an_encounter)),
]
