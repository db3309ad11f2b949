from adventures.scenes.script import stage
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.models import Adventure
from exchange.adventures.reading import Manuscript
from exchange.importing.fitting import written_up
from ghosts.models import Ability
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
    return stage(game, script)
