from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms

from campaigns.web.forms import CommandForm, RowField, RowsField, number, text, tick
from characters import roster
from characters.models import Effect, Person
from characters.rolling import Choice
from encounters.behaviours import behaviour_of
from encounters.fight import fight_of
from encounters.forms import EntranceForm
from encounters.haunting import using
from encounters.haunting.attempt import Plan
from encounters.models import Encounter
from ghosts.forms.cards import FacesField, card_in
from ghosts.models import Ghost, Grid, Touch
from rules import words
from rules.abilities import Contest, Terms
from rules.dice import HARDEST, LARGEST_POOL

USUAL_DIFFICULTY = 10


class GhostActionForm(CommandForm):
    """What every action of a ghost's asks: whose turn it costs, and whose dice are thrown."""

    tucked: tuple[str, ...] = ("faces", "adjustment", "overrule")

    freely = tick("By ruling, without using its action")
    faces = FacesField(label="The ghost’s real dice", help_text="Type the faces, Ghost Die first: G 4 6.")
    adjustment = number(-99, LARGEST_POOL, "Dice added or removed by ruling", required=False)

    ghost: Ghost

    def prepare(self) -> None:
        self.fight = fight_of(self.table, self.ghost.id)
        self.place = self.fight.place_of(self.ghost.id) if self.fight else None
        self.order_fields([name for name in self.fields if name not in GhostActionForm.base_fields])
        if not self.place:
            self.drop("freely")
        elif self.place.may_act and not self.place.hold:
            self.tucked = ("freely", *self.tucked)
        else:
            why = "It is held in the streams" if self.place.hold else "It is not its turn"
            self.fields["freely"].label = f"{why}: let it act anyway"
            self.order_fields(["freely"])
        if self.seat.campaign.house_rules.real_dice == "off":
            self.drop("faces")

    def within_reach(self) -> list[Person]:
        people = roster.stars(self.table) + roster.extras(self.table)
        return [each for each in people if not self.fight or self.fight.place_of(each.id)]

    def label(self, person: Person) -> str:
        hexes = using.hexes_between(self.table, self.ghost, person)
        return person.name if hexes is None else f"{person.name} ({words.count(hexes, 'hex', 'hexes')})"

    def arguments(self) -> dict[str, Any]:
        rest = dict(self.cleaned_data)
        choice = Choice(faces=rest.pop("faces", ()), adjustment=rest.pop("adjustment", None) or 0)
        return rest | {"choice": choice}


class TouchForm(GhostActionForm):
    submit = "Touch"
    rule = "touch"

    victim = RowField(widget=forms.RadioSelect, error_messages={"required": "Pick one."})
    avoids = tick("They try to avoid it: Power against Moves, and the ghost’s action", initial=True)

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.ghost.name} touches someone"
        self.intro = f"Touch Result: {self.ghost.get_touch_display()}."
        self.among("victim", self.within_reach(), self.label)
        if self.ghost.touch == Touch.STUN and "faces" in self.fields:
            self.fields[
                "faces"
            ].help_text += " For a touch that nobody avoids, type the one die for the stun."


