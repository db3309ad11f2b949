from typing import Any
from uuid import UUID

from django import forms

from campaigns.web.forms import CommandForm, EditForm, RowField, number, text, tick
from campaigns.web.pictures import PictureField
from characters.models import CatalogueTalent, Gear, Goal, Item, Person
from rules.pools import HIGHEST_SCORE, TRAITS, Talent, Trait, Use

PORTRAIT_PIXELS = 480


class TalentPicker:
    """The three fields that pick a Talent from the catalogue or invent one."""

    def __init__(self, form: CommandForm, prefix: str, catalogue: list[CatalogueTalent], label: str) -> None:
        self.form = form
        self.names = pick, invented, uses = f"{prefix}talent", f"{prefix}invented", f"{prefix}uses"
        self.catalogue = catalogue
        form.fields[pick] = field = RowField(label=label, required=False)
        field.among(
            catalogue, lambda row: f"{row.name} ({', '.join(row.uses)})" if row.uses else row.name, "Choose"
        )
        form.fields[invented] = text(80, "Its name", required=False)
        form.fields[uses] = forms.TypedMultipleChoiceField(
            label="Good for",
            choices=[(use.value, use.value) for use in Use],
            coerce=Use,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def fields(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.names]

    def take(self, data: dict[str, Any], trait: Trait) -> Talent | None:
        picked, invented, uses = (data.pop(name, None) for name in self.names)
        bonus = self.form.seat.campaign.house_rules.talent_bonus
        if invented:
            same = (
                row
                for row in self.catalogue
                if (row.name.casefold(), row.trait) == (invented.casefold(), trait)
            )
            return Talent(invented, trait, bonus, tuple(uses or next((row.uses for row in same), ())))
        return picked.learned(bonus) if picked else None


def players(form: CommandForm) -> list[tuple[str, str]]:
    seated = sorted(form.table.members.values(), key=lambda member: member.created)
    return [
        ("", "Nobody: the Ghostmaster runs them"),
        *((str(m.id), m.name) for m in seated if not m.is_ghostmaster),
    ]


def player_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label="Played by", coerce=UUID, empty_value=None, required=False)


class PersonForm(CommandForm):
    """Traits and a Talent for each, on one page."""

    layout = "characters/builder.html"
    starting_score = 2

    name = text(80)
    goal = text(200, required=False, help_text="What they want out of all this.")

    def prepare(self) -> None:
        catalogue = list(CatalogueTalent.offered_in(self.seat.campaign))
        self.pickers = {}
        for trait in TRAITS:
            self.fields[trait] = number(1, HIGHEST_SCORE, trait.label, initial=self.starting_score)
            fitting = [row for row in catalogue if row.trait == trait]
            self.pickers[trait] = TalentPicker(self, f"{trait}_", fitting, f"{trait.label} Talent")
        self.fields["goal"].widget.attrs["list"] = "goals"

    def goals(self) -> list[Goal]:
        return list(Goal.offered_in(self.seat.campaign))

    def closing_fields(self) -> list[forms.BoundField]:
        return [
            self[name] for name in self.base_fields if name in self.fields and name not in ("name", "goal")
        ]

    def traits(self) -> list[tuple[Any, ...]]:
        return [(self[trait], *picker.fields()) for trait, picker in self.pickers.items()]

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        talents = [talent for trait, picker in self.pickers.items() if (talent := picker.take(data, trait))]
        scores = {trait: data.pop(trait) for trait in TRAITS}
        return data | {"scores": scores, "talents": talents}


class ExtraForm(PersonForm):
    title = "New Extra"
    intro = "Only a name is needed. Players learn of an Extra when they first meet."
    submit = "Add to the cast"

    manner = text(200, required=False, help_text="How to play them: a voice, a habit, a pet phrase.")
    notes = text(10_000, rows=2, required=False)


class StarForm(PersonForm):
    title = "Make a Star"
    submit = "Sign on"
    rule = "stars"
    starting_score = 3

    player = player_field()
    out_of_bounds = tick("Accept this Star outside the usual bounds")

    def prepare(self) -> None:
        super().prepare()
        self.budget = self.seat.campaign.house_rules
        self.choose_from("player", players(self))
        if not self.seat.is_ghostmaster:
            self.drop("player", "out_of_bounds")


class SheetForm(EditForm):
    name = text(80)
    goal = text(200, required=False)
    manner = text(200, required=False, help_text="How to play them: a voice, a habit, a pet phrase.")
    notes = text(
        10_000, rows=5, required=False, help_text="Only this sheet’s player and the Ghostmaster see these."
    )
    portrait = PictureField(longest_side=PORTRAIT_PIXELS, required=False)

    person: Person

    def prepare(self) -> None:
        self.title = f"Edit {self.person.name}"
        if self.seat.is_ghostmaster:
            self.fields |= {trait.value: number(1, HIGHEST_SCORE, trait.label) for trait in TRAITS}
        if self.person.is_star:
            self.drop("manner")
        self.start_from(self.person, ["name", "goal", "manner", "notes", *(trait.value for trait in TRAITS)])


class HandOverForm(CommandForm):
    submit = "Hand over"

    player = player_field()

    star: Person

    def prepare(self) -> None:
        self.title = f"Hand over {self.star.name}"
        self.choose_from("player", players(self))
        self.initial["player"] = self.star.player_id


class ItemForm(CommandForm):
    title = "Add to the kit"
    submit = "Add"

    gear = RowField(label="From the catalogue", required=False)
    name = text(80, "Or anything else", required=False)

    def prepare(self) -> None:
        catalogue = Gear.offered_in(self.seat.campaign)
        self.among(
            "gear",
            catalogue,
            lambda gear: f"{gear.name} (+{gear.dice})" if gear.dice else gear.name,
            "Choose",
        )

    def clean(self) -> dict[str, Any]:
        gear, name = self.cleaned_data.get("gear"), self.cleaned_data.get("name")
        if not self.errors and bool(gear) == bool(name):
            raise forms.ValidationError("Choose from the catalogue or type a name, but not both.")
        return {"item": Item.of(gear or Gear(name=name or ""))}
