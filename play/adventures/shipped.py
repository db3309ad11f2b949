"""The adventure that comes with Firehouse."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.boundary import command
from campaigns.game import Game
from campaigns.models import Adventure
from play.scenes.commands.writing import cut_notes
from play.scenes.script import EncounterScript, ExtraScript, GhostScript, PageScript, Script, stage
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
    adventure = stage(game, _as_script(case))
    cut_notes(game, adventure)
    return adventure


def _as_script(case: dict[str, Any]) -> Script:
    return Script(
        **{name: case[name] for name in ("title", "client", "place", "fee", "briefing", "notes")},
        extras=[_extra(each) for each in case["extra"]],
        ghosts=[GhostScript(each["name"], each) for each in case["ghost"]],
        handouts=[PageScript(each["title"], each["body"], each["handout"]) for each in case["page"]],
        encounters=[EncounterScript(**each) for each in case["encounter"]],
    )


def _extra(extra: dict[str, Any]) -> ExtraScript:
    scores = {trait: extra[trait] for trait in TRAITS}
    talents = [Talent(each["name"], Trait(each["trait"])) for each in extra["talents"]]
    return ExtraScript(extra["name"], scores, talents, extra["goal"], extra.get("manner", ""), extra["notes"])
