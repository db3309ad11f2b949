"""Shots at one ghost gather into a volley, which costs it Power and may catch it."""

from uuid import UUID

from campaigns.engine.game import Game
from campaigns.log import events
from campaigns.log.events import Kind
from campaigns.log.wording import secret
from characters import prompts, rolling, roster
from characters.models import Gear, Prompt
from encounters import holding
from encounters.fight import Fight, target_of
from encounters.healing import power_roll
from encounters.models import Aimed, Participant
from ghosts.models import Ghost
from rules import capture
from rules.capture import Volley
from rules.dice import Outcome
from toolkit.wires import Hook

# While one of these is open about a ghost, its volley waits.
UNSETTLED = ("shot", "capture", "struggle", "holding")
# A volley or a blow has landed on it.
ghost_hit: Hook[[Game, Ghost]] = Hook("a ghost is hit")


class Capture(Aimed, frozen=True):
    margins: int = 0
    hitters: tuple[UUID, ...] = ()


def yet_to_fire(fight: Fight, target: Participant) -> list[Participant]:
    """Those who could still join the volley: shooters in this step, and anyone holding fire for it."""
    return [
        each
        for each in fight.in_play()
        if (each.status == Participant.Status.UP or (each.may_act and each.aim == target.id))
        and _could_fire(fight, each, target)
    ]


def _could_fire(fight: Fight, participant: Participant, target: Participant) -> bool:
    shooter = fight.character(participant)
    if not fight.is_seen(participant) or roster.serves(fight.state, shooter, fight.character(target)):
        return False
    return participant.armed_by_ruling or bool(roster.gear_in_hand(fight.state, shooter, Gear.Kind.STREAM))


def unsettled(fight: Fight, target: Participant) -> list[Prompt]:
    return [each for each in fight.about(target) if each.kind in UNSETTLED]


def resolve_a_ready_one(game: Game, fight: Fight) -> bool:
    for target in fight.in_play():
        if target.volley and not yet_to_fire(fight, target) and not unsettled(fight, target):
            resolve(game, fight, target)
            return True
    return False


def resolve(game: Game, fight: Fight, target: Participant) -> None:
    ghost = game.get(Ghost, target.character_id)
    fired, target.volley = target.volley, ()
    volley = Volley(ghost.power, [each.shot for each in fired])
    hitters = tuple(dict.fromkeys(each.shooter for each in fired if each.shot.hit))
    if not hitters:
        game.say(Kind.POWER, "Nothing hits ", ghost, ".", event=events.GhostMissed(ghost.id))
        return

    ghost.power, ghost.rested = volley.power_left, 0
    damage = " + ".join(str(shot.damage) for shot in volley.hits)
    total = f"{damage} = {volley.damage}" if len(volley.hits) > 1 else damage
    left = secret(ghost.numbers_key, f", from {volley.power} to {ghost.power}")
    event = events.GhostHit(ghost.id, volley.damage, events.Figure(ghost.power, ghost.numbers_key))
    game.say(Kind.POWER, ghost, f" is hit for {total} Power", left, ".", event=event)
    ghost_hit(game, ghost)

    if target.hold:
        holding.join(game, fight, target, hitters)
    elif volley.catches_outright:
        holding.catch(game, fight, target, hitters)
    elif volley.forces_capture_roll:
        margins = " + ".join(str(shot.margin) for shot in volley.hits)
        game.say(Kind.CAPTURE, f"The streams add up: {margins} = {volley.margins} for ", ghost, " to beat.")
        details = Capture(target.id, volley.margins, hitters)
        ask = power_roll(game, ghost, volley.power, "to stay free", sealed=True)
        prompts.put(game, "capture", (ghost, ask), encounter=fight.encounter.id, details=details)


def capture_roll(game: Game, group: list[Prompt]) -> None:
    [prompt] = group
    target, terms = target_of(game, prompt), prompt.details.read(Capture)
    ghost, ask, answer = prompts.side(game, prompt)
    caught = capture.is_caught(answer.roll.total, terms.margins, game.rules)
    outcome = Outcome.of(not caught, answer.roll.ghost)
    rolling.announce(game, ghost, ask, answer, against=(f" against {terms.margins}",), outcome=outcome)
    if caught:
        holding.catch(game, Fight.around(game, target), target, terms.hitters)
    else:
        game.say(
            Kind.CAPTURE,
            ghost,
            " twists out of the streams and stays free.",
            event=events.GhostStaysFree(ghost.id),
        )
