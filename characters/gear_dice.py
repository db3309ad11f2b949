"""The dice that a card of gear adds to a roll, and the gadget that does not survive it."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import GadgetToasted, Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters.models import Ask, Character, Gear, Item, Person
from characters.roster import gear_in_hand
from rules.gadgets import Task
from rules.pools import Pool, Trait, Use
from rules.refusal import Refusal

# In place of a card's id: the roller keeps them all in their pocket.
NONE = "none"
_TASKS = {Use.SHOOTING: Task.SHOOTING, Use.DODGING: Task.DODGING, Use.BRAWLING: Task.BRAWLING}


def _task(ask: Ask, pool: Pool) -> Task | None:
    if ask.task or not ask.use:
        return ask.task
    deflects = ask.use == Use.DODGING and (pool.trait == Trait.MUSCLES or Use.BRAWLING in pool.uses)
    return Task.BRAWLING if deflects else _TASKS.get(ask.use)


def fitting(state: State, character: Character, ask: Ask, pool: Pool) -> list[Item]:
    """Best first. A secret roll leaves gadgets alone, since a toasted one would give it away."""
    task = _task(ask, pool)
    cards = gear_in_hand(state, character, *Gear.Kind.values) if task else []
    found = [each for each in cards if each.task == task and not (ask.needs and each.is_gadget)]
    return sorted(found, key=lambda each: (-each.dice, each.is_gadget))


def played(state: State, character: Character, ask: Ask, pool: Pool, wanted: str = "") -> Item | None:
    """A roll takes its dice from one card at most: the best, unless the roller says otherwise."""
    if wanted == NONE:
        return None
    cards = (each for each in fitting(state, character, ask, pool) if wanted in ("", str(each.id)))
    card = next(cards, None)
    if wanted and card is None:
        raise Refusal("That gear is toasted, not in their hands, or no good for this roll.")
    return card


def toast(game: Game, character: Character, gadget: UUID) -> None:
    owner = game.get(Person, character.id)
    for card in owner.working(Gear.Kind.GADGET):
        if card.id == gadget:
            owner.kit = tuple(replace(each, toasted=True) if each == card else each for each in owner.kit)
            game.say(
                Kind.GEAR,
                owner,
                f"’s {card.name} meets the Ghost, and is toasted.",
                needs="" if owner.is_star else GHOSTMASTER_ONLY,
                event=GadgetToasted(owner.id, card.name),
            )
