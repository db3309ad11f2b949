"""An encounter as plain data for templates, with whatever the viewer may not know left out."""

from campaigns.seats import Seat
from characters.cards import Card, name_of, portrait_of
from characters.models import Character
from encounters import holding, volleys
from encounters.commands import attacks
from encounters.haunting.cards import controls
from encounters.models import Participant
from encounters.scene import Scene
from ghosts.guide import in_brief
from ghosts.models import Ghost
from live.regions import Fragment
from rules import rounds
from rules.pools import Trait

TRACK_STEPS = 10


def visible(seat: Seat, scene: Scene) -> list[Participant]:
    return [each for each in scene.in_play() if scene.character(each).visible_to(seat)]


def order(seat: Seat, scene: Scene) -> Fragment:
    def build() -> Fragment:
        awaited = {prompt.character_id for prompt in scene.waiting_for()}
        steps = rounds.steps({each: each.count for each in visible(seat, scene)})
        context = {
            "name": scene.encounter.name,
            "round": scene.encounter.round,
            "state": scene.encounter.state,
            "steps": [
                [_place(seat, scene, each, each.character_id in awaited) for each in step] for step in steps
            ],
            "is_ghostmaster": seat.is_ghostmaster,
        }
        return Fragment(f"order-{scene.encounter.id.hex}", "encounters/order.html", context)

    return seat.table.once(("order", scene.encounter.id, seat.audience), build)


def _place(seat: Seat, scene: Scene, participant: Participant, awaited: bool) -> Card:
    character = scene.character(participant)
    return {
        "id": participant.id,
        "name": name_of(seat, character),
        "kind": character.kind,
        "count": participant.count if character.is_star or seat.is_ghostmaster else None,
        "status": "rolling" if awaited else participant.status,
        "hidden": not scene.is_seen(participant),
    }


def ghosts(seat: Seat, scene: Scene) -> list[Fragment]:
    def build() -> list[Fragment]:
        return [panel(seat, scene, ghost) for _, ghost in scene.ghosts() if ghost.visible_to(seat)]

    return seat.table.once(("ghosts", scene.encounter.id, seat.audience), build)


def panel(seat: Seat, scene: Scene | None, ghost: Ghost) -> Fragment:
    template = "encounters/ghost_panel.html" if seat.is_ghostmaster else "encounters/ghost.html"
    participant = scene.place_of(ghost.id) if scene else None
    return Fragment(f"ghost-{ghost.id.hex}", template, {"ghost": ghost_card(seat, scene, participant, ghost)})


def ghost_card(seat: Seat, scene: Scene | None, participant: Participant | None, ghost: Ghost) -> Card:
    numbers_known = seat.knows(ghost.numbers_key)
    card: Card = {
        "name": name_of(seat, ghost),
        "portrait": portrait_of(seat, ghost),
        "fate": ghost.fate,
        "at_large": ghost.at_large,
        "power": {"now": ghost.power, "full": ghost.full_power} if numbers_known else None,
    }
    card |= controls(seat, ghost) if seat.is_ghostmaster else {"learned": in_brief(seat, ghost)}
    if scene and participant:
        card |= {
            "hold": _hold(seat, participant, ghost, numbers_known),
            "volley": _volley(seat, scene, participant),
        }
        if seat.is_ghostmaster:
            card |= {"place": participant.id, "difficulty": participant.difficulty}
    return card


def _hold(seat: Seat, participant: Participant, ghost: Ghost, numbers_known: bool) -> Card | None:
    if not (hold := participant.hold):
        return None
    needed = holding.turns_needed(seat.table, ghost, hold) if numbers_known else None
    # Without the count, the ghost slides as if it always had two turns to go.
    progress = hold.turns / (needed or hold.turns + 2)
    return {
        "holders": holding.names(seat.table, hold.holders),
        "turns": hold.turns,
        "needed": needed,
        "step": min(round(progress * TRACK_STEPS), TRACK_STEPS),
    }


def _volley(seat: Seat, scene: Scene, participant: Participant) -> Card | None:
    if not participant.volley:
        return None
    awaited = [each.character_id for each in volleys.yet_to_fire(scene, participant)]
    return {
        "fired": holding.names(seat.table, (each.shooter for each in participant.volley)),
        "awaited": holding.names(seat.table, awaited) if awaited else "",
    }


def turns(seat: Seat, scene: Scene) -> list[Fragment]:
    """The choices of each character whom this seat plays and who may act or let go."""
    if not scene.encounter.running:
        return []
    return [
        Fragment(f"turn-{each.id.hex}", "encounters/turn.html", _turn(seat, scene, each))
        for each in sorted(scene.in_play(), key=lambda each: -each.count)
        if each.controlled_by(seat)
        and (each.may_act or (scene.held_by(each.character_id) and not seat.is_ghostmaster))
    ]


def _turn(seat: Seat, scene: Scene, participant: Participant) -> Card:
    character = scene.character(participant)
    others = [each for each in visible(seat, scene) if each != participant]
    targets = [
        _target(seat, scene, participant, each)
        for each in others
        if character.is_ghost or scene.is_seen(each)
    ]
    held = scene.held_by(character.id)
    return {
        "id": participant.id,
        "character": character.id,
        "name": name_of(seat, character),
        "kind": character.kind,
        "may_act": participant.may_act,
        "holding_fire": participant.status == Participant.Status.HOLDING_FIRE,
        "holding": name_of(seat, scene.character(held)) if held else "",
        "ghosts": [each for each in targets if each["is_ghost"] and not character.is_ghost],
        "targets": targets,
        "is_ghostmaster": seat.is_ghostmaster,
    }


def _target(seat: Seat, scene: Scene, participant: Participant, target: Participant) -> Card:
    character, victim = scene.character(participant), scene.character(target)
    return {
        "id": target.id,
        "name": name_of(seat, victim),
        "is_ghost": victim.is_ghost,
        "aimed_at": participant.aim == target.id,
        "can_shoot": bool(attacks.guns(character, victim)),
        "can_brawl": all(_is_solid(seat, each) for each in (character, victim)),
    }


def _is_solid(seat: Seat, character: Character) -> bool:
    return Trait.MUSCLES in character.scores(seat.table)
