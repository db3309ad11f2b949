"""Writing scenes, and putting them in order."""

from collections.abc import Collection
from itertools import count

from adventures.models import LONGEST_BODY, MOST_SCENES, Scene
from adventures.scenes import filing, notes, running_order
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Adventure, Picture
from campaigns.web.forms import Edits, apply_edits
from journal.models import Plate
from rules.refusal import Refusal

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
    game.say(Kind.SCENE, f"New scene: {title}.", needs=GHOSTMASTER_ONLY)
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


@command("edit_scene")
def edit_scene(
    game: Game,
    scene: Scene,
    edits: Edits,
    picture: Picture | None = None,
    caption: str = "",
    without: Collection[str] = (),
) -> Scene:
    """`without` names pictures to take off."""
    apply_edits(scene, edits)
    scene.plates = tuple(plate for plate in scene.plates if plate.name not in without)
    if picture:
        paste(game, scene, picture, caption)
    if game.has_changed(scene):
        game.say(Kind.SCENE, f"Scene edited: {scene.title}.", needs=GHOSTMASTER_ONLY)
    return scene


@command("add_to_scene")
def add_to_scene(game: Game, scene: Scene, words: str) -> None:
    body = f"{scene.body.rstrip()}\n\n{words}".lstrip("\n")
    if len(body) > LONGEST_BODY:
        raise Refusal(f"A scene holds at most {LONGEST_BODY:,} characters. Begin another.")
    scene.body = body
    game.say(Kind.SCENE, f"Added to the scene: {scene.title}.", needs=GHOSTMASTER_ONLY)


@command("move_scene")
def move_scene(game: Game, scene: Scene, by: int) -> None:
    scenes = running_order.on_file(game, scene.adventure_id)
    place = scenes.index(scene) + by
    if not 0 <= place < len(scenes):
        raise Refusal(f"That scene is already the {'first' if by < 0 else 'last'}.")
    put_at(game, scene, place)
    game.say(Kind.SCENE, f"{scene.title} moves {'up' if by < 0 else 'down'}.", needs=GHOSTMASTER_ONLY)


def put_at(game: Game, scene: Scene, place: int) -> None:
    scenes = [each for each in running_order.on_file(game, scene.adventure_id) if each != scene]
    scenes.insert(place, scene)
    for position, each in enumerate(scenes):
        each.position = position


@command("remove_scene")
def remove_scene(game: Game, scene: Scene) -> None:
    """The clues that were found in it stay on the case board."""
    filing.throw_out(game, scene)
    game.say(Kind.SCENE, f"Scene removed: {scene.title}.", needs=GHOSTMASTER_ONLY)


@command("cut_notes_into_scenes")
def cut_notes_into_scenes(game: Game, adventure: Adventure) -> None:
    if not cut_notes(game, adventure):
        raise Refusal("The notes have no heading that is not already a scene.")
    game.say(Kind.SCENE, f"The notes of {adventure.title} become scenes.", needs=GHOSTMASTER_ONLY)


def cut_notes(game: Game, adventure: Adventure) -> bool:
    others = running_order.on_file(game, adventure.id)
    new = list(notes.as_scenes(adventure.notes, {each.cut_from for each in others}))
    for position, fields in enumerate(
        new[: MOST_SCENES - len(others)], others[-1].position + 1 if others else 0
    ):
        game.add(Scene(adventure_id=adventure.id, position=position, shelved=not adventure.at_hand, **fields))
    return bool(new)
