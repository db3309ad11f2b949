"""Characters as plain data for templates, with whatever the viewer may not know left out."""

from collections import Counter, defaultdict
from typing import TypedDict
from urllib.parse import urlencode
from uuid import UUID

from django.http import QueryDict

from campaigns.log.wording import read
from campaigns.members.seats import Seat
from characters import effects, portraits, prompts, rolling, roster
from characters.commands import injuries
from characters.models import Character, Decision, Effect, Offer, Person, Prompt, Suggestion
from live.regions import Fragment

DECISIONS_OF_A_KIND = 12


class PoolShown(TypedDict):
    name: str
    trait: str
    dice: int
    is_talent: bool
    # What the Trait is when nothing ails it, if something does.
    usual: int | None


class EffectShown(TypedDict):
    id: UUID
    name: str
    left: str
    until: str
    disables: bool
    changes: list[str]


class PersonShown(TypedDict):
    id: UUID
    name: str
    is_star: bool
    goal: str
    portrait: str
    player: str
    points: int
    pools: list[PoolShown]
    effects: list[EffectShown]
    toasted: list[str]
    retired: bool
    met: bool


class CharacterLink(TypedDict):
    id: UUID
    name: str


class Demand(CharacterLink):
    is_ghostmaster: bool


class PromptShown(Demand):
    is_star: bool
    purpose: str
    pool: str
    dice: int
    difficulty: int | None
    refusable: str
    one_of_several: bool


class OfferShown(Demand):
    star: UUID
    short: bool
    what: str
    explanation: str
    points: int
    countered: bool
    awaits_me: bool
    can_accept: bool
    can_name_a_price: bool


class AilmentShown(Demand):
    person: UUID
    what: str
    is_wound: bool
    can_lessen: bool


class DecisionShown(TypedDict):
    id: UUID
    kind: str
    summary: str
    person: UUID
    level: int
    ghost: bool
    # What a gadget would add.
    dice: int
    suggestions: tuple[Suggestion, ...]
    tip: int


class OlderDecisions(TypedDict):
    waiting: int
    query: str


def name_of(seat: Seat, character: Character) -> str:
    """Only the Ghostmaster sees ghosts of one name numbered, since the numbers count hidden ones."""
    if not (seat.is_ghostmaster and character.is_ghost):
        return read(character.mention(), seat.knows)
    numbered = seat.table.once("namesakes", lambda: _numbered(seat.table.all(type(character))))
    return numbered.get(character.id, character.name)


def _numbered(characters: list[Character]) -> dict[UUID, str]:
    by_name: dict[str, list[UUID]] = defaultdict(list)
    for character in characters:
        by_name[character.name].append(character.id)
    return {
        id_: f"{name} #{number}"
        for name, ids in by_name.items()
        for number, id_ in enumerate(ids, 1)
        if len(ids) > 1
    }


def shows_upload(seat: Seat, character: Character) -> bool:
    return character.portrait_id is not None and seat.knows(character.name_key)


def portrait_of(seat: Seat, character: Character) -> str:
    """The address of their picture or drawn face. Only someone unknown to this seat has neither."""
    if not seat.knows(character.presence_key):
        return ""
    if shows_upload(seat, character):
        return seat.address("portrait", character.id, character.portrait_id)
    return portraits.address(character.kind, character.face_code)


def pools_shown(seat: Seat, character: Character) -> list[PoolShown]:
    scores = character.scores(seat.table)
    return [
        {
            "name": pool.name,
            "trait": pool.trait,
            "dice": pool.dice,
            "is_talent": pool.is_talent,
            "usual": scores[pool.trait] if not pool.is_talent and scores[pool.trait] != pool.dice else None,
        }
        for pool in roster.pools_of(seat.table, character)
    ]


def effects_shown(seat: Seat, character: Character) -> list[EffectShown]:
    return [
        {
            "id": effect.id,
            "name": effect.name,
            "left": effects.remaining(effect, seat.campaign.clock),
            "until": effect.origin.until if seat.is_ghostmaster else "",
            "disables": effect.disables,
            "changes": [
                f"{each.trait.label} {'halved' if each.halves else format(each.dice, '+')}"
                for each in effect.modifiers
            ],
        }
        for effect in roster.effects_on(seat.table, character)
        if seat.is_ghostmaster or not effect.origin.secret
    ]


