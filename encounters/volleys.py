"""Shots at one ghost gather into a volley, which costs it Power and may catch it."""

from uuid import UUID

from django.dispatch import Signal

from campaigns.events import Kind
from campaigns.game import Game
from campaigns.wording import secret
from characters import prompts, rolling
from characters.models import Gear, Prompt
from encounters import holding
from encounters.fight import Fight
from encounters.healing import power_roll
from encounters.models import Participant
from ghosts.models import Ghost
from rules import capture
from rules.capture import Volley
from rules.dice import Outcome

# While one of these is open about a ghost, its volley waits.
UNSETTLED = ("shot", "capture", "struggle", "holding")
# Sent with `game` and `ghost` when a volley or a blow has landed on it.
ghost_hit = Signal()


def yet_to_fire(fight: Fight, target: Participant) -> list[Participant]:
    """Those who could still join the volley: shooters in this step, and anyone holding fire for it."""
    return [
        each
        for each in fight.in_play()
        if (each.status == Participant.Status.HOLDING_FIRE and each.aim == target.id)
        or (each.status == Participant.Status.UP and _could_fire(fight, each))
    ]


def _could_fire(fight: Fight, participant: Participant) -> bool:
    return fight.is_seen(participant) and bool(fight.character(participant).working(Gear.Kind.STREAM))


def unsettled(fight: Fight, target: Participant) -> list[Prompt]:
    about = str(target.id)
    return [
        each for each in fight.waiting_for() if each.kind in UNSETTLED and each.details["target"] == about
    ]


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
        game.say(Kind.POWER, "Nothing hits ", ghost, ".")
        return

    ghost.power, ghost.rested = volley.power_left, 0
    damage = " + ".join(str(shot.damage) for shot in volley.hits)
    total = f"{damage} = {volley.damage}" if len(volley.hits) > 1 else damage
    left = secret(ghost.numbers_key, f", from {volley.power} to {ghost.power}")
    game.say(Kind.POWER, ghost, f" is hit for {total} Power", left, ".")
    ghost_hit.send(Ghost, game=game, ghost=ghost)

    if target.hold:
        holding.join(game, fight, target, hitters)
    elif volley.catches_outright:
        holding.catch(game, fight, target, hitters)
    elif volley.forces_capture_roll:
        margins = " + ".join(str(shot.margin) for shot in volley.hits)
        game.say(Kind.CAPTURE, f"The streams add up: {margins} = {volley.margins} for ", ghost, " to beat.")
        details = {"target": str(target.id), "margins": volley.margins, "hitters": list(map(str, hitters))}
        ask = power_roll(game, ghost, volley.power, "to stay free", sealed=True)
        prompts.put(game, "capture", (ghost, ask), encounter=fight.encounter.id, details=details)


@prompts.resolves("capture")
def _capture_roll(game: Game, group: list[Prompt]) -> None:
    [prompt] = group
    target, margins = game.get(Participant, UUID(prompt.details["target"])), prompt.details["margins"]
    ghost, ask, answer = prompts.side(game, prompt)
    caught = capture.is_caught(answer.roll.total, margins, game.rules)
    outcome = Outcome.of(not caught, answer.roll.ghost)
    rolling.announce(game, ghost, ask, answer, against=(f" against {margins}",), outcome=outcome)
    if caught:
        holding.catch(game, Fight.around(game, target), target, tuple(map(UUID, prompt.details["hitters"])))
    else:
        game.say(Kind.CAPTURE, ghost, " twists out of the streams and stays free.")
