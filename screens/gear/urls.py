from django.urls import include, path

from campaigns.web.actions import action
from characters.models import Decision, Person
from encounters.gear import inventing, loadout, playing, readings
from screens.gear import forms, views, workbench

for_a_star = [
    path("gear/", views.show_hand, name="hand"),
    path("gear/reading/", action(readings.take_reading, forms.ReadingForm, star=Person), name="take-reading"),
    path(
        "gear/<uuid:item>/roll/",
        action(playing.roll_with_item, forms.RollWithItemForm, star=Person),
        name="roll-with-item",
    ),
    path(
        "gear/<uuid:item>/ask/",
        action(playing.ask_to_use_item, forms.RequestForm, star=Person),
        name="use-item",
    ),
    path("gear/pack/", action(loadout.pack, forms.LoadoutForm, star=Person), name="pack"),
    path("gear/keep/", action(loadout.pack, star=Person), name="keep-kit"),
    path(
        "gear/build/",
        action(inventing.propose_gadget, workbench.GadgetForm, star=Person),
        name="propose-gadget",
    ),
    path("goal/reward/", action(playing.reward_goal, star=Person), name="reward-goal"),
]

answer_sweep = action(readings.answer_sweep, decision=Decision)
answer_request = action(playing.answer_request, decision=Decision)
for_a_decision = [
    path(
        "reveal/",
        action(readings.reveal_reading, forms.RevealReadingForm, decision=Decision),
        name="reveal-reading",
    ),
    path("something/", answer_sweep, {"something": True}, name="sense-something"),
    path("nothing/", answer_sweep, {"something": False}, name="sense-nothing"),
    path(
        "agree/",
        action(inventing.agree_to_gadget, workbench.AgreeToGadgetForm, decision=Decision),
        name="agree-to-gadget",
    ),
    path("turn-down/", action(inventing.turn_down_gadget, decision=Decision), name="turn-down-gadget"),
    path("grant/", answer_request, {"granted": True}, name="grant-request"),
    path("deny/", answer_request, {"granted": False}, name="deny-request"),
    path(
        "roll/",
        action(playing.roll_for_request, forms.RollForRequestForm, decision=Decision),
        name="roll-for-request",
    ),
]

urlpatterns = [
    path("stars/<uuid:star>/", include(for_a_star)),
    path("decisions/<uuid:decision>/", include(for_a_decision)),
]
