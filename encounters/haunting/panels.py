"""What the Ghostmaster's panel shows of a ghost's abilities and their victims."""

from typing import TypedDict
from uuid import UUID

from django.utils.http import urlencode

from campaigns.engine.table import State
from campaigns.members.seats import Seat
from campaigns.web.routes import address_of
from characters import effects
from characters.models import Character, Effect
from characters.panels import EffectShown, PoolShown, effects_shown, pools_shown
from encounters.haunting import resisting
from encounters.haunting.attempt import ability_behind
from encounters.haunting.behaviour import Button, behaviour_of, by_name
from ghosts.guide import story
from ghosts.models import Ghost
from rules.abilities import Terms


class AbilityShown(TypedDict):
    name: str
    roll: str
    score: int | None
    address: str


class Doing(TypedDict):
    id: UUID
    victim: str
    name: str
    left: str
    until: str
    seen_through: tuple[str, ...]
    buttons: list[Button]


class Controls(TypedDict):
    id: UUID
    alias: str
    seen: bool
    power_known: bool
    pools: list[PoolShown]
    effects: list[EffectShown]
    touch: str
    story: list[tuple[str, str]]
    abilities: list[AbilityShown]
    buttons: list[Button]
    is_demon: bool
    away: bool
    doing: list[Doing]


def controls(seat: Seat, ghost: Ghost) -> Controls:
    doing = ghost.sustaining(seat.table)
    listed = {effect.id for effect in doing}
    usable = [each for each in ghost.repertoire if behaviour_of(each).usable(ghost)]
    return {
        "id": ghost.id,
        "alias": "" if seat.table.is_revealed(ghost.name_key) else ghost.alias,
        "seen": seat.table.is_revealed(ghost.presence_key),
        "power_known": seat.table.is_revealed(ghost.numbers_key),
        "pools": pools_shown(seat, ghost),
        "effects": [each for each in effects_shown(seat, ghost) if each["id"] not in listed],
        "touch": ghost.get_touch_display(),
        "story": story(ghost)
        + [("Weakness", ghost.weakness)] * bool(ghost.weakness)
        + [("Notes", ghost.notes)] * bool(ghost.notes),
        "abilities": [_ability(seat, ghost, each) for each in usable],
        "buttons": [
            button for each in by_name.value.values() for button in each.ghost_buttons(seat.table, ghost)
        ],
        "is_demon": ghost.is_demon,
        "away": ghost.fate in Ghost.AWAY,
        "doing": [_effect(seat, effect) for effect in doing],
    }


def still_felt(state: State) -> list[Ghost]:
    """Ghosts in the Grid, or gone for good, that have left a spell or a mess behind for someone to end."""
    sources = dict.fromkeys(
        each.source_id for each in state.all(Effect) if each.source_id and each.origin.ability
    )
    return [ghost for each in sources if not (ghost := state.get(Ghost, each)).at_hand]


def _ability(seat: Seat, ghost: Ghost, ability: Terms) -> AbilityShown:
    if own := behaviour_of(ability).used_through:
        address, _ = address_of(seat, own, ghost=ghost)
    else:
        address = f"{seat.address('use-ability', ghost.id)}?{urlencode({'ability': ability.name})}"
    return {
        "name": ability.name,
        "roll": ability.roll_summary,
        "score": ghost.soul_score(ability) if ghost.is_demon else None,
        "address": address,
    }


def _effect(seat: Seat, effect: Effect) -> Doing:
    behind, on = ability_behind(seat.table, effect), seat.table.get(Character, effect.character_id)
    buttons = [
        button for each in by_name.value.values() for button in each.effect_buttons(seat.table, effect)
    ]
    if behind and resisting.can_be_resisted(behind[1]) and effect.rounds is None:
        buttons.append(Button("A closer look…" if on.is_ghost else "Roll again", "allow-a-roll", on.is_ghost))
    return {
        "id": effect.id,
        "victim": "" if on.is_ghost else on.name,
        "name": effect.name,
        "left": effects.remaining(effect, seat.campaign.clock),
        "until": effect.origin.until,
        "seen_through": effect.details.read(resisting.Doubted).seen_through,
        "buttons": buttons,
    }
