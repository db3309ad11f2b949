from typing import TYPE_CHECKING
from uuid import UUID

from django.db import models
from msgspec import Struct

from campaigns.log.events import AnyEvent
from campaigns.log.wording import Throw, Wording
from campaigns.models import Tracked
from characters.models.character import Character
from characters.models.effect import plays
from rules.dice import Roll
from rules.gadgets import Task
from rules.pools import Pool, Trait, Use
from toolkit.fields import frozen_field, value_field
from toolkit.frozen import Frozen

if TYPE_CHECKING:
    from campaigns.members.seats import Seat


class Ask(Struct, frozen=True, omit_defaults=True):
    """The terms of one roll."""

    purpose: Wording = ()  # Reads on from "Roll": "to dodge".
    traits: tuple[Trait, ...] = ()  # These Traits and their Talents may be rolled; with none, any.
    use: Use | None = None
    task: Task | None = None  # Which gear adds dice, where `use` does not say.
    suggested: tuple[str, ...] = ()  # The first of these pools that the character has, in place of the best.
    fixed: Pool | None = None  # A pool that leaves no choice.
    all_plain: bool = False  # A look-up on a table, with no Ghost Die.
    armed: bool = False
    thrown: bool = False  # A Talent for throwing will do as well.
    difficulty: int | None = None
    difficulty_needs: str = ""
    needs: str = ""  # Makes the whole roll a secret.
    refusable: str = ""  # The words on the button that declines to roll.
    sealed: bool = False  # Nobody sees the dice until everyone in the group has answered.
    unasked: bool = False  # Rolled at once, unless the Ghostmaster rolls everything by hand.
    one_of_many: bool = False  # The group carries on without this roll while another like it remains.
    complicates: bool = True
    lent: tuple[tuple[str, int], ...] = ()  # Dice that come with this roll, such as a tool's, and why.
    event: AnyEvent | None = None  # For its line in the log.


class Answer(Struct, frozen=True, omit_defaults=True):
    roll: Roll
    pool: Pool
    points: int = 0
    typed: bool = False
    gadget: UUID | None = None


class Prompt(Tracked):
    """A roll that someone has been asked for. Those in one group are resolved together, by their kind."""

    kind = models.CharField(max_length=30)
    group = models.UUIDField()
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    encounter = models.UUIDField(null=True, blank=True, help_text="The encounter that waits for this.")
    ask: Ask = value_field(Ask)
    answered = models.BooleanField(default=False)
    answer: Answer | None = value_field(Answer, null=True)
    details: Frozen = frozen_field()

    def __str__(self) -> str:
        return f"{self.kind} prompt"

    @property
    def roll(self) -> Roll:
        assert self.answer, "only a refusable prompt can end without a roll"
        return self.answer.roll

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or seat.table.get(Character, self.character_id).is_star

    def controlled_by(self, seat: "Seat") -> bool:
        return plays(seat, seat.table.get(Character, self.character_id))


class Design(Struct, frozen=True, omit_defaults=True):
    """A gadget that has yet to be built."""

    name: str
    task: Task
    dice: int
    workings: str = ""


class Suggestion(Struct, frozen=True):
    id: UUID
    member: UUID
    # Who would get the tip.
    star: UUID | None
    author: str
    text: str


class SuggestionBox(Struct, frozen=True):
    """Open to the other players while a Star's complication waits."""

    # The entry that tells of the roll.
    entry: UUID
    ideas: tuple[str, ...]
    suggestions: tuple[Suggestion, ...] = ()


class Decision(Tracked):
    """Something waiting on the Ghostmaster's desk. Play goes on without it."""

    class Kind(models.TextChoices):
        JUDGE = "judge"
        COMPLICATION = "complication"
        INJURY = "injury"
        # A PKE reading: of a ghost in sight; of a place; of a ghost in sight while another hides.
        READING = "reading"
        SWEEP = "sweep"
        LURKER = "lurker"
        # To use a piece of gear.
        REQUEST = "request"
        # To build one.
        GADGET = "gadget"

    kind = models.CharField(max_length=12, choices=Kind)
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    summary = models.CharField(max_length=300)
    throw: Throw | None = value_field(Throw, null=True)
    needs = models.CharField(max_length=200, blank=True)
    level = models.PositiveSmallIntegerField(default=0)
    design: Design | None = value_field(Design, null=True)
    box: SuggestionBox | None = value_field(SuggestionBox, null=True)

    def __str__(self) -> str:
        return self.summary

    def visible_to(self, seat: "Seat") -> bool:
        return seat.is_ghostmaster or self.box is not None
