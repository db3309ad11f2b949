"""The adventure that comes with Firehouse."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.models import Adventure
from campaigns.wording import GHOSTMASTER_ONLY
from characters import roster
from characters.commands.people import make_extra
from encounters.commands import staging
from ghosts.commands.cards import write_card
from ghosts.models import GhostCard
from play.journal.commands import write_page
from play.models import Page
from rules.pools import TRAITS, Talent, Trait
from rules.refusal import Refusal

FILE = Path(__file__).parents[1] / "content" / "adventure.toml"


@cache
def script() -> dict[str, Any]:
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


@command("add_shipped_adventure")
def add_shipped_adventure(game: Game) -> Adventure:
    case = script()
    if any(each.title == case["title"] for each in game.all(Adventure)):
        raise Refusal(f"{case['title']} is already in the case files.")
    details = {name: case[name] for name in ("title", "client", "place", "fee", "briefing", "notes")}
    adventure = game.add(Adventure(**details))
    # Discarding the adventure leaves its Extras, cards and pages behind, and they are not made twice.
    extras = {each["name"]: _extra(game, each) for each in case["extra"]}
    cards = {each["name"]: _card(game, each) for each in case["ghost"]}
    adventure.cast = tuple(extra.id for extra in extras.values())
    adventure.cards = tuple(card.id for card in cards.values())

    for scene in case["encounter"]:
        people = [*roster.stars(game), *(extras[name] for name in scene["extras"])]
        encounter: Any = staging.prepare_encounter.play(
            game, scene["name"], people, notes=scene["notes"], adventure=adventure
        )
        for name in scene["ghosts"]:
            staging.add_ghost.play(game, encounter, cards[name])
    for page in case["page"]:
        _page(game, page).adventure_id = adventure.id

    game.lines.clear()  # One line says it better than the forty that its parts would.
    game.say(Kind.ADVENTURE, f"Added to the case files: {adventure.title}.", needs=GHOSTMASTER_ONLY)
    return adventure


def _extra(game: Game, extra: dict[str, Any]) -> Any:
    if left := [each for each in roster.extras(game) if each.name == extra["name"]]:
        return left[0]
    scores = {trait: extra[trait] for trait in TRAITS}
    talents = [Talent(each["name"], Trait(each["trait"])) for each in extra["talents"]]
    return make_extra.play(game, extra["name"], scores, talents, extra["goal"], extra["notes"])


def _card(game: Game, ghost: dict[str, Any]) -> Any:
    if left := game.take(GhostCard.objects.filter(campaign=game.campaign, name=ghost["name"])):
        return left[0]
    return write_card.play(game, **ghost | {"abilities": tuple(ghost["abilities"])})


def _page(game: Game, page: dict[str, Any]) -> Any:
    if left := game.take(Page.objects.filter(author=game.member, title=page["title"])):
        return left[0]
    return write_page.play(game, page["title"], page["body"], is_handout=page["handout"])