def person_shown(seat: Seat, person: Person) -> PersonShown:
    """For a Star, or for an Extra as the Ghostmaster sees them."""

    def build() -> PersonShown:
        player = seat.table.members.get(person.player_id) if person.player_id else None
        return {
            "id": person.id,
            "name": person.name,
            "is_star": person.is_star,
            "goal": person.goal,
            "portrait": portrait_of(seat, person),
            "player": player.name if player else "",
            "points": person.points,
            "pools": pools_shown(seat, person),
            "effects": effects_shown(seat, person),
            "toasted": [item.name for item in person.kit if item.toasted],
            "retired": person.retired,
            "met": seat.table.is_revealed(person.presence_key),
        }

    return seat.table.once(("person", person.id, seat.audience), build)


def demands(seat: Seat) -> list[Fragment]:
    """What is waiting for this seat: prompts, offers and fresh injuries."""
    table = seat.table
    ailments = [each for each in table.all(Effect) if each.kind in (injuries.WOUND, injuries.DAYS_OWED)]
    return [
        *(_prompt(seat, prompt) for prompt in prompts.waiting(table) if prompt.controlled_by(seat)),
        *(_offer(seat, offer) for offer in table.all(Offer) if offer.controlled_by(seat)),
        *(_ailment(seat, effect) for effect in ailments if effect.controlled_by(seat)),
    ]


def decisions(seat: Seat, query: QueryDict) -> list[Fragment]:
    """The Ghostmaster's desk, newest first. Older ones come up as these are settled, or when asked for."""
    waiting = seat.table.all(Decision) if seat.is_ghostmaster else []
    counted: Counter[str] = Counter()
    shown = []
    for decision in reversed(waiting):
        counted[decision.kind] += 1
        if counted[decision.kind] <= DECISIONS_OF_A_KIND or "desk" in query:
            shown.append(_decision(seat, decision))
    if older := len(waiting) - len(shown):
        asked = {name: query[name] for name in ("encounter", "page") if name in query} | {"desk": "all"}
        context = OlderDecisions(waiting=older, query=urlencode(asked))
        shown.append(Fragment("older-decisions", "characters/older_decisions.html", context))
    return shown


def _prompt(seat: Seat, prompt: Prompt) -> Fragment:
    character, ask = seat.table.get(Character, prompt.character_id), prompt.ask
    pool = rolling.open_pools(seat.table, character, ask)[0]
    context: PromptShown = {
        "id": prompt.id,
        "name": name_of(seat, character),
        "is_star": character.is_star,
        "purpose": read(ask.purpose, seat.knows),
        "pool": pool.name,
        "dice": max(pool.dice, 1),
        "difficulty": ask.difficulty if seat.knows(ask.difficulty_needs) else None,
        "refusable": ask.refusable,
        "one_of_several": seat.is_ghostmaster
        and sum(each.ask.one_of_many for each in prompts.group_of(seat.table, prompt)) > 1,
        "is_ghostmaster": seat.is_ghostmaster,
    }
    return Fragment(f"prompt-{prompt.id.hex}", "characters/prompt.html", context)


def _offer(seat: Seat, offer: Offer) -> Fragment:
    star = seat.table.get(Person, offer.star_id)
    context: OfferShown = {
        "id": offer.id,
        "star": star.id,
        "name": star.name,
        "short": star.points < offer.points,
        "what": offer.what,
        "explanation": offer.explanation,
        "points": offer.points,
        "countered": offer.countered,
        "awaits_me": offer.countered != seat.is_ghostmaster,
        "can_accept": offer.countered or seat.is_ghostmaster,
        "can_name_a_price": seat.is_ghostmaster,
        "is_ghostmaster": seat.is_ghostmaster,
    }
    return Fragment(f"offer-{offer.id.hex}", "characters/offer.html", context)


def _ailment(seat: Seat, effect: Effect) -> Fragment:
    person = seat.table.get(Character, effect.character_id)
    context: AilmentShown = {
        "id": effect.id,
        "person": person.id,
        "name": person.name,
        "what": effect.name,
        "is_wound": effect.kind == injuries.WOUND,
        "can_lessen": person.is_star and effect.amount > 1,
        "is_ghostmaster": seat.is_ghostmaster,
    }
    return Fragment(f"ailment-{effect.id.hex}", "characters/ailment.html", context)


def _decision(seat: Seat, decision: Decision) -> Fragment:
    context: DecisionShown = {
        "id": decision.id,
        "kind": decision.kind,
        "summary": decision.summary,
        "person": decision.character_id,
        "level": decision.level,
        "ghost": bool(decision.throw and decision.throw.roll.ghost),
        "dice": decision.design.dice if decision.design else 0,
        "suggestions": decision.box.suggestions if decision.box else (),
        "tip": seat.campaign.house_rules.tip_points,
    }
    return Fragment(f"decision-{decision.id.hex}", "characters/decision.html", context)
