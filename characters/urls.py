from django.urls import include, path

from campaigns.members.seats import onlooker_view
from campaigns.web.actions import Seen, action, page
from characters import clock, views
from characters.commands import advancement, effects, faces, injuries, kit, offers, people, rolls, suggestions
from characters.commands.signing_on import roll_star
from characters.forms import ailments, calls, points
from characters.forms.faces import PersonFaceForm
from characters.forms.parting import DropForm, RetireForm
from characters.forms.people import ExtraForm, HandOverForm, ItemForm, SheetForm, StarForm
from characters.forms.rolling import AnswerForm, FreeRollForm
from characters.models import Character, Decision, Effect, Offer, Person, Prompt

for_anyone = [
    path("roll/", action(rolls.roll, FreeRollForm, character=Character), name="roll"),
    path("effect/", action(effects.add_effect, ailments.EffectForm, character=Character), name="add-effect"),
    path("portrait/<uuid:picture>/", onlooker_view(views.portrait), name="portrait"),
]

for_a_person = [
    path("", views.sheet, name="sheet"),
    path("ledger/", views.ledger, name="ledger"),
    path("edit/", action(people.edit_sheet, SheetForm, person=Person), name="edit-sheet"),
    path("face/", action(faces.set_face, PersonFaceForm, person=Person), name="set-face"),
    path("retire/", action(people.retire, RetireForm, person=Person), name="retire"),
    path("rehire/", action(people.rehire, person=Person), name="rehire"),
    path("introduce/", action(people.introduce, person=Person), name="introduce"),
    path("injure/", action(injuries.injure, ailments.InjureForm, person=Person), name="injure"),
    path("admit/", action(injuries.admit, ailments.AdmitForm, person=Person), name="admit"),
    path(
        "talents/give/",
        action(advancement.grant_talent, points.TalentForm, person=Person),
        name="grant-talent",
    ),
    path(
        "talents/strike/",
        action(advancement.remove_talent, points.RemoveTalentForm, person=Person),
        name="remove-talent",
    ),
    path("kit/add/", action(kit.add_item, ItemForm, person=Person), name="add-item"),
    path("kit/<uuid:item>/drop/", action(kit.drop_item, DropForm, person=Person), name="drop-item"),
    path("kit/<uuid:item>/toast/", action(kit.toast_item, person=Person), name="toast-item"),
    path("kit/<uuid:item>/repair/", action(kit.repair_item, person=Person), name="repair-item"),
]

for_a_star = [
    path("take/", action(people.take_star, star=Seen(Person)), name="take-star"),
    path("hand-over/", action(people.hand_star, HandOverForm, star=Person), name="hand-star"),
    path("award/", action(advancement.award, points.AwardForm, star=Person), name="award"),
    path("raise/", action(advancement.raise_trait, points.RaiseTraitForm, star=Person), name="raise-trait"),
    path("learn/", action(advancement.buy_talent, points.BuyTalentForm, star=Person), name="buy-talent"),
    path("sacrifice/", action(advancement.sacrifice, points.SacrificeForm, star=Person), name="sacrifice"),
    path(
        "offer/",
        action(offers.offer_for_failure, points.FailureOfferForm, star=Person),
        name="lessen-failure",
    ),
]

for_a_prompt = [
    path("answer/", action(rolls.answer_prompt, AnswerForm, prompt=Prompt), name="answer"),
    path("decline/", action(rolls.decline_prompt, prompt=Prompt), name="decline-prompt"),
    path("withdraw/", action(rolls.withdraw_prompt, prompt=Prompt), name="withdraw-prompt"),
    path("withdraw-all/", action(rolls.withdraw_group, prompt=Prompt), name="withdraw-group"),
]

pick_suggestion = action(suggestions.pick_suggestion, decision=Decision)
for_a_decision = [
    path("judge/", action(rolls.judge, calls.JudgeForm, decision=Decision), name="judge"),
    path(
        "record/",
        action(rolls.record_complication, calls.ComplicationForm, decision=Decision),
        name="complicate",
    ),
    path(
        "suggest/",
        action(suggestions.suggest_complication, calls.SuggestionForm, decision=Seen(Decision)),
        name="suggest-complication",
    ),
    path("pick/<uuid:suggestion>/", pick_suggestion, name="pick-suggestion"),
    path("pick/<uuid:suggestion>/tip/", pick_suggestion, {"tip": True}, name="pick-and-tip"),
    path("dismiss/", action(rolls.dismiss, decision=Decision), name="dismiss"),
]

for_an_offer = [
    path("accept/<int:points>/", action(offers.accept_offer, offer=Offer), name="accept-offer"),
    path("price/", action(offers.name_price, points.CounterOfferForm, offer=Offer), name="name-price"),
    path("decline/", action(offers.decline_offer, offer=Offer), name="decline-offer"),
]

urlpatterns = [
    path("clock/", action(clock.advance_clock, clock.ClockForm), name="advance-clock"),
    path("cast/", views.cast, name="cast"),
    path("cast/star/", action(people.make_star, StarForm, then=page("play")), name="make-star"),
    path("cast/star/rolled/", action(roll_star), name="roll-star"),
    path("cast/extra/", action(people.make_extra, ExtraForm), name="make-extra"),
    path("cast/bystander/", action(people.make_bystander), name="make-bystander"),
    path("characters/<uuid:character>/", include(for_anyone)),
    path("sheets/<uuid:person>/", include(for_a_person)),
    path("stars/<uuid:star>/", include(for_a_star)),
    path("rolls/call/", action(rolls.call_for_roll, calls.CallForm), name="call-for-roll"),
    path("rolls/oppose/", action(rolls.oppose, calls.OpposeForm), name="oppose"),
    path("rolls/<uuid:roll>/reveal/", action(rolls.reveal_roll), name="reveal-roll"),
    path("prompts/<uuid:prompt>/", include(for_a_prompt)),
    path("decisions/<uuid:decision>/", include(for_a_decision)),
    path("offers/<uuid:offer>/", include(for_an_offer)),
    path("effects/<uuid:effect>/end/", action(effects.end_effect, effect=Effect), name="end-effect"),
    path(
        "injuries/<uuid:wound>/take/",
        action(injuries.take_injury, ailments.TakeInjuryForm, wound=Effect),
        name="take-injury",
    ),
    path(
        "injuries/<uuid:injury>/offer/",
        action(offers.offer_for_injury, points.InjuryOfferForm, injury=Effect),
        name="lessen-injury",
    ),
]
