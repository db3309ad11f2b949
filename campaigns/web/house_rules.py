"""The page of switches and base figures."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from django import forms

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.web.forms import EditForm, Edits, check_edits, number
from rules.brownie_points import MOST_POINTS
from rules.house import HouseRules
from rules.refusal import Refusal
from rules.tracks import LONGEST


def switch(label: str, does: str, **choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, help_text=does, choices=choices, widget=forms.RadioSelect)


class SixField(forms.CharField):
    """Six values with commas between them."""

    def __init__(self, convert: Callable[[list[str]], tuple[Any, ...]], **options: Any) -> None:
        self.convert = convert
        super().__init__(max_length=300, **options)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> Any:
        parts = [part.strip() for part in super().clean(value).split(",") if part.strip()]
        if len(parts) != 6:
            raise forms.ValidationError(f"Give six, with commas between them. You gave {len(parts)}.")
        return self.convert(parts)


def rising(parts: list[str]) -> tuple[int, ...]:
    numbers = [int(part) for part in parts if part.isdecimal() and len(part) < 4]
    if len(numbers) < len(parts) or any(low >= high for low, high in pairwise(numbers)):
        raise forms.ValidationError("Give whole numbers under 1000, each higher than the one before.")
    return tuple(numbers)


def short_names(parts: list[str]) -> tuple[str, ...]:
    if any(len(part) > 40 for part in parts):
        raise forms.ValidationError("Keep each name to 40 characters.")
    return tuple(parts)


class HouseRulesForm(EditForm):
    title = "House rules"
    intro = "Changes apply from the next roll, go in the log, and can be undone."

    capture_tie = switch(
        "A tied capture roll",
        "When a ghost rolls exactly the sum of a volley’s margins.",
        free="It stays free",
        caught="It is caught",
    )
    trap_count = switch(
        "The count to the trap",
        "Two turns, plus one for each point of which Power.",
        current="Its Power right now",
        when_caught="Its Power when caught",
    )
    ghost_dodging = switch(
        "Ghosts that may dodge",
        "A ghost without a Moves share dodges with Power.",
        materialized="Materialized ones",
        all="All of them",
    )
    ability_list = switch(
        "An ability list above a ghost’s Power",
        "What the generator does when it rolls one.",
        roll_again="Roll again",
        highest="Use the highest list it can",
    )
    paralyze_escape = switch(
        "Breaking out of Paralyze",
        "What the victim’s Muscles must beat.",
        score="The ghost’s Power score",
        roll="The ghost’s Power roll",
    )
    soul_defence = switch(
        "Resisting Soul-Sucking",
        "How the higher of the victim’s Brains and Cool is used.",
        rolled="It is rolled",
        score="It is the difficulty",
    )
    real_dice = switch(
        "Real dice",
        "Whether faces may be typed in. With the last, healing and capture rolls wait for you too.",
        allowed="Allowed",
        off="Server dice only",
        always="Allowed, and ask me for every ghost roll",
    )
    teamwork = switch(
        "Teamwork",
        "Firehouse’s own addition: Stars who are not holding may Help, Distract or Throw the trap.",
        offer="Off, until it is offered in a hold",
        off="Off",
        on="On",
    )
    tracks = switch(
        "Tracks",
        "Firehouse’s own addition: chases and deadlines, clues played for dice, and laying a ghost to rest.",
        offer="Only when you or an adventure offer one",
        off="Off",
        on="On",
    )
    business = switch(
        "Running the business",
        "Firehouse’s own addition: prices, bills, upgrades, reputation and a week between jobs.",
        off="Off",
        on="On",
    )
    gadgets = switch(
        "Gadgets",
        "Firehouse’s own addition: between encounters, a Star may build a device that adds dice.",
        off="Off",
        on="On",
    )
    suggestions = switch(
        "Suggested complications",
        "Firehouse’s own addition: when a Star rolls the Ghost, the other players may say what it brings.",
        off="Off",
        on="On",
    )
    by_post = switch(
        "Playing by post",
        "Players may leave standing orders, so that nobody need be online at the same time.",
        once_used="Off, unless orders have been given",
        off="Off",
        on="On",
    )
    trait_points = number(
        4, 99, "Points for Traits", help_text="What a new Star shares among the four Traits."
    )
    trait_maximum = number(1, 99, "Highest starting Trait", help_text="The most a new Star may put in one.")
    talent_bonus = number(
        1, 20, "Talent bonus", help_text="Dice that a newly gained Talent adds to its Trait."
    )
    starting_points = number(0, MOST_POINTS, "Starting Brownie Points", help_text="A new Star’s balance.")
    goal_points = number(
        1, MOST_POINTS, "Brownie Points for a Goal", help_text="What rewarding a Star’s Goal gives them."
    )
    track_marks = number(1, LONGEST, "Marks to win a track", help_text="Unless the track says otherwise.")
    track_trouble = number(1, LONGEST, "Trouble to lose a track", help_text="The same, and for a deadline.")
    track_difficulty = number(0, 99, "A track’s difficulty", help_text="What each go must reach.")
    track_margin = number(1, 99, "Margin for two marks", help_text="On a success with no Ghost.")
    clue_dice = number(1, 20, "Dice for a clue", help_text="What playing one adds to a roll.")
    rest_difficulty = number(
        0, 99, "Laying a ghost to rest", help_text="Its Power and its Cool are added to this difficulty."
    )
    bands = SixField(
        rising,
        label="Difficulty bands",
        help_text="Where each band starts. They name difficulties, and turn a margin into an injury level.",
    )
    injury_names = SixField(short_names, label="Injury levels", help_text="What levels 1 to 6 are called.")
    recovery_days = number(
        1, 365, "Days to recover a die", help_text="For an injured Star who is up and about."
    )
    hospital_recovery_days = number(1, 365, "Days a die in hospital", help_text="The same, once admitted.")
    toughness = SixField(
        rising,
        label="Toughness",
        help_text="The Power at which each grade starts, from pushover to superghost.",
    )
    gadget_dice = number(1, 20, "Most dice for a gadget", help_text="The most that a Star may aim for.")
    gadgets_a_job = number(1, 20, "Gadgets a job", help_text="How many each Star may try to build.")
    gadget_hours = number(0, 168, "Hours a gadget die", help_text="What building takes, for each die.")
    gadget_difficulty = number(0, 99, "Difficulty of a gadget", help_text="Before its dice are counted.")
    gadget_difficulty_a_die = number(
        0, 99, "Difficulty a gadget die", help_text="What each die adds to that."
    )
    tip_points = number(
        1, MOST_POINTS, "Brownie Points for a suggestion", help_text="What tipping its author gives them."
    )

    def prepare(self) -> None:
        self.start_from(self.seat.campaign.house_rules, vars(HouseRules()))

    def clean_original(self) -> dict[str, Any]:
        original = super().clean_original()
        return {name: tuple(value) if isinstance(value, list) else value for name, value in original.items()}


def describe(name: str, value: object) -> tuple[str, str]:
    """A setting's label and its value, in the words of the settings page."""
    field = HouseRulesForm.base_fields[name]
    return str(field.label), str(dict(getattr(field, "choices", ())).get(value) or field.prepare_value(value))


@command("change_house_rules")
def change_house_rules(game: Game, edits: Edits) -> None:
    check_edits(game.rules, edits)
    rules = replace(game.rules, **{name: new for name, (_, new) in edits.items()})
    if rules.trait_points > 4 * rules.trait_maximum:
        raise Refusal(f"Four Traits of at most {rules.trait_maximum} cannot add up to {rules.trait_points}.")
    game.campaign.house_rules = rules
    for name, (_, new) in edits.items():
        game.say(Kind.RULING, "House rule. {}: {}.".format(*describe(name, new)))
