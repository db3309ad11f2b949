"""Look-ups that pages and commands share."""

from functools import lru_cache
from uuid import UUID

from campaigns.engine.table import State
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from characters.models import Character, Effect, Item, Person
from characters.models.effect import ENSLAVED, TRANSFORMED
from rules import pools
from rules.pools import Modifier, Pool, Talent, Trait


def stars(state: State) -> list[Person]:
    return state.all(Person, kind=Character.Kind.STAR)


def played_from(seat: Seat) -> set[UUID]:
    return {star.id for star in stars(seat.table) if star.controlled_by(seat)}


def extras(state: State) -> list[Person]:
    return state.all(Person, kind=Character.Kind.EXTRA)


def everyone(state: State) -> list[Character]:
    found = [character for kind in Character.__subclasses__() for character in state.all(kind)]
    return sorted(found, key=lambda character: Character.Kind.values.index(character.kind))


def job_in_hand(state: State) -> Adventure | None:
    return state.get(Adventure, state.campaign.adventure_id) if state.campaign.adventure_id else None


def extras_to_pick(state: State, job: Adventure | None = None) -> list[Person]:
    """For a Ghostmaster: the job's cast, and then the newest."""
    cast = set(job.cast) if (job := job or job_in_hand(state)) else set()
    return sorted(extras(state), key=lambda extra: (extra.id in cast, extra.created), reverse=True)


def everyone_to_pick(state: State) -> list[Character]:
    """The Stars and the ghosts at large, then the Extras, and last the ghosts that have been dealt with."""
    ghosts = [each for each in reversed(everyone(state)) if each.is_ghost]
    loose, past = (
        [each for each in ghosts if getattr(each, "at_large", False) is now] for now in (True, False)
    )
    return [*stars(state), *loose, *extras_to_pick(state), *past]


def effects_on(state: State, character: Character, *kinds: str) -> list[Effect]:
    mine = state.all(Effect, character_id=character.id)
    return [effect for effect in mine if effect.kind in kinds] if kinds else mine


def is_disabled(state: State, character: Character) -> bool:
    return any(effect.disables for effect in effects_on(state, character))


def modifiers_on(state: State, character: Character) -> list[Modifier]:
    return [modifier for effect in effects_on(state, character) for modifier in effect.modifiers]


def pools_of(state: State, character: Character) -> tuple[Pool, ...]:
    scores, modifiers = character.scores(state), modifiers_on(state, character)
    talents = character.known_talents()
    if effects_on(state, character, TRANSFORMED):
        talents = tuple(each for each in talents if each.trait not in (Trait.MUSCLES, Trait.MOVES))
    return _pools(tuple(scores.items()), tuple(talents), tuple(modifiers))


@lru_cache(maxsize=256)
def _pools(
    scores: tuple[tuple[Trait, int], ...], talents: tuple[Talent, ...], modifiers: tuple[Modifier, ...]
) -> tuple[Pool, ...]:
    return pools.pools(dict(scores), talents, modifiers)


def current_scores(state: State, character: Character) -> dict[Trait, int]:
    return {pool.trait: pool.dice for pool in pools_of(state, character) if not pool.is_talent}


def gear_in_hand(state: State, character: Character, *kinds: str) -> list[Item]:
    """What they can use just now: a frog has no gear."""
    return [] if effects_on(state, character, TRANSFORMED) else character.working(*kinds)


def serves(state: State, character: Character, master: Character) -> bool:
    return any(bond.source_id == master.id for bond in effects_on(state, character, ENSLAVED))
