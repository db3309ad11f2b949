"""What anyone may do with their step, short of attacking."""

from campaigns.boundary import command
from campaigns.game import Game
from encounters import holding, rounds
from encounters.models import Encounter, Participant
from encounters.scene import Scene
from rules.refusal import Refusal

Status = Participant.Status


@command(players=True)
def pass_turn(game: Game, participant: Participant, doing: str = "") -> None:
    scene = rounds.use_action(game, participant)
    game.say("round", scene.character(participant), f" acts: {doing}" if doing else " passes.")


@command(players=True)
def hold_fire(game: Game, participant: Participant, target: Participant) -> None:
    scene = rounds.check_turn(game, participant)
    if target not in scene.in_play() or not scene.character(target).is_ghost or not scene.is_seen(target):
        raise Refusal("Fire can only be held for a ghost in plain sight.")
    if participant.aim == target.id:
        raise Refusal("They are already holding fire for it.")
    participant.status, participant.aim = Status.HOLDING_FIRE, target.id
    game.say(
        "round",
        scene.character(participant),
        " holds fire, to join a volley at ",
        scene.character(target),
        ".",
    )


@command(players=True)
def let_go(game: Game, participant: Participant) -> None:
    scene = Scene.around(game, participant)
    game.check_controls(scene.character(participant))
    if not scene.held_by(participant.character_id):
        raise Refusal("They are not holding a ghost.")
    if any(
        each.kind == "holding" and each.character_id == participant.character_id
        for each in scene.waiting_for()
    ):
        game.check_ghostmaster("excuse a holder once the ghost has rolled")
    holding.let_go(game, scene, participant.character_id)


@command()
def end_round(game: Game, encounter: Encounter, round: int) -> None:
    """`round` is the one on the Ghostmaster's screen, so that a stale button ends nothing."""
    if not encounter.running:
        raise Refusal("This encounter is not running.")
    if round != encounter.round:
        raise Refusal(f"Round {round} is already over.")
    if encounter.phase != Encounter.Phase.ACTING:
        raise Refusal("The round ends as soon as the open rolls are made or called off.")
    encounter.phase = Encounter.Phase.CLOSING
    game.say("round", f"Round {round} ends.")
    for participant in Scene(game, encounter).everyone():
        if participant.may_act:
            participant.status, participant.aim = Status.ACTED, None
