"""Starting a scene's encounter."""

from adventures.scenes import filing, whereabouts
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from characters import roster
from encounters.commands import staging
from encounters.fight import Fight
from encounters.models import Encounter
from rules.refusal import Refusal


@command("send_in_the_team")
def send_in_the_team(game: Game, encounter: Encounter) -> Encounter:
    """Starts or resumes it with the Stars who are in the current scene, and no others."""
    if encounter.state not in (Encounter.State.PREPARED, Encounter.State.PAUSED):
        raise Refusal(f"That encounter is already {encounter.state}.")
    if not roster.stars(game):
        raise Refusal("Nobody works here yet. Invite the players first.")
    fight = Fight(game, encounter)
    if not (present := whereabouts.present(game)):
        raise Refusal("No Star is in this scene.")
    for star in roster.stars(game):
        place = fight.place_of(star.id)
        if star in present and not place:
            staging.enter(game, encounter, star)
        elif place and star not in present:
            staging.leave(game, fight, place)
    filing.clear_the_spotlight(game)
    staging.start_encounter.play(game, encounter)
    return encounter
