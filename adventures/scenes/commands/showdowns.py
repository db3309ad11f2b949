"""Starting a scene's encounter."""

from adventures.scenes import filing
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from characters import roster
from encounters.commands import staging
from encounters.fight import Fight
from encounters.models import Encounter
from rules.refusal import Refusal


@command("send_in_the_team")
def send_in_the_team(game: Game, encounter: Encounter) -> Encounter:
    """Starts or resumes it with every Star."""
    if encounter.state not in (Encounter.State.PREPARED, Encounter.State.PAUSED):
        raise Refusal(f"That encounter is already {encounter.state}.")
    if not roster.stars(game):
        raise Refusal("Nobody works here yet. Invite the players first.")
    fight = Fight(game, encounter)
    for star in roster.stars(game):
        if not fight.place_of(star.id):
            staging.enter(game, encounter, star)
    filing.clear_the_spotlight(game)
    staging.start_encounter.play(game, encounter)
    return encounter