class UseForm(GhostActionForm):
    submit = "Use it"
    rule = "abilities"

    ability = forms.CharField(widget=forms.HiddenInput, strip=False)
    victims = RowsField(required=False)
    what = text(200, required=False)
    difficulty = number(0, HARDEST, required=False)
    reveal = tick("Tell the players which ability it is")
    overrule = tick("Overrule its limits, such as reach and the number of victims")

    def prepare(self) -> None:
        super().prepare()
        ability = using.ability_named(self.ghost, self["ability"].value() or "")
        self.title = f"{self.ghost.name}: {ability.name}"
        self.intro = f"{ability.roll_summary}. {ability.description}"
        self._ask_who(ability)
        self._ask_what(ability)
        if ability.contest == Contest.NONE:
            self.drop("faces", "adjustment")
        if not behaviour_of(ability).takes_action and not (self.place and self.place.hold):
            self.drop("freely")
        if self.table.is_revealed(self.ghost.ability_key(ability.name)):
            self.drop("reveal")

    def _ask_who(self, ability: Terms) -> None:
        if not behaviour_of(ability).takes_victims:
            self.drop("victims")
            return
        self.among("victims", self.within_reach(), self.label)
        self.fields["victims"].label = "Victims" if ability.many else "Victim"

    def _ask_what(self, ability: Terms) -> None:
        self.fields["what"].label = ability.asks or "What happens? The players read this."
        behaviour = behaviour_of(ability)
        if behaviour.takes_victims and not ability.asks:
            self.drop("what")
        if not ability.takes_difficulty:
            self.drop("difficulty")
        last = {name: self.fields.pop(name) for name in ("reveal", "overrule", "faces", "adjustment")}
        self.fields |= dict(behaviour.questions(self, ability)) | last
        if ability.contest == Contest.DIFFICULTY:
            self.initial["difficulty"] = USUAL_DIFFICULTY
        elif ability.takes_difficulty:
            self.fields["difficulty"].help_text = "For an object. A victim rolls instead."

    def which_gear(self, ability: Terms) -> Iterator[tuple[str, forms.Field]]:
        gear = [
            (item.id, f"{owner.name}: {item.name}") for owner in self.within_reach() for item in owner.kit
        ]
        if gear:
            field = forms.TypedChoiceField(
                label="Or a piece of gear",
                choices=[("", "None"), *gear],
                coerce=UUID,
                empty_value=None,
                required=False,
            )
            yield "item", field

    def arguments(self) -> dict[str, Any]:
        rest = super().arguments()
        plan = Plan(**{name: rest.pop(name) for name in Plan.__struct_fields__ if name in rest})
        return rest | {"plan": plan}


class DoubtersForm(CommandForm):
    title = "Who takes a closer look?"
    submit = "Ask for the rolls"

    doubters = RowsField(label="Who", required=False)

    effect: Effect

    def prepare(self) -> None:
        self.intro = self.effect.name
        self.among("doubters", roster.stars(self.table) + roster.extras(self.table))


class FateForm(CommandForm):
    fate = forms.ChoiceField(choices=Ghost.Fate, widget=forms.RadioSelect)


class UnleashForm(EntranceForm):
    submit = "Put it into play"
    field_order = ["encounter"]

    encounter = RowField(label="Where", required=False)

    card: UUID

    def prepare(self) -> None:
        self.chosen = card_in(self.seat, self.card)
        self.title = self.chosen.name
        encounters = self.table.all(Encounter)
        self.among("encounter", encounters, blank="At large, in no encounter")
        self.initial["encounter"] = next((each.id for each in encounters if each.running), "")

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"card": self.chosen}


class GridFailureForm(CommandForm):
    title = "Trouble with the Grid"
    submit = "Let it happen"
    rule = "grid"

    status = forms.ChoiceField(
        label="What happens",
        choices=Grid.Status.choices[1:],
        initial=Grid.Status.POWER_FAILURE,
        widget=forms.RadioSelect,
    )
    freed = RowsField(label="Who gets out", required=False, help_text="If it is destroyed, they all do.")
    encounter_name = text(
        80,
        "Straight into an encounter called",
        required=False,
        help_text="Leave it empty, and they are at large.",
    )
    people = RowsField(label="Who is there to meet them", required=False)

    def prepare(self) -> None:
        inmates = list(Ghost.objects.filter(campaign=self.seat.campaign, fate=Ghost.Fate.CONTAINED))
        stars = roster.stars(self.table)
        self.among("freed", inmates, lambda ghost: f"{ghost.name} (Power {ghost.full_power})")
        self.among("people", stars + roster.extras(self.table))
        self.initial["freed"] = [ghost.id for ghost in inmates]
        self.initial["people"] = [star.id for star in stars if not fight_of(self.table, star.id)]
        if not inmates:
            self.drop("freed", "encounter_name", "people")
