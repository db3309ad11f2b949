"""The Ghostmaster's last word on anything the encounter keeps track of."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY, secret
from characters import prompts, roster
from characters.models import Character, Gear
from encounters import holding, rounds, volleys
from encounters.fight import Fight
from encounters.models import Encounter, Participant
from ghosts.models import Ghost
from rules.refusal import Refusal

Status = Participant.Status


def _loose_ghost(game: Game, target: Participant) -> tuple[Fight, Ghost]:
    fight = Fight.around(game, target)
    ghost = fight.character(target)
    if not (isinstance(ghost, Ghost) and ghost.at_large and fight.encounter.running):
        raise Refusal("That takes a ghost at large in a running encounter.")
    return fight, ghost


@command("set_power")
def set_power(game: Game, ghost: Ghost, power: int, full_power: int | None = None) -> None:
    full = ghost.full_power if full_power is None else full_power
    if power > full:
        raise Refusal(f"Its Power cannot be above its full Power of {full}. Raise that too.")
    news = f"’s Power from {ghost.power} of {ghost.full_power} to {power} of {full}."
    ghost.power, ghost.full_power = power, full
    game.say(Kind.RULING, "The Ghostmaster sets ", ghost, news, needs=ghost.numbers_key)


@command("set_hold")
def set_hold(game: Game, target: Participant, holders: Sequence[Character], turns: int = 0) -> None:
    fight, ghost = _loose_ghost(game, target)
    if not holders:
        if not target.hold:
            raise Refusal("Nobody is holding it. Pick the holders.")
        holding.free(game, fight, target, " is free, by the Ghostmaster’s ruling.")
        return
    if not fight.is_seen(target) or any(each.is_ghost or not fight.place_of(each.id) for each in holders):
        raise Refusal("Holders must be people in this encounter, and the ghost must be revealed.")

    wanted, earlier = [each.id for each in holders], target.hold.holders if target.hold else ()
    game.say(Kind.RULING, "The Ghostmaster rules on who holds ", ghost, f", with the count at {turns}.")
    for prompt in volleys.unsettled(fight, target):
        if prompt.kind == "capture":
            prompts.withdraw(game, prompt)
    for person in holders:
        if (place := fight.place_of(person.id)) and not roster.gear_in_hand(game, person, Gear.Kind.STREAM):
            place.armed_by_ruling = True
    (holding.join if target.hold else holding.catch)(game, fight, target, wanted)
    for holder in earlier:
        if holder not in wanted:
            holding.let_go(game, fight, holder)
    if target.hold:
        target.hold = replace(target.hold, turns=turns)
        holding.trap_if_due(game, fight, target)


@command("trap_now")
def trap_now(game: Game, target: Participant) -> None:
    fight, ghost = _loose_ghost(game, target)
    game.say(Kind.RULING, "The Ghostmaster rules that ", ghost, " goes into the trap.")
    holding.trap(game, fight, target)


@command("resolve_volley")
def resolve_volley(game: Game, target: Participant) -> None:
    fight, _ = _loose_ghost(game, target)
    if not target.volley:
        raise Refusal("No volley is open at this ghost.")
    if any(prompt.kind != "shot" for prompt in volleys.unsettled(fight, target)):
        raise Refusal("Make or call off the open rolls about this ghost first.")
    volleys.resolve(game, fight, target)


@command("set_difficulty")
def set_difficulty(game: Game, target: Participant, difficulty: int | None) -> None:
    target.difficulty = difficulty
    fight = Fight.around(game, target)
    news = "goes by the range again" if difficulty is None else f"is {difficulty}"
    needs = "" if fight.encounter.running else GHOSTMASTER_ONLY
    game.say(Kind.RULING, "The difficulty to hit ", fight.character(target), f" {news}.", needs=needs)


@command("set_initiative")
def set_initiative(game: Game, participant: Participant, count: int | None, lasting: bool = False) -> None:
    fight = Fight.around(game, participant)
    character = fight.character(participant)
    participant.ruled_count = count
    rounds.count_initiative(game, participant)
    if not lasting:
        participant.ruled_count = None
    to_act = [each for each in fight.in_play() if each.status in (Status.WAITING, Status.UP)]
    first = max((each.count for each in to_act if fight.is_seen(each)), default=0)
    for each in to_act if fight.is_seen(participant) else [participant]:
        if each.status == Status.UP and not each.out_of_turn and each.count < first:
            each.status = Status.WAITING
    to = secret(character.numbers_key if character.is_ghost else "", f" to {participant.count}")
    needs = "" if fight.encounter.running else GHOSTMASTER_ONLY
    game.say(Kind.RULING, "The Ghostmaster moves ", character, " in the order", to, ".", needs=needs)


@command("set_acted")
def set_acted(game: Game, participant: Participant, acted: bool) -> None:
    """Marks them as having acted, or lets them act now, whoever's turn it is."""
    fight = Fight.around(game, participant)
    if not fight.encounter.running or fight.encounter.phase != Encounter.Phase.ACTING:
        raise Refusal("No round is being played just now.")
    participant.status, participant.aim = Status.ACTED if acted else Status.UP, None
    participant.out_of_turn = not acted
    game.say(
        Kind.RULING, "By ruling, ", fight.character(participant), " has acted." if acted else " may act now."
    )
