"""The one obvious button on the dashboard."""

from dataclasses import dataclass
from typing import Literal

from campaigns.seats import Seat
from characters import prompts, roster
from characters.models import Character
from encounters import holding
from encounters.models import Encounter, Participant
from encounters.scene import Scene
from rules import words


@dataclass(frozen=True)
class Step:
    situation: str
    label: str
    address: str
    how: Literal["command", "form", "page"] = "command"
    # True when the players have the next move, and the button only spares waiting for them.
    optional: bool = False


def next_step(seat: Seat, scene: Scene | None) -> Step:
    if not roster.stars(seat.table) and scene is None:
        return Step("Nobody works here yet.", "Invite the players", seat.address("people"), "page")
    if waiting := (scene and scene.waiting_for()) or [
        p for p in prompts.waiting(seat.table) if not p.encounter
    ]:
        awaited = [seat.table.get(Character, prompt.character_id) for prompt in waiting]
        situation = f"Waiting for {words.listed(dict.fromkeys(each.name for each in awaited))} to roll."
        address = seat.address("answer", waiting[0].id)
        return Step(situation, f"Roll for {awaited[0].name}", address, optional=_has_player(awaited[0]))
    if scene is None:
        return Step("All quiet.", "Set up an encounter", seat.address("prepare-encounter"), "form")
    if not scene.encounter.running:
        label = "Begin" if scene.encounter.state == Encounter.State.PREPARED else "Resume"
        address = seat.address("start-encounter", scene.encounter.id)
        return Step(f"{scene.encounter.name} is {scene.encounter.state}.", f"{label} the encounter", address)
    return _about_the_ghosts(seat, scene) or _in_the_order(seat, scene)


def _has_player(character: Character) -> bool:
    return getattr(character, "player_id", None) is not None


def _about_the_ghosts(seat: Seat, scene: Scene) -> Step | None:
    ghosts = list(scene.ghosts())
    loose = [(place, ghost) for place, ghost in ghosts if ghost.at_large]
    if ghosts and not loose:
        return Step(
            "No ghost is left.", "End the encounter", seat.address("end-encounter", scene.encounter.id)
        )
    for place, ghost in loose:
        due = place.hold and place.hold.turns >= holding.turns_needed(seat.table, ghost, place.hold)
        if due and not holding.empty_traps(scene):
            situation = f"The team has no empty, working trap for {ghost.name}."
            return Step(situation, "Trap it anyway", seat.address("trap-now", place.id))
    if loose and not any(scene.is_seen(place) for place, _ in loose):
        ghost = loose[0][1]
        return Step(
            "The players see no ghost.", f"{ghost.name} appears", seat.address("show-ghost", ghost.id)
        )
    return None


def _in_the_order(seat: Seat, scene: Scene) -> Step:
    up = [each for each in scene.in_play() if each.status == Participant.Status.UP and scene.is_seen(each)]
    if up:
        acting = [scene.character(each) for each in up]
        situation = f"{words.listed(each.name for each in acting)} {'is' if len(up) == 1 else 'are'} up."
        return Step(situation, f"{acting[0].name} passes", seat.address("pass", up[0].id), optional=True)
    still = [scene.character(each).name for each in scene.in_play() if each.may_act]
    situation = f"{words.listed(still)} may still act." if still else "Everyone has acted."
    address = seat.address("end-round", scene.encounter.id, scene.encounter.round)
    return Step(situation, f"End round {scene.encounter.round}", address, optional=bool(still))
