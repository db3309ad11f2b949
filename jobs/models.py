"""The tables. Rows that share a grade, or a mood, are written to suit one another."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import models

from adventures import slots
from campaigns.models import Content
from ghosts.models.card import Touch
from rules.money import read_price

_SLOTS = ", ".join(f"{{{slot}}}" for slot in slots.SLOTS)
_BORROWING = f"From here down, the job fills in {_SLOTS}."
_LEAD = "As in “**Duck:** Moves or Dodge, 8.”, with lines beneath for “Success:” and “Failure:”."


class Clientele(models.TextChoices):
    SEEDY = "seedy"
    RESPECTABLE = "respectable"
    GRAND = "grand"


class Mood(models.TextChoices):
    FUSSY = "fussy"
    AGGRIEVED = "aggrieved"
    LONELY = "lonely"
    SHOWY = "showy"
    GREEDY = "greedy"


def _words(example: str, longest: int = 60) -> Any:
    return models.CharField(max_length=longest, help_text=example)


def _passage(purpose: str) -> Any:
    return models.TextField(max_length=1000, help_text=purpose)


def _optional(purpose: str) -> Any:
    return models.TextField(max_length=1000, blank=True, default="", help_text=purpose)


class JobPart(Content):
    name = models.CharField(max_length=60)

    class Meta(Content.Meta):
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def suits(self) -> str:
        """The grade or mood that it must share with its partners, if any."""
        return ""

    @classmethod
    def columns(cls) -> tuple[str, ...]:
        return tuple(field.name for field in cls._meta.concrete_fields if field.editable)

    @classmethod
    def takes_slots(cls, column: str) -> bool:
        return isinstance(cls._meta.get_field(column), models.TextField)

    def clean(self) -> None:
        for column in self.columns():
            for slot in slots.named_in(getattr(self, column)):
                if not self.takes_slots(column):
                    raise ValidationError({column: f"{{{slot}}} can stand only in the longer passages."})
                if slot not in slots.SLOTS:
                    raise ValidationError({column: f"There is no {{{slot}}}. Use one of {_SLOTS}."})


class Graded(JobPart):
    grade = models.CharField(
        max_length=12, choices=Clientele, blank=True, help_text="With none, it suits any."
    )

    class Meta(JobPart.Meta):
        abstract = True

    @property
    def suits(self) -> str:
        return self.grade


class Moody(JobPart):
    mood = models.CharField(max_length=12, choices=Mood, blank=True, help_text="With none, it suits any.")

    class Meta(JobPart.Meta):
        abstract = True

    @property
    def suits(self) -> str:
        return self.mood


class Client(Graded):
    SHIPPED = "clients.toml"

    manner = _words("How to play them.", 200)
    goal = _words("What they want, besides peace and quiet.", 200)
    greeting = _passage(f"Their first words on the telephone. {_BORROWING}")
    settling = _passage("Read aloud when they pay.")


class Place(Graded):
    SHIPPED = "places.toml"

    boss = _words("What the client is here: manager.")
    staff = _words("What the witness is here: night porter.")
    things = _words("Small, and there are many: coat hangers.")
    fixture = _words("One large object: the trouser press.")
    nook = _words("A back room: the linen cupboard.")
    arena = _words("Where the bust happens: the breakfast room.")
    records = _words("Where its past is written: the guest register.")
    crowd = _words("Who comes here: guests.")
    event = _words("What happens at nine tonight: the reunion.")
    arrival = _passage(f"Read aloud when the team arrives. {_BORROWING}")
    hazard = _passage("What makes a bust awkward here, with a roll.")
    breakables = _passage("One to a line, with its price: the sign, $300.")

    def breakages(self) -> list[str]:
        return [line.strip() for line in self.breakables.splitlines() if line.strip()]

    def clean(self) -> None:
        super().clean()
        for line in self.breakages():
            priced = read_price(line)
            if priced.doubt:
                raise ValidationError({"breakables": f"“{line}”: {priced.doubt}"})
            if not (priced.what and priced.dollars):
                raise ValidationError({"breakables": f"“{line}” needs a price, as in “the sign, $300”."})


class Complaint(Moody):
    """Its name and the place's make the job's title."""

    SHIPPED = "complaints.toml"

    ability = models.CharField(max_length=80, blank=True, help_text="The Ghostly Ability that does it.")
    report = _passage(f"What the client has noticed. {_BORROWING}")
    sight = _passage("Read aloud when the team sees it for themselves.")
    challenge = _passage(f"The roll that it calls for. {_LEAD}")


class Apparition(Moody):
    SHIPPED = "apparitions.toml"

    pronoun = models.CharField(max_length=3, choices=[(each, each) for each in slots.PRONOUNS], default="it")
    touch = models.CharField("Touch Result", max_length=10, choices=Touch)
    looks_like = _words("What anyone can see: A thundercloud in a flat cap.", 120)
    face = models.CharField(
        max_length=200,
        blank=True,
        validators=[validate_slug],
        help_text="Its parts, or a seed. With none, it gets any.",
    )
    mannerisms = _words("How to play it.", 200)
    weakness = models.CharField(
        max_length=120, blank=True, default="", help_text="What it cannot abide: a hair dryer."
    )
    says = _passage(f"Its first words to the team. {_BORROWING}")


class Reason(Moody):
    SHIPPED = "reasons.toml"

    goal = _words("The ghost’s Goal.", 200)
    why = _passage(f"Why it haunts. {_BORROWING}")
    on_paper = _passage("The clue in the records.")
    hearsay = _passage("The clue that the witness gives.")
    relic = _passage("The clue behind the fixture.")
    ending = _passage("How to end it without a trap, with rolls.")
    ways = _optional("Ways to lay it to rest: Wash up (Muscles); Admire the china (Cool or Charm).")
    farewell = _optional("Told when it is laid to rest.")

    class Meta(Moody.Meta):
        verbose_name = "reason for haunting"
        verbose_name_plural = "reasons for haunting"


class Twist(JobPart):
    SHIPPED = "twists.toml"

    visitor = _words("The Extra whom it brings: a solicitor.", 100)
    wants = _words("That Extra’s Goal.", 200)
    secret = _passage(f"What else is going on. {_BORROWING}")
    clue = _passage("The clue that hints at it.")
    moment = _passage("Read aloud when it comes out.")
    says = _optional("What the Extra says when spoken to.")
    handling = _passage(f"What the team can do about it. {_LEAD}")


TABLES: dict[str, type[JobPart]] = {
    "client": Client,
    "place": Place,
    "apparition": Apparition,
    "reason": Reason,
    "complaint": Complaint,
    "twist": Twist,
}
