"""Going from scene to scene."""

from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from play.scenes import running_order
from play.scenes.models import Scene, Spotlight
from rules.refusal import Refusal


@command("begin_scene")
def begin_scene(game: Game, scene: Scene) -> Scene:
    """The players learn its name and see its picture."""
    if scene.current:
        raise Refusal("That is the scene you are in.")
    if scene.adventure_id != game.campaign.adventure_id:
        raise Refusal("That scene is not part of the job under way.")
    game.read("adventure_id")
    leave_the_scene(game)
    scene.current = scene.played = True
    game.say(Kind.ADVENTURE, f"Scene: {scene.name}.")
    return scene


def leave_the_scene(game: Game) -> None:
    if scene := running_order.current(game):
        scene.current = False
    for spotlight in game.all(Spotlight):
        game.remove(spotlight)
