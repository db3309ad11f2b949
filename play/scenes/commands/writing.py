"""Writing scenes, and putting them in order."""

from itertools import count

from campaigns.boundary import command
from campaigns.events import Kind
from campaigns.game import Game
from campaigns.models import Adventure, Picture
from campaigns.wording import GHOSTMASTER_ONLY
from play.models import Plate
from play.scenes import running_order
from play.scenes.models import Scene
from rules.refusal import Refusal

MOST_SCENES = 200
MOST_PICTURES = 20


@command("write_scene")
def write_scene(
    game: Game,
    adventure: Adventure | None,
    title: str,
    body: str = "",
    aside: bool = False,
    picture: Picture | None = None,
    caption: str = "",
) -> Scene:
    others = running_order.on_file(game, adventure.id if adventure else None)
    if len(others) >= MOST_SCENES:
        raise Refusal(f"An adventure has at most {MOST_SCENES} scenes.")
    scene = Scene(
        adventure_id=adventure.id if adventure else None,
        title=title,
        body=body,
        aside=aside,
        position=others[-1].position + 1 if others else 0,
        shelved=adventure is not None and adventure.state == Adventure.State.CLOSED,
    )
    game.add(scene)
    if picture:
        paste(game, scene, picture, caption)
    game.say(Kind.ADVENTURE, f"New scene: {title}.", needs=GHOSTMASTER_ONLY)
    return scene


def paste(game: Game, scene: Scene, picture: Picture, caption: str = "", name: str = "") -> None:
    if len(scene.plates) >= MOST_PICTURES:
        raise Refusal(f"A scene holds at most {MOST_PICTURES} pictures.")
    if picture not in game.appended:
        game.append(picture)
    name = name or next_picture_name(scene)
    scene.plates += (Plate(name, picture.id, picture.width, picture.height, caption),)


def next_picture_name(scene: Scene) -> str:
    taken = {plate.name for plate in scene.plates}
    return next(name for number in count(1) if (name := f"picture-{number}") not in taken)
