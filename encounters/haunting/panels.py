"""What the Ghostmaster's panel shows of a ghost's abilities and their victims."""

from campaigns.seats import Seat
from characters import effects
from characters.models import Character, Effect
from characters.panels import Card, effect_cards, pool_cards
from encounters.haunting import paralysis, resisting
from encounters.haunting.attempt import ability_behind
from ghosts.guide import story
from ghosts.models import Ghost
from ghosts.models.ghost import DRAINING
from rules.abilities import Does, Terms


def controls(seat: Seat, ghost: Ghost) -> Card:
    doing = ghost.sustaining(seat.table)
    listed = {effect.id for effect in doing}
    return {
        "id": ghost.id,
        "alias": "" if seat.table.is_revealed(ghost.name_key) else ghost.alias,
        "seen": seat.table.is_revealed(ghost.presence_key),
        "power_known": seat.table.is_revealed(ghost.numbers_key),
        "pools": pool_cards(seat, ghost),
        "effects": [each for each in effect_cards(seat, ghost) if each["id"] not in listed],
        "touch": ghost.get_touch_display(),
        "story": story(ghost) + [("Notes", ghost.notes)] * bool(ghost.notes),
        "abilities": [_ability(ghost, each) for each in ghost.repertoire],
        "is_demon": ghost.is_demon,
        "solid": bool(ghost.shares or ghost.materialized),
        "solid_for_good": ghost.materialized,
        "away": ghost.fate in Ghost.AWAY,
        "concentrating": any(effect.kind == paralysis.PARALYZED for effect in doing),
        "doing": [_effect(seat, effect) for effect in doing],
    }


def _ability(ghost: Ghost, ability: Terms) -> Card:
    return {
        "name": ability.name,
        "roll": ability.roll_summary,
        "score": ghost.soul_score(ability) if ghost.is_demon else None,
        "materializes": ability.does == Does.MATERIALIZE,
    }


def _effect(seat: Seat, effect: Effect) -> Card:
    behind, on = ability_behind(seat.table, effect), seat.table.get(Character, effect.character_id)
    return {
        "id": effect.id,
        "victim": "" if on.is_ghost else on.name,
        "name": effect.name,
        "left": effects.remaining(effect, seat.campaign.clock),
        "until": effect.details.get("until", ""),
        "seen_through": effect.details.get("seen_through", []),
        "resistible": bool(behind and resisting.can_be_resisted(behind[1])) and effect.rounds is None,
        "draining": effect.kind == DRAINING,
    }
