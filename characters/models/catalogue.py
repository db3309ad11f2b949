from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import Content
from rules.pools import TRAITS, Talent, Trait, Use
from toolkit.fields import value_field

TRAIT_CHOICES = [(trait.value, trait.label) for trait in TRAITS]
MOST_WEAPON_DICE = 20


class CatalogueTalent(Content):
    SHIPPED = "talents.toml"

    name = models.CharField(max_length=80)
    trait = models.CharField(max_length=10, choices=TRAIT_CHOICES)
    uses: tuple[Use, ...] = value_field(tuple[Use, ...], default=tuple)
    description = models.CharField(max_length=300, blank=True)

    class Meta(Content.Meta):
        ordering = ["name"]
        verbose_name = "Talent"

    def __str__(self) -> str:
        return self.name

    def learned(self, bonus: int) -> Talent:
        return Talent(self.name, Trait(self.trait), bonus, self.uses)

    def clean(self) -> None:
        if self.name.casefold() in list(Trait):
            raise ValidationError({"name": "A Talent cannot share its name with a Trait."})


class Gear(Content):
    class Kind(models.TextChoices):
        STREAM = "stream", "Fires a stream"
        TRAP = "trap", "Traps a ghost"
        METER = "meter", "Takes PKE readings"
        MELEE = "melee", "Hand-to-hand weapon"
        RANGED = "ranged", "Ranged weapon"
        TOOL = "tool"
        VEHICLE = "vehicle"

    SHIPPED = "gear.toml"

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TOOL)
    dice = models.PositiveSmallIntegerField("hand-to-hand dice", default=0)
    reach = models.PositiveSmallIntegerField("normal range in metres", default=0)
    standard = models.BooleanField("issued to every new Star", default=False)
    description = models.CharField(max_length=300, blank=True)

    class Meta(Content.Meta):
        ordering = ["name"]
        verbose_name_plural = "gear"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.kind in (self.Kind.STREAM, self.Kind.RANGED) and not self.reach:
            raise ValidationError({"reach": "Anything that fires needs a range."})
        if self.dice > MOST_WEAPON_DICE:
            raise ValidationError({"dice": f"A weapon adds at most {MOST_WEAPON_DICE} dice."})


class Goal(Content):
    SHIPPED = "goals.toml"

    name = models.CharField(max_length=80)
    description = models.CharField(max_length=300, blank=True)

    class Meta(Content.Meta):
        verbose_name = "Goal"

    def __str__(self) -> str:
        return self.name


class Complication(Content):
    class Outcome(models.TextChoices):
        MINOR = "minor", "Success with the Ghost"
        BAD = "bad", "Failure with the Ghost"
        GHOST = "ghost", "A twist in a ghost’s favour"

    SHIPPED = "complications.toml"

    outcome = models.CharField(max_length=10, choices=Outcome)
    text = models.CharField(max_length=300)

    def __str__(self) -> str:
        return self.text
