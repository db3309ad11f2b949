from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import Content
from rules.gadgets import Task
from rules.pools import TRAITS, Talent, Trait, Use
from toolkit.fields import value_field

TRAIT_CHOICES = [(trait.value, trait.label) for trait in TRAITS]
TASK_CHOICES = [(task.value, task.label.capitalize()) for task in Task]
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
        GADGET = "gadget", "Gadget, toasted by the Ghost"

    SHIPPED = "gear.toml"

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TOOL)
    dice = models.PositiveSmallIntegerField(default=0, help_text="A weapon’s count in hand-to-hand fighting.")
    task = models.CharField(
        "dice are for",
        max_length=10,
        choices=TASK_CHOICES,
        blank=True,
        default="",
        help_text="They then join every such roll by themselves.",
    )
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
        if self.task and self.kind in (self.Kind.MELEE, self.Kind.RANGED):
            raise ValidationError({"task": "A weapon’s dice count when it is wielded. Make this a tool."})
        if self.task and not self.dice:
            raise ValidationError({"dice": "Say how many dice it adds."})
        if self.kind == self.Kind.GADGET and not self.task:
            raise ValidationError({"task": "Say what the gadget’s dice are for."})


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


class GadgetPhrase(Content):
    class Table(models.TextChoices):
        FLAW = "flaw", "A flaw, built with the Ghost"
        BANG = "bang", "How it goes off, failed with the Ghost"
        SHOOTING = Task.SHOOTING.value, "A gadget for shooting"
        HOLDING = Task.HOLDING.value, "A gadget for holding"
        DODGING = Task.DODGING.value, "A gadget for dodging"
        BRAWLING = Task.BRAWLING.value, "A gadget for brawling"
        READINGS = Task.READINGS.value, "A gadget for readings"
        TRACK = Task.TRACK.value, "A gadget for a track"

    SHIPPED = "gadgets.toml"

    table = models.CharField(max_length=10, choices=Table)
    text = models.CharField(max_length=200, help_text="For a gadget: its name, a colon, and how it works.")

    def __str__(self) -> str:
        return self.text
