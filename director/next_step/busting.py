"""An encounter, from sending in the team to its end."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from characters import roster
from characters.panels import name_of
from director.next_step.steps import Move, Night, Situation, Step
from encounters import holding
from encounters.commands import quiet_rounds
from encounters.fight import Fight, fight_of
from encounters.haunting.behaviour import behaviour_of
from encounters.haunting.panels import controls
from encounters.models import Encounter, Participant
from ghosts.models import Ghost
from rules import words

Status = Participant.Status


def _in_a_fight(situation: Callable[[Night, Fight], Step | None]) -> Situation:
    return wraps(situation)(lambda night: situation(night, night.fight) if night.fight else None)


@_in_a_fight
def a_latecomer(night: Night, fight: Fight) -> Step | None:
    """A Star who signed on after the team went in, and has not been taken out since."""
    placed = {each.character_id for each in night.table.all(Participant)}
    went_in = min((each.created for each in fight.everyone()), default=fight.encounter.created)
    late = [star for star in roster.stars(night.table) if star.id not in placed and star.created > went_in]
    if not late:
        return None
    earlier = Participant._base_manager.filter(encounter=fight.encounter)
    taken_out = set(earlier.values_list("character", flat=True))
    star = next((each for each in late if each.id not in taken_out), None)
    if star is None:
        return None
    seat_them = night.command(
        f"Bring in {star.name}", "add-participants", fight.encounter.id, field=("characters", str(star.id))
    )
    return Step.offering(f"{star.name} has just arrived.", seat_them, can_wait=True)


def it_has_yet_to_begin(night: Night) -> Step | None:
    if night.fight or not (fight := night.shown):
        return None
    encounter, cast = fight.encounter, [fight.character(each) for each in fight.in_play()]
    stars = [each for each in cast if each.is_star]
    team = roster.stars(night.table)
    bring_someone = night.form("Bring someone in", "add-participants", encounter.id)
    for character in cast if stars else [*cast, *team]:
        if other := fight_of(night.table, character.id):
            pause = night.command("Pause that one", "pause-encounter", other.encounter.id)
            return Step.offering(
                f"{character.name} is still in {other.encounter.name}.", pause, bring_someone
            )
    if not stars:
        send_in = night.command("Send in the team", "send-in-the-team", encounter.id)
        return Step.offering(f"No Star is in {encounter.name} yet.", send_in, bring_someone)
    situation = f"{encounter.name} is {encounter.state}."
    if encounter.state == Encounter.State.PAUSED:
        resume = night.command("Resume the encounter", "start-encounter", encounter.id)
        return Step.offering(situation, resume, _end(night, fight))
    signed_on_since = any(each.created > encounter.created and each not in stars for each in team)
    route = "run-encounter" if signed_on_since else "start-encounter"
    return Step.offering(situation, night.command("Begin the encounter", route, encounter.id))


@_in_a_fight
def no_ghost_is_left(night: Night, fight: Fight) -> Step | None:
    if any(fight.ghosts()) and not _loose(fight):
        return Step.offering("No ghost is left.", _end(night, fight))
    return None


@_in_a_fight
def no_trap_is_free(night: Night, fight: Fight) -> Step | None:
    for place, ghost in _loose(fight):
        due = place.hold and place.hold.turns >= holding.turns_needed(night.table, ghost, place.hold)
        if due and not holding.empty_traps(fight):
            situation = f"The team has no empty, working trap for {name_of(night.seat, ghost)}."
            anyway = night.command("Trap it anyway", "trap-now", place.id)
            return Step.offering(situation, anyway, can_wait=True)
    return None


@_in_a_fight
def no_ghost_is_seen(night: Night, fight: Fight) -> Step | None:
    loose = _loose(fight)
    if not loose or any(fight.is_seen(place) for place, _ in loose):
        return None
    place, ghost = loose[0]
    stay_hidden = Move("Keep it hidden, and end the round", _end_round(night, fight).address)
    return Step.offering("The players see no ghost.", *_entrance(night, place, ghost), stay_hidden)


@_in_a_fight
def a_ghost_is_up(night: Night, fight: Fight) -> Step | None:
    for place, ghost in _loose(fight):
        if place.status == Status.UP and fight.is_seen(place):
            name = name_of(night.seat, ghost)
            passes = night.command("It does nothing", "pass", place.id)
            return Step.offering(f"{name} is up. What does it do?", *_abilities(night, fight, ghost), passes)
    return None


@_in_a_fight
def a_ghost_was_passed_over(night: Night, fight: Fight) -> Step | None:
    """It came in ahead of the step being played, and would otherwise wait for that to end."""
    up = [each.count for each in _up(fight) if not each.out_of_turn]
    for place, ghost in _loose(fight):
        ahead = up and place.status == Status.WAITING and place.count > max(up)
        if ahead and fight.is_seen(place) and not (place.hold or roster.is_disabled(night.table, ghost)):
            name = name_of(night.seat, ghost)
            its_turn = night.command(f"{name} acts", "act-now", place.id)
            return Step.offering(f"{name} is ahead in the order, and has yet to act.", its_turn)
    return None


@_in_a_fight
def a_hidden_ghost_is_up(night: Night, fight: Fight) -> Step | None:
    for place, ghost in _loose(fight):
        if place.status == Status.UP:
            lurks = night.command("It lurks this round", "pass", place.id)
            situation = f"{name_of(night.seat, ghost)} is up, unseen."
            return Step.offering(situation, lurks, *_entrance(night, place, ghost))
    return None


@_in_a_fight
def someone_is_up(night: Night, fight: Fight) -> Step | None:
    """Or holding fire, with nobody left to fire first."""
    up = _up(fight) or [each for each in fight.in_play() if each.may_act and fight.is_seen(each)]
    if not up:
        return None
    names = {each: name_of(night.seat, fight.character(each)) for each in up}
    passes = {each: night.command(f"{name} passes", "pass", each.id) for each, name in names.items()}
    situation = f"{words.listed(names.values())} {'is' if len(up) == 1 else 'are'} up."
    hurry = _hurry(night, fight)
    theirs = [each for each in up if night.has_player_here(fight.character(each))]
    if ours := [each for each in up if each not in theirs]:
        return replace(Step.offering(situation, passes[ours[0]], optional=True), overrides=hurry)
    over_to = f"Over to {names[up[0]]}" if len(up) == 1 else "Over to them"
    return Step.waiting(situation, over_to, [*passes.values(), _end_round(night, fight), *hurry])


@_in_a_fight
def the_round_is_played(night: Night, fight: Fight) -> Step:
    if quiet_rounds.nobody_has_a_choice(fight):
        situation = "Nobody has a choice to make until something happens."
        return Step.offering(situation, _run_through(night, fight), _end_round(night, fight))
    no_ghost = [] if any(fight.ghosts()) else [night.form("Add a ghost", "add-ghost", fight.encounter.id)]
    ending = [_end(night, fight)] if no_ghost else []
    step = Step.offering("Everyone has acted.", _end_round(night, fight), *no_ghost, *ending)
    return replace(step, overrides=_hurry(night, fight))


def _loose(fight: Fight) -> list[tuple[Participant, Ghost]]:
    loose = [(place, ghost) for place, ghost in fight.ghosts() if ghost.at_large]
    return sorted(loose, key=lambda each: -each[0].count)


def _up(fight: Fight) -> list[Participant]:
    return [each for each in fight.in_play() if each.status == Status.UP and fight.is_seen(each)]


def _abilities(night: Night, fight: Fight, ghost: Ghost) -> list[Move]:
    """Those that take its action lead, a different one each round, and then its touch."""
    card = controls(night.seat, ghost)
    acts = {each.name for each in ghost.repertoire if behaviour_of(each).takes_action}
    moves = [Move(each["name"], each["address"], "form") for each in card["abilities"]]
    leading = [each for each in moves if each.label in acts]
    start = (fight.encounter.round - 1) % (len(leading) or 1)
    touch = night.form(f"Touch: {card['touch']}", "touch", ghost.id)
    return [*leading[start:], *leading[:start], touch, *(each for each in moves if each not in leading)]


def _entrance(night: Night, place: Participant, ghost: Ghost) -> list[Move]:
    return [
        night.command(f"{name_of(night.seat, ghost)} appears", "show-ghost", ghost.id),
        night.command("Leave it out", "leave-out", place.id),
    ]


def _end_round(night: Night, fight: Fight) -> Move:
    number = fight.encounter.round
    return night.command(f"End round {number}", "end-round", fight.encounter.id, number)


def _run_through(night: Night, fight: Fight) -> Move:
    return night.command("Run the rounds on", "run-rounds", fight.encounter.id, fight.encounter.round)


def _hurry(night: Night, fight: Fight) -> tuple[Move, ...]:
    """Past Stars who could still act, though the ghosts are as good as trapped."""
    return (_run_through(night, fight),) if quiet_rounds.ghosts_are_spent(fight) else ()


def _end(night: Night, fight: Fight) -> Move:
    return night.command("End the encounter", "end-encounter", fight.encounter.id)
