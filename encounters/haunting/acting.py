"""What every action of a ghost's shares: the turn that it costs, and the form that asks for it."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms

from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.web.forms import CommandForm, number, tick
from characters import roster
from characters.models import Character, Person
from characters.rolling import Choice
from encounters import ground, rounds
from encounters.fight import fight_of
from ghosts.forms.cards import FacesField
from ghosts.models import Ghost
from rules import words
from rules.abilities import Terms
from rules.dice import LARGEST_POOL
from rules.refusal import Refusal


def spaces_between(state: State, ghost: Ghost, victim: Character) -> int | None:
    fight = fight_of(state, ghost.id)
    here, there = (fight.place_of(each.id) if fight else None for each in (ghost, victim))
    distance = ground.distance(state, here, there) if here and there else None
    return distance.spaces if distance else None


def check_at_large(ghost: Ghost) -> None:
    if not ghost.at_large:
        raise Refusal(f"{ghost.name} is not at large.")


def spend_action(game: Game, ghost: Ghost, freely: bool) -> None:
    """Outside an encounter there are no turns to take."""
    check_at_large(ghost)
    fight = fight_of(game, ghost.id)
    place = fight.place_of(ghost.id) if fight else None
    if place and freely:
        game.say(Kind.RULING, "By ruling, ", ghost, " does this without an action.", needs=GHOSTMASTER_ONLY)
    elif place and place.hold and not place.may_act:
        raise Refusal(f"{ghost.name} is held, and can only struggle.")
    elif place:
        rounds.use_action(game, place)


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
        people = roster.stars(self.table) + roster.extras_to_pick(self.table)
        return [each for each in people if not self.fight or self.fight.place_of(each.id)]

    def label(self, person: Person) -> str:
        spaces = spaces_between(self.table, self.ghost, person)
        return person.name if spaces is None else f"{person.name} ({words.count(spaces, 'space')})"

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
        rest = dict(self.cleaned_data)
        choice = Choice(faces=rest.pop("faces", ()), adjustment=rest.pop("adjustment", None) or 0)
        return rest | {"choice": choice}
