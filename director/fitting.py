"""A rolled job's ghost is sized again as its bust begins, for the team that has turned up."""

from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.members import presence
from campaigns.models import Entry
from characters import roster
from characters.models import Person
from director.orders.commands import is_by_post
from encounters.fight import Fight
from encounters.sizing import Sizing, team_of
from rules import words


def _turned_up(game: Game, fight: Fight) -> list[Person]:
    """A Star whose player has not been seen on this job only passes, unless something plays for them."""
    stars = [each for each in roster.stars(game) if fight.place_of(each.id)]
    if game.table.app_member or is_by_post(game.table):
        return stars
    acted = Entry.objects.filter(adventure=fight.encounter.adventure_id).values_list("actor", flat=True)
    players = {each.id for each in game.table.people if not each.is_ghostmaster}
    absent = players - {*acted, *presence.connected(game.campaign)}
    # With no player at a screen, the Ghostmaster is rolling for them all.
    return stars if absent == players else [each for each in stars if each.player_id not in absent]


def fit_the_team(game: Game, fight: Fight) -> None:
    """It moves by the difference, so a Ghostmaster's own change to its Power still counts."""
    encounter = fight.encounter
    ghost = max((ghost for _, ghost in fight.ghosts()), key=lambda each: each.full_power, default=None)
    if not (encounter.sized_for and ghost) or game.is_revealed(ghost.key("power")):
        return
    if not (team := team_of(game, _turned_up(game, fight))):
        return
    suits = Sizing.of(team, game.rules).power
    was, power = ghost.full_power, max(ghost.full_power + suits - encounter.sized_for, 1)
    if power != was and ghost.power == was:
        ghost.power = ghost.full_power = power
        news = f" is sized for the {words.count(len(team), 'armed Star')} here: Power {power}, and not {was}."
        game.say(Kind.GHOST, ghost, news, needs=GHOSTMASTER_ONLY)
