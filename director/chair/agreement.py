"""The team decides by a simple majority of those who are here, and can go on without anyone."""

from collections import Counter
from uuid import UUID

from adventures.models import Scene
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.log.events import Kind
from campaigns.members import presence
from campaigns.members.seats import Seat
from characters import roster
from director.chair import narrating, options
from director.chair.case import ARRIVED, Visit, check_the_app_has_the_chair
from director.chair.options import TeamOption
from director.models import Absence, Vote
from director.next_step.steps import StateOfPlay
from rules.refusal import Refusal


def playing(state: State) -> set[UUID]:
    """A phone that has gone to sleep keeps its turn, until the others go on without it."""
    return {each.id for each in state.table.people} - {each.member_id for each in state.all(Absence)}


def _to_agree_on(state: State) -> dict[str, TeamOption]:
    found = options.open_to_the_team(StateOfPlay(Seat(state.table), None))
    return {each.key: each for each in found if each.takes_agreement}


def votes(state: State) -> list[Vote]:
    """Those that still count, oldest first."""
    cast = [each for each in state.all(Vote) if each.member_id in playing(state)]
    return [each for each in cast if each.option in _to_agree_on(state)]


def yet_to_vote(state: State) -> set[UUID]:
    """Nobody waits for an onlooker, or for a player with no page open."""
    with_stars = {each.player_id for each in roster.stars(state)}
    here = presence.connected(state.campaign) & playing(state) & with_stars
    return here - {each.member_id for each in votes(state)}


def holding_it_up(state: State) -> set[UUID | None]:
    """A page that closes sets nothing off, so a vote may still wait for someone who has left."""
    if not (voted := {each.member_id for each in votes(state)}):
        return set()
    return {*yet_to_vote(state)} or {each.player_id for each in roster.stars(state)} - voted


def agreed(state: State) -> TeamOption | None:
    """Once nobody else could change the result. A tie goes to what was proposed first."""
    tally = Counter(each.option for each in votes(state)).most_common(2)
    if not tally:
        return None
    lead, waiting = tally[0][1] - sum(count for _, count in tally[1:]), len(yet_to_vote(state))
    return _to_agree_on(state)[tally[0][0]] if not waiting or lead > waiting else None


@command("vote", players=True)
def vote(game: Game, option: str) -> None:
    """The app's own choice, as in a rehearsal, needs nobody's agreement."""
    if option not in _to_agree_on(game):
        raise Refusal("The team has moved on. Look again.")
    if game.member.is_the_app:
        carry_out.play(game, option)
        return
    for earlier in game.all(Vote, member_id=game.member.id):
        game.remove(earlier)
    game.add(Vote(member_id=game.member.id, option=option))


@command("carry_out")
def carry_out(game: Game, option: str) -> None:
    proposal = _to_agree_on(game)[option].move
    assert proposal
    for cast in game.all(Vote):
        game.remove(cast)
    arrived_at = proposal.command.within(game, **proposal.arguments)
    if isinstance(arrived_at, Scene) and (visit := Visit(Playbook(game, arrived_at))).has_beat(ARRIVED):
        narrating.show_again(game, visit)


@command("turn_down_the_vote")
def turn_down(game: Game, label: str) -> None:
    """The reason is left out, since refusals are worded for a Ghostmaster."""
    for cast in game.all(Vote):
        game.remove(cast)
    game.say(
        Kind.TABLE, f"The app cannot manage “{label}”. Choose again, or have the founder take the chair."
    )


@command("go_on_without", players=True)
def go_on_without(game: Game, member: UUID) -> None:
    check_the_app_has_the_chair(game)
    if member == game.member.id or member not in playing(game):
        raise Refusal("The team is not waiting for them.")
    game.add(Absence(member_id=member))
    name = game.table.members[member].name
    game.say(
        Kind.TABLE, f"{game.member.name} goes on without {name}. The app plays for them until they are back."
    )


@command("come_back", players=True)
def come_back(game: Game) -> None:
    """Any move does as much."""


def welcome_back(game: Game) -> None:
    if game.table.app_member and not game.member.is_the_app:
        for absence in game.all(Absence, member_id=game.member.id):
            game.remove(absence)
            game.say(Kind.TABLE, f"{game.member.name} is back.")
