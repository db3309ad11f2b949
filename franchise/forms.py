from typing import Any

from django import forms

from campaigns.web.forms import CommandForm, RowField, announcement, number, text, tick
from characters import rolling, roster
from characters.clock import FromThisMomentForm
from characters.models import Person
from franchise import cash_book, downtime, letting_off, shopping
from franchise.models import Activity, Ware
from rules.franchise import HIGHEST_REPUTATION, LARGEST_SUM, LOWEST_REPUTATION
from rules.money import dollars
from rules.refusal import Refusal
from toolkit.money import MoneyField

AISLES = {"repair": "Repairs", "upgrade": "Upgrades", "gear": "Gear"}
_WHOLE_RANGE = HIGHEST_REPUTATION - LOWEST_REPUTATION


class EntryForm(CommandForm):
    title = "Write in the cash book"
    intro = "The whole table reads it."
    submit = "Write it in"
    rule = "business"

    way = forms.ChoiceField(
        label="Money", choices={"in": "In", "out": "Out"}, initial="in", widget=forms.RadioSelect
    )
    amount = MoneyField(min_value=1, max_value=LARGEST_SUM)
    reason = announcement(200, "What for")

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {"amount": given["amount"] * (1 if given["way"] == "in" else -1), "reason": given["reason"]}


class LetOffForm(CommandForm):
    title = "Let the firm off"
    submit = "Give it back"

    bill = forms.UUIDField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        if (asked := self.entered("bill")) is None:
            raise Refusal("Pick a bill in the cash book.")
        bill = letting_off.open_bill(self.seat.campaign, asked)
        self.intro = f"{bill.explanation} came to {dollars(-bill.amount)}. A bill is let off once."
        self.fields["amount"] = MoneyField(label="How much of it", min_value=1, max_value=-bill.amount)
        self.initial["amount"] = -bill.amount


class WeekForm(FromThisMomentForm):
    title = submit = "Pass the week"


class ReputationForm(CommandForm):
    title = "Word gets around"
    submit = "Change the reputation"

    by = number(-_WHOLE_RANGE, _WHOLE_RANGE, "Up or down by", initial=1)
    reason = announcement(200, "Why")


class _WareForm(CommandForm):
    rule = "business"

    ware = forms.ChoiceField(label="What", error_messages={"invalid_choice": "That is no longer on offer."})

    def prepare(self) -> None:
        self.intro = f"The firm has {dollars(cash_book.cash(self.table))}."
        self.wares = {ware.key: ware for ware in shopping.wares(self.table)}
        aisles = [
            (title, [(key, _label(ware)) for key, ware in self.wares.items() if ware.kind == kind])
            for kind, title in AISLES.items()
        ]
        self.choose_from("ware", [("", "Choose"), *(aisle for aisle in aisles if aisle[1])])

    def clean_ware(self) -> Ware:
        return self.wares[self.cleaned_data["ware"]]


def _label(ware: Ware) -> str:
    return f"{ware.name}, {dollars(ware.dollars)}" + (f" ({ware.perk.effect})" if ware.perk else "")


class ProposalForm(_WareForm):
    title = "Propose a purchase"
    submit = "Put it to the Ghostmaster"

    pitch = text(200, "Your pitch", required=False)


class PurchaseForm(_WareForm):
    title = "Buy something"
    submit = "Buy it"

    star = RowField(label="Who carries it, if it is gear", required=False)
    free = tick("On the house")

    def prepare(self) -> None:
        super().prepare()
        self.among("star", roster.stars(self.table))


class PastimeForm(CommandForm):
    intro = "Change your mind as often as you like. It is rolled when the Ghostmaster passes the week."
    submit = "That is the plan"
    rule = "business"
    star: Person

    activity = RowField(label="This week", widget=forms.RadioSelect)

    def prepare(self) -> None:
        self.title = f"{self.star.name}’s week"
        activities = downtime.open_to(self.table, self.star)
        if not activities:
            raise Refusal(f"There is nothing that {self.star.name} can do with the week just now.")
        self.among("activity", activities, self._label)
        picked = str(downtime.pastime_of(self.table, self.star))
        self.initial["activity"] = next((each.id for each in activities if each.name == picked), None)

    def _label(self, activity: Activity) -> str:
        pool = rolling.open_pools(self.table, self.star, downtime.ask_for(self.table, activity.undertaking))[
            0
        ]
        return f"{activity.name}: {activity.reward}. {pool.name} {pool.dice} against {activity.difficulty}."

    def arguments(self) -> dict[str, Any]:
        return {"undertaking": self.cleaned_data["activity"].undertaking}
