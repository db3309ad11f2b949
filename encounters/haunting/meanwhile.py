"""An ability lands only once its victims have rolled. Who was quicker to answer must change nothing."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.engine.game import Game
from campaigns.engine.table import State
from characters.models import Prompt
from encounters.fight import fight_of
from encounters.haunting.attempt import Attempt
from encounters.haunting.behaviour import behaviour_of
from encounters.haunting.using import ABILITY_ROLL, Using
from encounters.models import Participant
from ghosts.models import Ghost
from toolkit.frozen import Frozen


def _open_uses(state: State, ghost: Ghost) -> list[tuple[Prompt, Using]]:
    uses = ((each, each.details.read(Using)) for each in state.all(Prompt) if each.kind == ABILITY_ROLL)
    return [(prompt, using) for prompt, using in uses if using.attempt.ghost == ghost.id]


def still_rolling(state: State, ghost: Ghost, attempt: Attempt) -> set[UUID]:
    """The victims of its earlier uses of this ability, on whom it has yet to land."""
    alike = (using for _, using in _open_uses(state, ghost) if using.attempt.ability == attempt.ability)
    return {victim for using in alike for victim in using.victims}


def note(game: Game, ghost: Ghost, **befallen: bool) -> None:
    """Marks each Attempt of the ghost's that has yet to land."""
    for prompt, using in _open_uses(game, ghost):
        prompt.details = Frozen.of(replace(using, attempt=replace(using.attempt, **befallen)))


def must_wait(state: State, group: list[Prompt]) -> bool:
    """It lands after every roll that it could change, and after earlier abilities on the same victims."""
    first, using = group[0], group[0].details.read(Using)
    victims = {each.character_id for each in group[1:]} or set(using.victims)

    def comes_first(other: Prompt) -> bool:
        if other.kind == ABILITY_ROLL:
            earlier = other.created < first.created and not victims.isdisjoint(
                other.details.read(Using).victims
            )
            return earlier or (other.character_id in victims and not other.answered)
        its_own = other.character_id == using.attempt.ghost and not other.answered
        in_the_fight = first.encounter is not None and other.encounter == first.encounter
        return in_the_fight and (its_own or other.character_id in victims)

    others = (each for each in state.all(Prompt) if each.group != first.group)
    return bool(victims) and (any(map(comes_first, others)) or _would_spoil_its_step(state, using.attempt))


def _would_spoil_its_step(state: State, attempt: Attempt) -> bool:
    """Those who act at the same moment as the ghost do so as things stood. A hidden one waits for nobody."""
    fight = fight_of(state, attempt.ghost)
    place = fight.place_of(attempt.ghost) if fight else None
    spoils = attempt.ability.hinders or behaviour_of(attempt.ability).changes_actions
    if not (spoils and fight and place and fight.is_seen(place)):
        return False
    return any(
        (each.status, each.count) == (Participant.Status.UP, place.count) and fight.is_seen(each)
        for each in fight.in_play()
        if not fight.character(each).is_ghost
    )
