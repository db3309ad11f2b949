"""Revealing a ghost that is waiting in the wings."""

from collections.abc import Collection

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from encounters.fight import Fight, fight_of
from encounters.models import Encounter, Participant
from ghosts.commands import secrets
from ghosts.models import Ghost


def waiting_in(state: State, ghost: Ghost) -> list[Participant]:
    """Its places in encounters where it has yet to come on, unless it is on in another."""
    fights = ((each, Fight.around(state, each)) for each in state.all(Participant, character_id=ghost.id))
    if fight_of(state, ghost.id) or not ghost.at_large:
        return []
    prepared = Encounter.State.PREPARED
    return [place for place, fight in fights if fight.encounter.state == prepared or not fight.is_seen(place)]


@command("plan_reveal")
def plan_reveal(game: Game, ghost: Ghost, known: Collection[str], at_once: bool = False) -> None:
    """The players learn of one that is waiting when its encounter runs. Hiding a piece never waits."""
    places = waiting_in(game, ghost)
    told = secrets.known_of(game, ghost)
    planned = () if at_once or not places else tuple(each for each in known if each not in told)
    for place in places:
        if set(place.known) != set(planned):
            place.known, encounter = planned, game.get(Encounter, place.encounter_id)
            news = f" will be {'revealed' if planned else 'hidden still'} when {encounter.name} is under way."
            game.say(Kind.REVEAL, ghost, news, needs=GHOSTMASTER_ONLY)
    secrets.reveal_ghost.play(game, ghost, [each for each in known if each not in planned])
