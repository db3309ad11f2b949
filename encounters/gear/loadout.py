"""Packing for a job. What a Star leaves behind waits in their locker, where any teammate may borrow it."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind, Packed
from characters import roster
from characters.commands.kit import MOST_ITEMS
from characters.commands.rolls import check_plays
from characters.models import Gear, Item, Person
from encounters.fight import fight_of
from rules import words
from rules.refusal import Refusal


@dataclass(frozen=True)
class Option:
    # The item's id, or the catalogue row's if it has yet to be issued.
    id: UUID
    item: Item
    owner: Person | None = None


def freely_issued(state: State) -> list[Gear]:
    """What a Star may take for the asking. Packs, traps and gadgets are the Ghostmaster's to issue."""
    kept_back = [Gear.Kind.STREAM, Gear.Kind.TRAP, Gear.Kind.GADGET]
    return list(Gear.offered_in(state.campaign).exclude(kind__in=kept_back))


def options(state: State, star: Person) -> list[Option]:
    """Their kit, then the team's lockers, then whatever else is to be had."""
    owned = [Option(item.id, item, star) for item in star.kit]
    owned += [Option(item.id, item, owner) for owner in roster.stars(state) for item in owner.locker]
    names = {each.item.name for each in owned}
    return owned + [Option(gear.id, Item.of(gear)) for gear in freely_issued(state) if gear.name not in names]


def has_yet_to_pack(state: State, star: Person) -> bool:
    return state.campaign.adventure_id not in (None, star.packed_for)


@command("pack_for_the_job", players=True)
def pack(game: Game, star: Person, chosen: Collection[UUID] | None = None) -> None:
    """With nothing chosen either way, they go as they are."""
    check_plays(game, star)
    if not star.is_star or star.retired:
        raise Refusal("Only a Star on the payroll packs for a job.")
    if fight_of(game, star.id):
        game.check_ghostmaster("send someone back to the lockers in the middle of an encounter")
    before = star.kit
    if chosen is not None:
        _repack(game, star, chosen)
    game.read("adventure_id")
    star.packed_for = game.campaign.adventure_id
    moved = {
        "Takes": [item.name for item in star.kit if item not in before],
        "Leaves": [item.name for item in before if item not in star.kit],
    }
    news = "".join(f" {verb}: {words.listed(names)}." for verb, names in moved.items() if names)
    game.say(Kind.GEAR, star, f" is packed and ready.{news}", event=Packed(star.id))


def _repack(game: Game, star: Person, chosen: Collection[UUID]) -> None:
    taken = [each for each in options(game, star) if each.id in chosen]
    if len(taken) < len(set(chosen)):
        raise Refusal("A teammate has just taken one of those. Open the lockers again.")
    kit = tuple(each.item for each in taken)
    for owner in roster.stars(game):
        owner.locker = tuple(item for item in owner.locker if item not in kit)
    star.locker += tuple(item for item in star.kit if item not in kit)
    star.kit = kit
    if max(len(star.kit), len(star.locker)) > MOST_ITEMS:
        raise Refusal(f"A kit holds at most {MOST_ITEMS} things, and so does a locker.")
