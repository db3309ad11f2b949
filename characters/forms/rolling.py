"""The roll form, which every kind of roll extends."""

from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.log.wording import read
from campaigns.web.forms import announcement, number, text, tick
from characters import gear_dice, rolling, roster, talents
from characters.forms.spending import ExplainedForm, sacrifices_open
from characters.models import Ask, Character, Gear, Person, Prompt
from characters.rolling import Choice
from rules import dice
from rules.brownie_points import MOST_POINTS, balance_after
from rules.odds import chance_to_reach, odds
from rules.pools import Pool, Use
from rules.refusal import Refusal

LADDER = (5, 10, 15, 20, 30)


@dataclass(frozen=True)
class Prospect:
    """What the form shows of a roll before it is made."""

    dice: int = 0
    breakdown: str = ""
    difficulty: int | None = None
    outcomes: tuple[tuple[str, str, float], ...] = ()
    ladder: tuple[tuple[int, float], ...] = ()
    problem: str = ""
    short: bool = False


class RollForm(ExplainedForm):
    submit = "Roll"
    layout = "characters/roll_form.html"
    preview = "characters/odds.html"
    rule = "dice"
    tucked: tuple[str, ...] = ("reason", "faces", "adjustment")
    own_fields: tuple[str, ...] = ("pool", "weapon", "points", "explanation", "aloud")

    pool = forms.ChoiceField(label="Roll", widget=forms.RadioSelect, required=False)
    weapon = forms.ChoiceField(required=False)
    gear = forms.ChoiceField(label="With", required=False, widget=forms.RadioSelect)
    points = number(0, MOST_POINTS, "Brownie Points for extra dice", initial=0, required=False)
    faces = text(2000, "Real dice", required=False, help_text="Type the faces, Ghost Die first: G 4 6.")
    adjustment = number(-99, dice.LARGEST_POOL, "Dice added or removed by ruling", required=False)

    character: Character

    def ask(self) -> Ask:
        """The terms as they stand with what has been entered so far."""
        raise NotImplementedError

    def prepare(self) -> None:
        ask = self.ask()
        pools = self.offer_pools(ask)
        self.initial.setdefault("pool", pools[0].name)
        self.offer_gear(ask, pools)
        if ask.armed and (weapons := roster.gear_in_hand(self.table, self.character, Gear.Kind.MELEE)):
            self.choose_from(
                "weapon", [("", "Bare hands"), *((item.id, f"{item.name} +{item.dice}") for item in weapons)]
            )
        else:
            self.drop("weapon")
        if not self.character.is_star:
            self.drop("points", "explanation", "aloud")
        if not self.seat.is_ghostmaster:
            self.drop("adjustment")
        if self.seat.campaign.house_rules.real_dice == "off":
            self.fields["faces"].widget = forms.HiddenInput()

    def offer_pools(self, ask: Ask) -> list[Pool]:
        pools = rolling.open_pools(self.table, self.character, ask, any_pool=self.seat.is_ghostmaster)
        self.choose_from("pool", [(pool.name, f"{pool.name} {pool.dice}") for pool in pools])
        return pools

    def offer_gear(self, ask: Ask, pools: list[Pool]) -> None:
        """Where the pools take different cards, as to dodge or deflect, the best follows the pool."""
        by_pool = [gear_dice.fitting(self.table, self.character, ask, pool) for pool in pools]
        cards = list(dict.fromkeys(card for fitting in by_pool for card in fitting))
        if not cards:
            self.drop("gear")
            return
        choices = [(str(card.id), f"{card.name} +{card.dice}") for card in cards]
        alike = all(fitting == cards for fitting in by_pool)
        self.choose_from(
            "gear", [*([] if alike else [("", "Whatever fits")]), *choices, (gear_dice.NONE, "Nothing")]
        )
        self.initial.setdefault("gear", choices[0][0] if alike else "")
        if any(card.is_gadget for card in cards):
            self.fields["gear"].help_text = "If the Ghost comes up, the gadget is toasted."

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self.shown_fields() if field.name not in self.own_fields]

    @property
    def balance(self) -> int | None:
        return (
            self.character.points if isinstance(self.character, Person) and self.character.is_star else None
        )

    def sacrifices(self) -> list[tuple[str, str]]:
        return sacrifices_open(self.table, self.character)

    def spends(self) -> bool:
        return bool(self.cleaned_data.get("points"))

    def clean_faces(self) -> tuple[int, ...]:
        try:
            return dice.read_faces(self.cleaned_data["faces"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def arguments(self) -> dict[str, Any]:
        rest = dict(self.cleaned_data)
        chosen = {name: value for name in vars(Choice()) if (value := rest.pop(name, None))}
        return rest | {"choice": Choice(**chosen)}

    def prospect(self) -> Prospect:
        ask = self.ask()
        chosen = {
            name: value
            for name in ("pool", "weapon", "gear", "points", "adjustment")
            if (value := self.entered(name))
        }
        choice = Choice(**chosen)
        short = self.balance is not None and choice.points > self.balance
        try:
            balance_after(self.character.name, self.balance or 0, -choice.points)
            pool = rolling.chosen_pool(
                self.table, self.character, ask, choice, any_pool=self.seat.is_ghostmaster
            )
        except Refusal as refusal:
            return Prospect(problem=str(refusal), short=short)
        size = dice.pool_size(pool.dice)
        if ask.all_plain:
            return Prospect(size, pool.breakdown)
        if ask.difficulty is None or not self.seat.knows(ask.difficulty_needs):
            return Prospect(size, pool.breakdown, ladder=tuple((n, chance_to_reach(size, n)) for n in LADDER))
        outcomes = tuple(
            (outcome.value, outcome.label(for_ghost=self.character.is_ghost), chance)
            for outcome, chance in odds(size, ask.difficulty).items()
        )
        return Prospect(size, pool.breakdown, ask.difficulty, outcomes)


class FreeRollForm(RollForm):
    difficulty = number(
        0, dice.HARDEST, required=False, help_text="Leave it empty and the Ghostmaster judges."
    )
    is_secret = tick("Secret, until you reveal it")
    reason = announcement(120, "What is it for?", required=False)

    def ask(self) -> Ask:
        return Ask(difficulty=self.entered("difficulty"))

    def prepare(self) -> None:
        pools = roster.pools_of(self.table, self.character)
        self.tapped = next((pool for pool in pools if pool.name == self.initial.get("pool")), None)
        super().prepare()
        self.title = f"{self.character.name} rolls"
        if self.tapped:
            self.title += f" {self.tapped.name}"
            self.fields["pool"].widget = forms.HiddenInput()
        self.initial["is_secret"] = self.character.is_ghost
        if self.seat.is_ghostmaster:
            self.fields["difficulty"].help_text = ""
        else:
            self.drop("is_secret")

    def in_a_line(self) -> str:
        if self.tapped is None:
            return ""
        if self.tapped.is_talent:
            return talents.in_a_line(self.seat.campaign, [self.tapped])[self.tapped.name]
        return talents.GOOD_FOR.get(self.tapped.trait, "")


class AnswerForm(RollForm):
    prompt: Prompt

    def ask(self) -> Ask:
        return self.prompt.ask

    def prepare(self) -> None:
        self.character = self.table.get(Character, self.prompt.character_id)
        super().prepare()
        if self.prompt.ask.use is Use.DODGING:
            self.rule = "dodging"
        self.title = f"{self.character.name} rolls {read(self.prompt.ask.purpose, self.seat.knows)}"
