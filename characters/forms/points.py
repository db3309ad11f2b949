from typing import Any
from uuid import UUID

from django import forms

from campaigns.web.forms import CommandForm, announcement, number
from characters.commands import injuries, offers
from characters.forms.people import TalentPicker
from characters.forms.spending import ExplainedForm, sacrifices_open, steps
from characters.models import CatalogueTalent, Effect, Offer, Person
from characters.models.catalogue import TRAIT_CHOICES
from rules import brownie_points
from rules.brownie_points import MOST_POINTS
from rules.pools import TRAITS, Trait
from rules.refusal import Refusal


def trait_field(label: str = "Trait") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=TRAIT_CHOICES, coerce=Trait, widget=forms.RadioSelect)


class PriceForm(ExplainedForm):
    """A spend that shows the balance, and offers a sacrifice to a Star who is short."""

    layout = "characters/price_form.html"
    rule = "brownie-points"
    # Below this balance the form suggests a sacrifice. An offer may be of any size, so it names a usual one.
    price = 5
    star: Person

    def is_short(self) -> bool:
        return self.star.points < self.price

    def sacrifices(self) -> list[tuple[str, str]]:
        return sacrifices_open(self.table, self.star)

    def priced_fields(self) -> list[forms.BoundField]:
        return sorted(self.shown_fields(), key=lambda field: field.name in ExplainedForm.base_fields)


class RaiseTraitForm(PriceForm):
    title = "Raise a Trait"
    price = brownie_points.RAISE_TRAIT
    submit = f"Spend {price} points"

    trait = trait_field()

    def prepare(self) -> None:
        self.choose_from("trait", steps(self.star, +1))


class SacrificeForm(CommandForm):
    title = "Sacrifice a die"
    intro = (
        f"One Trait die, gone for good, buys {brownie_points.SACRIFICE} Brownie Points. Its Talents drop too."
    )
    submit = "Sacrifice it"
    rule = "brownie-points"

    trait = trait_field()

    star: Person

    def prepare(self) -> None:
        self.choose_from("trait", sacrifices_open(self.table, self.star))


class TalentForm(CommandForm):
    title = "Give a Talent"
    submit = "Give it"
    tucked = ("invented", "trait", "uses")
    tucked_label = "Or invent one"

    def prepare(self) -> None:
        catalogue = list(CatalogueTalent.offered_in(self.seat.campaign))
        self.picker = TalentPicker(self, "", catalogue, "Talent")
        groups = [(t.label, [(str(row.id), row.name) for row in catalogue if row.trait == t]) for t in TRAITS]
        self.choose_from("talent", [("", "Choose"), *groups])
        self.fields["trait"] = trait_field("Its Trait")
        self.fields["trait"].required = False

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        trait = data.pop("trait")
        if data["invented"] and not trait:
            raise Refusal("Say which Trait the new Talent belongs to.")
        if not (talent := self.picker.take(data, trait)):
            raise Refusal("Choose a Talent, or invent one.")
        return data | {"talent": talent}


class BuyTalentForm(PriceForm, TalentForm):
    title = "Buy a Talent"
    price = brownie_points.BUY_TALENT
    submit = f"Spend {price} points"


class RemoveTalentForm(CommandForm):
    title = submit = "Strike a Talent"

    name = forms.ChoiceField(label="Talent", widget=forms.RadioSelect)

    person: Person

    def prepare(self) -> None:
        self.choose_from("name", [(talent.name, talent.name) for talent in self.person.talents])


class AwardForm(CommandForm):
    submit = "Record it"
    rule = "awards"

    points = number(
        -MOST_POINTS, MOST_POINTS, "Brownie Points", initial=1, help_text="Below 0 for a penalty."
    )
    reason = announcement(300)

    star: Person

    def prepare(self) -> None:
        self.title = f"Award {self.star.name}"


class FailureOfferForm(PriceForm):
    title = "Lessen a failure"
    intro = "It stays a failure, but no catastrophe. Points move only if the Ghostmaster agrees."
    submit = "Make the offer"

    failure = forms.TypedChoiceField(
        label="Which",
        coerce=UUID,
        widget=forms.RadioSelect,
        help_text=f"The latest {offers.FAILURES_OFFERED} can be lessened.",
    )
    points = number(1, MOST_POINTS, "Points offered", initial=1)

    def prepare(self) -> None:
        failures = offers.recent_failures(self.seat, self.star)
        if not failures:
            raise Refusal(f"{self.star.name} has not failed a roll lately.")
        self.choose_from("failure", failures.items())
        self.initial["failure"] = next(iter(failures))


class InjuryOfferForm(PriceForm):
    title = "Lessen an injury"
    submit = "Make the offer"
    rule = "injuries"

    less = number(1, 999, initial=1)
    points = number(1, MOST_POINTS, "Points offered", required=False)

    injury: Effect

    def prepare(self) -> None:
        unit = "level" if self.injury.kind == injuries.WOUND else "day"
        self.star = self.table.get(Person, self.injury.character_id)
        self.intro = f"{self.injury.name}. Some of it always remains."
        self.fields["less"].label = f"{unit.title()}s to take off"
        self.fields["points"].help_text = f"Leave it empty for the usual price, 1 a {unit}."

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"points": self.cleaned_data["points"] or self.cleaned_data["less"]}


class CounterOfferForm(CommandForm):
    title = "Name your price"
    submit = "Ask for it"

    points = number(1, MOST_POINTS, "Brownie Points")

    offer: Offer

    def prepare(self) -> None:
        self.intro = f"They offer {self.offer}."
        self.initial["points"] = self.offer.points + 1
