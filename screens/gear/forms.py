from typing import Any, TypedDict
from uuid import UUID

from django import forms

from campaigns.web.forms import CommandForm, RowField, RowsField, text
from characters import roster
from characters.forms.calls import CallForm
from characters.forms.rolling import RollForm
from characters.models import Ask, Character, Decision, Person
from characters.panels import name_of
from encounters.fight import fight_of
from encounters.gear import loadout, playing, readings
from ghosts.models import Ghost
from rules import words
from screens.gear.hand import ItemShown, face_of


def _doing() -> forms.CharField:
    return text(120, "What do you do with it?", error_messages={"required": "Say what, in a few words."})


class ReadingForm(RollForm):
    title = "Take a PKE reading"
    submit = "Take the reading"
    rule = "gear"
    tucked = ("faces", "adjustment")

    ghost = RowField(label="Point it at", required=False, widget=forms.RadioSelect)

    star: Person

    def ask(self) -> Ask:
        return readings.to_read(None)

    def prepare(self) -> None:
        self.character = self.star
        super().prepare()
        seen = readings.in_sight(self.table, self.star)
        self.among("ghost", seen, lambda ghost: name_of(self.seat, ghost), blank="The whole place")
        self.initial["ghost"] = seen[0].id if seen and fight_of(self.table, self.star.id) else ""
        if not seen:
            self.drop("ghost")


class RollWithItemForm(RollForm):
    intro = "Its dice join yours, and the Ghostmaster judges the total."
    rule = "gear"
    tucked = ("faces", "adjustment")

    doing = _doing()

    star: Person
    item: UUID

    def ask(self) -> Ask:
        return playing.with_the_dice_of(playing.in_kit(self.star, self.item))

    def prepare(self) -> None:
        self.character = self.star
        super().prepare()
        self.title = f"Use it: {playing.in_kit(self.star, self.item).name}"


class RequestForm(CommandForm):
    submit = "Ask the Ghostmaster"
    rule = "gear"

    doing = _doing()

    star: Person
    item: UUID

    def prepare(self) -> None:
        card = playing.in_kit(self.star, self.item)
        self.title, self.intro = f"Use it: {card.name}", card.description


class RollForRequestForm(CallForm):
    decision: Decision

    def prepare(self) -> None:
        super().prepare()
        self.drop("stars")
        self.initial["reason"] = self.decision.summary[:120]


class RevealReadingForm(CommandForm):
    submit = "Reveal"
    rule = "gear"

    pieces = forms.MultipleChoiceField(
        label="The meter shows",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Pick at least one."},
    )

    decision: Decision

    def prepare(self) -> None:
        ghost = self.table.get(Character, self.decision.character_id)
        unknown = readings.unknown_pieces(self.table, ghost) if isinstance(ghost, Ghost) else {}
        self.title = f"Reveal {words.count(self.decision.level, 'piece')} of {ghost.name}"
        self.intro = "" if unknown else "The players have learned all of it since. Let the reading pass."
        self.choose_from("pieces", unknown.items())
        self.initial["pieces"] = list(unknown)[: self.decision.level]


class Pick(TypedDict):
    id: UUID
    face: ItemShown
    ticked: bool
    carried_by: list[str]


class LoadoutForm(CommandForm):
    intro = "Tick what you carry. The rest waits in your locker, where a teammate may borrow it."
    submit = "Pack it"
    layout = "screens/gear/loadout.html"
    rule = "gear"

    chosen = RowsField(
        label="Gear",
        required=False,
        error_messages={"invalid_choice": "A teammate has just taken one of those. Open the lockers again."},
    )

    star: Person

    def prepare(self) -> None:
        self.title = f"{self.star.name} packs"
        self.options = loadout.options(self.table, self.star)
        self.among("chosen", self.options, lambda option: option.item.name)
        self.initial["chosen"] = [item.id for item in self.star.kit]

    def shelves(self) -> list[tuple[str, list[Pick]]]:
        ticked = set(map(str, self["chosen"].value() or ()))
        team = [each for each in roster.stars(self.table) if each != self.star]
        shelves: dict[str, list[Pick]] = {}
        for option in self.options:
            item = option.item
            shelf = (
                "Carrying" if item in self.star.kit else "In the lockers" if option.owner else "In the stores"
            )
            carriers = [each.name for each in team if any(theirs.name == item.name for theirs in each.kit)]
            shelves.setdefault(shelf, []).append(
                {
                    "id": option.id,
                    "face": face_of(item),
                    "ticked": str(option.id) in ticked,
                    "carried_by": [] if item in self.star.kit else carriers,
                }
            )
        return list(shelves.items())

    def arguments(self) -> dict[str, Any]:
        return {"chosen": [option.id for option in self.cleaned_data["chosen"]]}
