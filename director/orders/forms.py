from typing import Any

from django import forms
from msgspec.structs import asdict

from campaigns.web.forms import number, tick
from characters.forms.spending import ExplainedForm
from characters.models import Person
from characters.panels import name_of
from director.models import Intentions
from director.orders import commands
from encounters.fight import Fight
from encounters.models import Participant
from rules.brownie_points import MOST_POINTS
from rules.refusal import Refusal

PASS, ASK = "pass", "ask"


class OrdersForm(ExplainedForm):
    intro = "They are played for you, with the server’s dice, until the situation changes."
    submit = "Leave these orders"
    layout = "director/orders/form.html"

    step = forms.ChoiceField(
        label="On your turn",
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "That is no longer one of the choices."},
    )
    waits_for_volley = tick("Hold fire for slower teammates")
    fires_once_caught = tick("Keep firing once it is caught")
    holds = tick("Keep holding", initial=True)
    points = number(
        0,
        MOST_POINTS,
        "Brownie Points to spend on holding, in all",
        initial=0,
        required=False,
        help_text="Each roll takes only what brings its chance up to four in five.",
    )
    dodges = tick("Always dodge", initial=True)
    resists = tick("Always resist a ghost’s abilities", initial=True)

    participant: Participant

    def prepare(self) -> None:
        fight = Fight.around(self.table, self.participant)
        if not commands.may_have_orders(fight, self.participant):
            raise Refusal(commands.NOT_FOR_THEM)
        star = self.table.get(Person, self.participant.character_id)
        self.title = f"Standing orders for {star.name}"
        self.targets = {str(each.id): each for each in commands.targets(fight, star)}
        shots = [
            (key, f"Fire at {name_of(self.seat, fight.character(each))}")
            for key, each in self.targets.items()
        ]
        self.choose_from("step", [*shots, (PASS, "Pass"), (ASK, "Wait for me")])
        if not shots:
            self.drop("waits_for_volley", "fires_once_caught")
        self.initial["step"] = next(iter(self.targets), PASS)
        if earlier := commands.orders_of(self.table, self.participant):
            self._start_from(earlier.plan)

    def _start_from(self, plan: Intentions) -> None:
        self.initial.update(asdict(plan))
        if plan.target is None:
            self.initial["step"] = PASS if plan.passes else ASK
        elif str(plan.target) in self.targets:
            self.initial["step"] = str(plan.target)

    def spends(self) -> bool:
        return bool(self.cleaned_data.get("points"))

    def arguments(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        step, points = chosen.pop("step"), chosen.pop("points") or 0
        target = self.targets[step].id if step in self.targets else None
        return {"plan": Intentions(**chosen, target=target, passes=step == PASS, points=points)}
