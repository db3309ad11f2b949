"""The one obvious button on the dashboard."""

from dataclasses import dataclass
from typing import Literal

from campaigns.seats import Seat
from characters import prompts, roster
from characters.models import Character
from characters.models.effect import is_commandeered
from characters.panels import name_of
from encounters import holding
from encounters.fight import Fight, fight_of
from encounters.models import Encounter, Participant
from rules import words


@dataclass(frozen=True)
class Step:
    situation: str
    label: str
    address: str
    how: Literal["command", "form", "page"] = "command"
    # True when the players have the next move, and the button only spares waiting for them.
    optional: bool = False


def next_step(seat: Seat, fight: Fight | None) -> Step:
    if not roster.stars(seat.table) and fight is None:
        return Step("Nobody works here yet.", "Invite the players", seat.address("people"), "page")
    running = fight if fight and fight.encounter.running else None
    if step := _awaited_roll(seat, running):
        return step
    if running:
        return _about_the_ghosts(seat, running) or _in_the_order(seat, running)
    return _to_begin(seat, fight) if fight else _between_encounters(seat)


def _awaited_roll(seat: Seat, fight: Fight | None) -> Step | None:
    called = [prompt for prompt in prompts.waiting(seat.table) if not prompt.encounter]
    waiting = {
        prompt: seat.table.get(Character, prompt.character_id)
        for prompt in (fight and fight.waiting_for()) or called
    }
    if not waiting:
        return None
    # The Ghostmaster's own rolls come first: the players can make theirs.
    prompt, roller = min(waiting.items(), key=lambda each: _has_player(seat, each[1]))
    situation = f"Waiting for {words.listed(dict.fromkeys(each.name for each in waiting.values()))} to roll."
    address = seat.address("answer", prompt.id)
    return Step(situation, f"Roll for {roller.name}", address, optional=_has_player(seat, roller))


def _to_begin(seat: Seat, fight: Fight) -> Step:
    encounter = fight.encounter
    if not fight.everyone():
        address = seat.address("add-participants", encounter.id)
        return Step(f"Nobody is in {encounter.name} yet.", "Bring someone in", address, "form")
    for character in map(fight.character, fight.in_play()):
        if other := fight_of(seat.table, character.id):
            address = seat.address("pause-encounter", other.encounter.id)
            return Step(f"{character.name} is still in {other.encounter.name}.", "Pause that one", address)
    label = "Begin" if encounter.state == Encounter.State.PREPARED else "Resume"
    address = seat.address("start-encounter", encounter.id)
    return Step(f"{encounter.name} is {encounter.state}.", f"{label} the encounter", address)


def _between_encounters(seat: Seat) -> Step:
    for encounter in seat.table.all(Encounter):
        if encounter.adventure_id in (None, seat.campaign.adventure_id):
            address = f"{seat.address('play')}?encounter={encounter.id}"
            return Step(f"All quiet. {encounter.name} is prepared.", "Go to it", address, "page")
    return Step("All quiet.", "Set up an encounter", seat.address("prepare-encounter"), "form")


def _has_player(seat: Seat, character: Character) -> bool:
    return getattr(character, "player_id", None) is not None and not is_commandeered(seat.table, character)


def _about_the_ghosts(seat: Seat, fight: Fight) -> Step | None:
    ghosts = list(fight.ghosts())
    loose = [(place, ghost) for place, ghost in ghosts if ghost.at_large]
    if ghosts and not loose:
        return Step(
            "No ghost is left.", "End the encounter", seat.address("end-encounter", fight.encounter.id)
        )
    for place, ghost in loose:
        due = place.hold and place.hold.turns >= holding.turns_needed(seat.table, ghost, place.hold)
        if due and not holding.empty_traps(fight):
            situation = f"The team has no empty, working trap for {ghost.name}."
            return Step(situation, "Trap it anyway", seat.address("trap-now", place.id))
    if loose and not any(fight.is_seen(place) for place, _ in loose):
        ghost = loose[0][1]
        return Step(
            "The players see no ghost.",
            f"{name_of(seat, ghost)} appears",
            seat.address("show-ghost", ghost.id),
        )
    return None


def _in_the_order(seat: Seat, fight: Fight) -> Step:
    up = [each for each in fight.in_play() if each.status == Participant.Status.UP and fight.is_seen(each)]
    if up:
        acting = [name_of(seat, fight.character(each)) for each in up]
        situation = f"{words.listed(acting)} {'is' if len(up) == 1 else 'are'} up."
        return Step(situation, f"{acting[0]} passes", seat.address("pass", up[0].id), optional=True)
    still = [name_of(seat, fight.character(each)) for each in fight.in_play() if each.may_act]
    situation = f"{words.listed(still)} may still act." if still else "Everyone has acted."
    address = seat.address("end-round", fight.encounter.id, fight.encounter.round)
    return Step(situation, f"End round {fight.encounter.round}", address, optional=bool(still))
