from typing import Any

from django import forms

from campaigns.forms import CommandForm, EditForm, number, text, tick
from campaigns.models import Adventure
from characters import ledger
from characters.models import Character, Offer, Person
from play.adventures.commands import Share, payout
from rules.brownie_points import MOST_POINTS, Grade

GRADES = [(grade.value, grade.title()) for grade in Grade]


class AdventureForm(CommandForm):
    title = "New adventure"
    intro = "Points spent while it is under way come back in its award."
    rule = "awards"

    name = text(80, "Title")
    notes = text(20_000, "Your notes", rows=5, required=False)
    begin = tick("Open it now")

    def prepare(self) -> None:
        self.initial["begin"] = self.seat.campaign.adventure_id is None

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        return {"title": data.pop("name"), **data}


class AdventureNotesForm(EditForm):
    title = "The adventure’s notes"

    notes = text(20_000, "Your notes", rows=12, required=False)

    adventure: Adventure

    def prepare(self) -> None:
        self.start_from(self.adventure, ["notes"])


class CloseAdventureForm(CommandForm):
    submit = "Close and pay"
    layout = "play/close_adventure.html"
    preview = "play/payouts.html"
    rule = "awards"

    grade = forms.TypedChoiceField(
        choices=GRADES, coerce=Grade, initial=Grade.COMPLETED, widget=forms.RadioSelect
    )
    count_between = tick("Count in what was spent while no adventure was open")
    decline_offers = tick("Decline the offers that are still open")

    adventure: Adventure

    def prepare(self) -> None:
        self.title = f"Close {self.adventure.title}"
        everyone = Person.objects.filter(campaign=self.seat.campaign, kind=Character.Kind.STAR)
        self.stars = [star for star in everyone if not star.retired or ledger.spent_in(star, self.adventure)]
        self.open_offers = [
            f"{self.table.get(Person, offer.star_id).name} offers {offer}" for offer in self.table.all(Offer)
        ]
        for star in self.stars:
            self.fields[f"in_{star.id.hex}"] = tick(star.name, initial=True)
            self.fields[f"grade_{star.id.hex}"] = forms.TypedChoiceField(
                label=f"{star.name}’s grade",
                choices=[("", "As the team"), *GRADES],
                coerce=Grade,
                empty_value=None,
                required=False,
            )
            self.fields[f"adjust_{star.id.hex}"] = number(
                -MOST_POINTS, MOST_POINTS, f"Adjust {star.name}’s award", required=False
            )

    def star_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}_{star.id.hex}"] for part in ("in", "grade", "adjust")] for star in self.stars]

    def shares(self) -> dict[Person, Share]:
        return {
            star: Share(self.entered(f"grade_{star.id.hex}"), self.entered(f"adjust_{star.id.hex}") or 0)
            for star in self.stars
            if self.entered(f"in_{star.id.hex}")
        }

    def payouts(self) -> list[dict[str, Any]]:
        grade, between = self.entered("grade") or Grade.COMPLETED, self.entered("count_between")
        return [
            {
                "name": star.name,
                "has": star.points,
                "paid": payout(star, self.adventure, grade, share, between),
            }
            for star, share in self.shares().items()
        ]

    def arguments(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields} | {"shares": self.shares()}
