"""The order of play. After every command, each running encounter moves on as far as it can by itself."""

from django.dispatch import Signal

from campaigns.boundary import follows_every_command
from campaigns.game import Game
from characters import effects, prompts, roster
from characters.models import Character
from encounters import healing, holding, volleys
from encounters.models import Encounter, Participant
from encounters.scene import Scene
from rules import rounds, words
from rules.refusal import Refusal

Status, Phase = Participant.Status, Encounter.Phase
# Each is sent with `game` and `scene`. A round ends before its healing, and begins before its first step.
round_ending = Signal()
round_begun = Signal()
# Sent with `game`, `scene` and `participant` when their step comes and they are free to act.
turn_begun = Signal()
# Sent with `game` and `character` when their step comes and they are not.
action_lost = Signal()


def count_initiative(game: Game, participant: Participant) -> None:
    character = game.get(Character, participant.character_id)
    ruled = participant.ruled_count
    participant.count = rounds.initiative(roster.pools_of(game, character)) if ruled is None else ruled


def begin_round(game: Game, scene: Scene) -> None:
    encounter = scene.encounter
    encounter.round += 1
    encounter.phase = Phase.ACTING
    game.say("round", f"Round {encounter.round} of {encounter.name}.")
    for participant in scene.in_play():
        game.read(participant, participant.character_id)
        count_initiative(game, participant)
        participant.status, participant.aim = Status.WAITING, None
        participant.dodged = participant.shared = participant.out_of_turn = False
    round_begun.send(Encounter, game=game, scene=scene)


def check_turn(game: Game, participant: Participant) -> Scene:
    scene = Scene.around(game, participant)
    character = scene.character(participant)
    game.check_controls(character)
    if not scene.encounter.running:
        raise Refusal("This encounter is not running.")
    if participant.status == Status.ACTED:
        raise Refusal(f"{character.name} has already acted this round.")
    if not participant.may_act or participant not in scene.in_play():
        raise Refusal(f"It is not {character.name}’s turn. The Ghostmaster can let them act out of turn.")
    return scene


def use_action(game: Game, participant: Participant) -> Scene:
    scene = check_turn(game, participant)
    participant.status, participant.aim = Status.ACTED, None
    return scene


@follows_every_command
def move_on(game: Game) -> None:
    for scene in Scene.running(game):
        holding.drop_the_disabled(game, scene)
        while (
            volleys.resolve_a_ready_one(game, scene) or _open_a_step(game, scene) or _close_round(game, scene)
        ):
            pass
        if any(map(game.has_changed, everyone := scene.everyone())):
            game.read(*(each for each in everyone if each.may_act))  # Play stopped here to wait for them.


def _held_up(scene: Scene) -> bool:
    """By a roll that the players know of. Waiting for a hidden ghost's would give it away."""
    places = (scene.place_of(prompt.character_id) for prompt in scene.waiting_for())
    return any(place and scene.is_seen(place) for place in places)


def _cut_short(game: Game, scene: Scene, participant: Participant) -> bool:
    """Disabled while holding fire, or by a quicker ghost, such as a hidden one that nobody waited for."""
    if not participant.may_act:
        return False
    disabling = [each for each in roster.effects_on(game, scene.character(participant)) if each.disables]
    if participant.status == Status.HOLDING_FIRE:
        return bool(disabling)
    causes = (scene.place_of(effect.source_id) for effect in disabling if effect.source_id)
    return not participant.out_of_turn and any(each and each.count > participant.count for each in causes)


def _open_a_step(game: Game, scene: Scene) -> bool:
    """Hidden characters take their turn alongside the others, and never hold the order up."""
    in_play = scene.in_play()
    for participant in in_play:
        if _cut_short(game, scene, participant):
            _take_turns(game, scene, [participant])
            return True

    seen = [each for each in in_play if scene.is_seen(each)]
    acting = [each.count for each in seen if each.status == Status.UP and not each.out_of_turn]
    waiting = [each for each in in_play if each.status == Status.WAITING]
    if acting:
        count = max(acting)
    elif _held_up(scene):
        return False
    else:
        count = max((each.count for each in waiting if each in seen), default=0)
    step = [each for each in waiting if (each.count == count if each in seen else each.count >= count)]
    if step:
        game.read(*in_play)
        _take_turns(game, scene, step)
    return bool(step)


def _take_turns(game: Game, scene: Scene, step: list[Participant]) -> None:
    # Whoever is up stays up, so nothing done by another in this step can cost them their action.
    for participant in step:
        character = scene.character(participant)
        participant.status, participant.aim = Status.ACTED, None
        if reasons := [effect.name for effect in roster.effects_on(game, character) if effect.disables]:
            game.say("round", character, f" loses this action: {words.listed(reasons)}.")
            effects.count_round(game, character, disabling=True)
            action_lost.send(Character, game=game, character=character)
        elif not participant.hold:
            if scene.encounter.phase == Phase.ACTING:
                participant.status = Status.UP
            turn_begun.send(Participant, game=game, scene=scene, participant=participant)
    for participant in step:
        held = scene.held_by(participant.character_id)
        if held and held.hold and held.hold.last_round < scene.encounter.round:
            holding.struggle(game, scene, held)


def _close_round(game: Game, scene: Scene) -> bool:
    encounter = scene.encounter
    if encounter.phase == Phase.ACTING or _held_up(scene):
        return False
    if encounter.phase == Phase.CLOSING:
        encounter.phase = Phase.HEALING
        for participant in scene.in_play():
            effects.count_round(game, scene.character(participant), disabling=False)
        round_ending.send(Encounter, game=game, scene=scene)
        healing.ask_the_wounded(game, scene)
    else:
        begin_round(game, scene)
    return True


def call_off_prompts(game: Game, scene: Scene) -> None:
    for prompt in scene.waiting_for():
        if not prompt.gone:
            prompts.withdraw(game, prompt)
