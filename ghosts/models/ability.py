from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.content import shipped_rows
from campaigns.models import Campaign, Content
from ghosts import behaviours
from ghosts.behaviours import Profile
from rules.abilities import Contest, Does, Lasts, Terms
from rules.pools import HIGHEST_SCORE, TRAITS, Trait
from toolkit.fields import OpenChoiceField

LISTS = {1: "List 1, any Power", 2: "List 2, Power 6 and up", 3: "List 3, Power 10 and up"}
ROWS = {row: str(row) for row in range(1, 7)}
GHOST_TRAITS = {trait.value: trait.label for trait in (Trait.POWER, Trait.BRAINS, Trait.COOL)}
VICTIM_TRAITS = {trait.value: trait.label for trait in TRAITS}
CONTESTS = {
    Contest.NONE.value: "No roll",
    Contest.VICTIM.value: "Against the victim’s roll",
    Contest.DIFFICULTY.value: "Against a difficulty",
    Contest.EITHER.value: "Against a victim’s roll, or a difficulty for an object",
    Contest.TOTAL.value: "A roll whose total counts",
}
LENGTHS = {
    Lasts.INSTANT.value: "An instant",
    **{unit.value: f"{unit.title()}s" for unit in (Lasts.ROUND, Lasts.MINUTE, Lasts.HOUR, Lasts.DAY)},
    Lasts.OPEN.value: "Until it is ended",
}


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Ability(Content):
    """A Ghostly Ability. Cards name it; a ghost in play keeps a copy of its terms."""

    SHIPPED = "abilities.toml"
    FIELDS = tuple(field.name for field in fields(Terms))

    name = models.CharField(max_length=80)
    description = models.TextField(
        max_length=2000, blank=True, help_text="Players read this once you reveal the ability."
    )
    table_list = models.PositiveSmallIntegerField("list", choices=LISTS, null=True, blank=True)
    table_row = models.PositiveSmallIntegerField(
        "row", choices=ROWS, null=True, blank=True, help_text="It takes this place in the generator’s table."
    )
    needs_slime = models.BooleanField("needs the Slime Touch Result", default=False)

    contest = models.CharField("roll", max_length=10, choices=CONTESTS, default=Contest.NONE.value)
    rolls = models.CharField("the ghost rolls", max_length=10, choices=GHOST_TRAITS, default="power")
    against = models.CharField("the victim rolls", max_length=10, choices=VICTIM_TRAITS, blank=True)
    many = models.BooleanField("takes several victims at once", default=False)
    reach = models.PositiveSmallIntegerField(
        "reach in spaces", null=True, blank=True, validators=between(1, 999)
    )
    resisting = models.CharField(
        "the victim’s prompt", max_length=80, blank=True, help_text="Reads on from “Roll”: to stay awake."
    )

    does = OpenChoiceField("effect", max_length=40, choices=behaviours.choices, default=Does.PHENOMENON.value)
    asks = models.CharField(
        "question at each use", max_length=80, blank=True, help_text="Your answer fills in {what}."
    )
    sign = models.CharField(
        "what the room notices", max_length=120, blank=True, help_text="It may hold {what} and {total}."
    )
    feels = models.CharField(
        "what the victim feels", max_length=80, blank=True, help_text="This goes on their sheet."
    )
    feels_on_ghost = models.CharField("or, if the Ghost comes up", max_length=80, blank=True)
    disables = models.BooleanField("the victim cannot act", default=False)
    hinders = models.CharField("Trait that suffers", max_length=10, choices=VICTIM_TRAITS, blank=True)
    dice_lost = models.PositiveSmallIntegerField(default=0, validators=between(0, HIGHEST_SCORE))
    controls_mind = models.BooleanField("is mind control, which a demon’s slave is beyond", default=False)

    lasts = models.CharField(max_length=10, choices=LENGTHS, default=Lasts.INSTANT.value)
    duration = models.PositiveSmallIntegerField("how many", default=1, validators=between(1, 300))
    per_power = models.BooleanField("for each point of Power", default=False)
    sustained = models.BooleanField("ends when the ghost is gone", default=False)
    retry_minutes = models.PositiveSmallIntegerField(
        "minutes between the victim’s rolls to end it", null=True, blank=True, validators=between(10, 30_000)
    )

    class Meta(Content.Meta):
        ordering = ["name"]
        verbose_name = "Ghostly Ability"
        verbose_name_plural = "Ghostly Abilities"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def terms_in(cls, campaign: Campaign | None) -> dict[str, Terms]:
        """By name. The campaign's own come last, and replace shared ones of the same name."""
        rows = sorted(cls.offered_in(campaign), key=lambda row: row.campaign_id is not None)
        return {row.name: row.terms() for row in rows}

    @classmethod
    def renamed_in(cls, campaign: Campaign | None) -> dict[str, str]:
        """Shipped adventures and tables name an ability as it was shipped. Each such name gives today's."""
        names, shipped = dict(cls.offered_in(campaign).values_list("id", "name")), _shipped_names()
        taken = set(names.values())
        return {old: names[id_] for id_, old in shipped.items() if id_ in names and old not in taken}

    def terms(self) -> Terms:
        return msgspec.convert({name: getattr(self, name) for name in self.FIELDS}, Terms)

    def clean(self) -> None:
        if problems := dict(self._problems()):
            raise ValidationError(problems)

    def _problems(self) -> Iterator[tuple[str, str]]:
        opposed = self.contest in (Contest.VICTIM, Contest.EITHER)
        profile = behaviours.profiles.value.get(self.does) or Profile(label="")
        if (self.table_list is None) != (self.table_row is None):
            yield "table_row", "Give both a list and a row, or neither."
        if (
            opposed or self.retry_minutes or (profile.can_be_resisted and not profile.takes_victims)
        ) and not self.against:
            yield "against", "Say which Trait the victim rolls."
        if opposed and not profile.takes_victims:
            yield "does", "A roll against a victim needs an effect that lands on people."
        if profile.contest not in (None, self.contest):
            yield "contest", f"This effect needs the roll to be: {CONTESTS[str(profile.contest)]}."
        if profile.needs_feeling and not self.feels:
            yield "feels", "Say what the victim feels."
        if bool(self.hinders) != bool(self.dice_lost):
            yield "dice_lost", "Give both the Trait that suffers and the dice lost, or neither."
        if (
            profile.lingers or self.disables or self.hinders or self.retry_minutes
        ) and self.lasts == Lasts.INSTANT:
            yield "lasts", "Say how long it lasts."


@cache
def _shipped_names() -> dict[UUID, str]:
    return {id_: values["name"] for id_, values in shipped_rows(Ability)}
