from collections.abc import Callable
from uuid import UUID

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters.models import Gear, Item, Person
from characters.prompts import waiting
from rules.refusal import Refusal
from toolkit.wires import Wire

MOST_ITEMS = 60
# Says whether the item has to be paid for, in which case it has been asked for instead.
requisition: Wire[Callable[[Game, Person, Item], bool]] = Wire("gear with a price")


def _item(person: Person, item: UUID) -> Item:
    for each in person.kit:
        if each.id == item:
            return each
    raise Gone


def _tell(game: Game, person: Person, news: str) -> None:
    game.say(Kind.GEAR, person, news, needs="" if person.is_star else GHOSTMASTER_ONLY)


@command("add_item", players=True)
def add_item(game: Game, person: Person, item: Item) -> None:
    game.check_controls(person)
    if requisition.value(game, person, item):
        return
    if item.kind in (Gear.Kind.STREAM, Gear.Kind.TRAP):
        game.check_ghostmaster("issue packs and traps")
    if item.is_gadget:
        game.check_ghostmaster("hand out a ready-made gadget")
    if len(person.kit) >= MOST_ITEMS:
        raise Refusal(f"A kit holds at most {MOST_ITEMS} things.")
    person.kit = (*person.kit, item)
    _tell(game, person, f" picks up: {item.name}.")


@command("drop_item", players=True)
def drop_item(game: Game, person: Person, item: UUID) -> None:
    game.check_controls(person)
    dropped = _item(person, item)
    if dropped.kind == Gear.Kind.STREAM and any(each.character_id == person.id for each in waiting(game)):
        game.check_ghostmaster("take a pack off someone in the middle of a roll")
    person.kit = tuple(each for each in person.kit if each != dropped)
    _tell(game, person, f" parts with: {dropped.name}.")


def _set_toasted(game: Game, person: Person, item: UUID, toasted: bool) -> None:
    old, state = _item(person, item), "toasted" if toasted else "repaired"
    if old.toasted == toasted:
        raise Refusal(f"That is already {state}.")
    person.kit = tuple(replace(each, toasted=toasted) if each == old else each for each in person.kit)
    _tell(game, person, f"’s {old.name} is {state}.")


@command("toast_item")
def toast_item(game: Game, person: Person, item: UUID) -> None:
    _set_toasted(game, person, item, True)


@command("repair_item")
def repair_item(game: Game, person: Person, item: UUID) -> None:
    _set_toasted(game, person, item, False)
