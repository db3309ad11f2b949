from django.urls import path

from campaigns.web.actions import action
from characters.models import Person
from franchise import cash_book, downtime, forms, letting_off, papers, premises, reputation, shopping
from franchise.models import Installed, Proposal

approve = action(shopping.approve, proposal=Proposal)

urlpatterns = [
    path("business/", premises.page, name="business"),
    path("business/buy/", action(shopping.buy, forms.PurchaseForm), name="buy"),
    path("business/week/", action(downtime.pass_the_week, forms.WeekForm), name="pass-the-week"),
    path(
        "business/reputation/",
        action(reputation.rule_on_reputation, forms.ReputationForm),
        name="rule-on-reputation",
    ),
    path(
        "business/upgrades/<uuid:installed>/remove/",
        action(shopping.remove_upgrade, installed=Installed),
        name="remove-upgrade",
    ),
    path("business/proposals/<uuid:proposal>/approve/", approve, name="approve-purchase"),
    path("business/proposals/<uuid:proposal>/give/", approve, {"free": True}, name="give-purchase"),
    path(
        "business/proposals/<uuid:proposal>/decline/",
        action(shopping.decline, proposal=Proposal),
        name="decline-purchase",
    ),
    path(
        "stars/<uuid:star>/propose/",
        action(shopping.propose, forms.ProposalForm, star=Person),
        name="propose-purchase",
    ),
    path(
        "stars/<uuid:star>/week/", action(downtime.pick, forms.PastimeForm, star=Person), name="pick-pastime"
    ),
    path("cash-book/", papers.book, name="cash-book"),
    path("cash-book/enter/", action(cash_book.enter_by_hand, forms.EntryForm), name="enter-in-cash-book"),
    path("cash-book/let-off/", action(letting_off.let_off, forms.LetOffForm), name="let-off"),
    path("adventures/<uuid:adventure>/invoice/", papers.invoice, name="invoice"),
    path("adventures/<uuid:adventure>/front-page/", papers.front_page, name="front-page"),
]
