from dataclasses import replace

from adventures.scenes.script import GhostScript, stage
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.models import Adventure
from exchange.adventures.reading import Manuscript
from exchange.importing.fitting import written_up
from ghosts.models import Ability
from rules.dice import d6
from rules.ghosts import TOUCH_BY_FACE
from rules.refusal import Refusal


@command("import_adventure")
def import_adventure(game: Game, manuscript: Manuscript) -> Adventure:
    script = manuscript.script
    if any(each.title == script.title for each in game.all(Adventure)):
        raise Refusal(f"{script.title} is already in the case files. Discard or rename that one first.")
    known = {name.casefold() for name in Ability.terms_in(game.campaign)}
    for ability in manuscript.new_abilities:
        if ability.name.casefold() not in known:
            known.add(ability.name.casefold())
            game.add(written_up(ability))
    return stage(game, replace(script, ghosts=[_with_a_touch(game, each) for each in script.ghosts]))


def _with_a_touch(game: Game, ghost: GhostScript) -> GhostScript:
    if "touch" in ghost.fields:
        return ghost
    return replace(ghost, fields={**ghost.fields, "touch": TOUCH_BY_FACE[d6(game.dice)]})
