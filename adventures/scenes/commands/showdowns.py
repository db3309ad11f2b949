"""Starting a scene's encounter."""

from adventures.scenes import filing, running_order
from adventures.scenes.exploring import Exploration
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from characters import roster
from encounters.commands import staging
from encounters.fight import Fight
from encounters.models import Encounter
from maps.board import Board
from maps.models import HexMap, Token
from rules.refusal import Refusal


@command("send_in_the_team")
def send_in_the_team(game: Game, encounter: Encounter) -> Encounter:
    """Starts or resumes it with every Star. One with no map is fought where they have been exploring."""
    if encounter.state not in (Encounter.State.PREPARED, Encounter.State.PAUSED):
        raise Refusal(f"That encounter is already {encounter.state}.")
    if not roster.stars(game):
        raise Refusal("Nobody works here yet. Invite the players first.")
    fight = Fight(game, encounter)
    for star in roster.stars(game):
        if not fight.place_of(star.id):
            staging.enter(game, encounter, star)
    if encounter.state == Encounter.State.PREPARED and not Board.of(fight):
        _hand_over_the_map(game, fight)
    filing.clear_the_spotlight(game)
    staging.start_encounter.play(game, encounter)
    return encounter


def _hand_over_the_map(game: Game, fight: Fight) -> None:
    scene = running_order.current(game)
    ground = running_order.map_of(game, scene) if scene else None
    if ground is None or not ground.shown:
        return
    copied = {
        name: getattr(ground, name)
        for name in ("columns", "rows", "metres", "picture_id", "walls", "fog", "labels")
    }
    hex_map = game.add(HexMap(encounter_id=fight.encounter.id, **copied))
    for character, at in Exploration(game, ground).places().items():
        if place := fight.place_of(character.id):
            game.add(Token(map_id=hex_map.id, participant_id=place.id, at=str(at)))
