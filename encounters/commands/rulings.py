"""The Ghostmaster's last word on anything the encounter keeps track of."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.boundary import command
from campaigns.game import Game
from campaigns.wording import GHOSTMASTER_ONLY, secret
from characters import prompts
from characters.models import Character
from encounters import holding, rounds, volleys
from encounters.models import Encounter, Participant
from encounters.scene import Scene
from ghosts.models import Ghost
from rules.refusal import Refusal

Status = Participant.Status


def _loose_ghost(game: Game, target: Participant) -> tuple[Scene, Ghost]:
    scene = Scene.around(game, target)
    ghost = scene.character(target)
    if not (isinstance(ghost, Ghost) and ghost.at_large and scene.encounter.running):
        raise Refusal("That takes a ghost at large in a running encounter.")
    return scene, ghost


@command()
def set_power(game: Game, ghost: Ghost, power: int, full_power: int | None = None) -> None:
    full = ghost.full_power if full_power is None else full_power
    if power > full:
        raise Refusal(f"Its Power cannot be above its full Power of {full}. Raise that too.")
    news = f"’s Power from {ghost.power} of {ghost.full_power} to {power} of {full}."
    ghost.power, ghost.full_power = power, full
    game.say("ruling", "The Ghostmaster sets ", ghost, news, needs=ghost.numbers_key)


@command()
def set_hold(game: Game, target: Participant, holders: Sequence[Character], turns: int = 0) -> None:
    scene, ghost = _loose_ghost(game, target)
    if not holders:
        if not target.hold:
            raise Refusal("Nobody is holding it. Pick the holders.")
        holding.free(game, scene, target, " is free, by the Ghostmaster’s ruling.")
        return
    if not scene.is_seen(target) or any(each.is_ghost or not scene.place_of(each.id) for each in holders):
        raise Refusal("Holders must be people in this encounter, and the ghost must be revealed.")

    wanted, earlier = [each.id for each in holders], target.hold.holders if target.hold else ()
    game.say("ruling", "The Ghostmaster rules on who holds ", ghost, f", with the count at {turns}.")
    for prompt in volleys.unsettled(scene, target):
        if prompt.kind == "capture":
            prompts.withdraw(game, prompt)
    (holding.join if target.hold else holding.catch)(game, scene, target, wanted)
    for holder in earlier:
        if holder not in wanted:
            holding.let_go(game, scene, holder)
    if target.hold:
        target.hold = replace(target.hold, turns=turns)
        holding.trap_if_due(game, scene, target)


@command()
def trap_now(game: Game, target: Participant) -> None:
    scene, ghost = _loose_ghost(game, target)
    game.say("ruling", "The Ghostmaster rules that ", ghost, " goes into the trap.")
    holding.trap(game, scene, target)


@command()
def resolve_volley(game: Game, target: Participant) -> None:
    scene, _ = _loose_ghost(game, target)
    if not target.volley:
        raise Refusal("No volley is open at this ghost.")
    if any(prompt.kind != "shot" for prompt in volleys.unsettled(scene, target)):
        raise Refusal("Make or call off the open rolls about this ghost first.")
    volleys.resolve(game, scene, target)


@command()
def set_difficulty(game: Game, target: Participant, difficulty: int | None) -> None:
    target.difficulty = difficulty
    scene = Scene.around(game, target)
    news = "goes by the range again" if difficulty is None else f"is {difficulty}"
    needs = "" if scene.encounter.running else GHOSTMASTER_ONLY
    game.say("ruling", "The difficulty to hit ", scene.character(target), f" {news}.", needs=needs)


@command()
def set_initiative(game: Game, participant: Participant, count: int | None, lasting: bool = False) -> None:
    scene = Scene.around(game, participant)
    character = scene.character(participant)
    participant.ruled_count = count
    rounds.count_initiative(game, participant)
    if not lasting:
        participant.ruled_count = None
    to_act = [each for each in scene.in_play() if each.status in (Status.WAITING, Status.UP)]
    first = max((each.count for each in to_act if scene.is_seen(each)), default=0)
    for each in to_act if scene.is_seen(participant) else [participant]:
        if each.status == Status.UP and not each.out_of_turn and each.count < first:
            each.status = Status.WAITING
    to = secret(character.numbers_key if character.is_ghost else "", f" to {participant.count}")
    needs = "" if scene.encounter.running else GHOSTMASTER_ONLY
    game.say("ruling", "The Ghostmaster moves ", character, " in the order", to, ".", needs=needs)


@command()
def set_acted(game: Game, participant: Participant, acted: bool) -> None:
    """Marks them as having acted, or lets them act now, whoever's turn it is."""
    scene = Scene.around(game, participant)
    if not scene.encounter.running or scene.encounter.phase != Encounter.Phase.ACTING:
        raise Refusal("No round is being played just now.")
    participant.status, participant.aim = Status.ACTED if acted else Status.UP, None
    participant.out_of_turn = not acted
    game.say(
        "ruling", "By ruling, ", scene.character(participant), " has acted." if acted else " may act now."
    )
