"""Dividing a scene, and joining two. What was read, billed or rolled goes with its words."""

import re
from typing import cast

from msgspec import structs

from adventures.models import LONGEST_BODY, Scene
from adventures.scenes import filing, running_order, whereabouts
from adventures.scenes.commands.writing import MOST_PICTURES, next_picture_name, put_at, write_scene
from adventures.scenes.cue_kinds import Cue
from adventures.scenes.marking import mark
from adventures.scenes.names import talents_in
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Adventure
from campaigns.web.forms import Edits, apply_edits
from journal.models import FormerName
from rules.refusal import Refusal

_PLACED = re.compile(r"(?<=\]\()[\w-]+(?=[ )])")


@command("split_scene")
def split_scene(game: Game, scene: Scene, edits: Edits, title: str, body: str) -> Scene:
    """`edits` leave the scene its first part, and `body` is the rest."""
    apply_edits(scene, edits)
    if max(len(scene.body), len(body)) > LONGEST_BODY:
        raise Refusal(f"A scene holds at most {LONGEST_BODY:,} characters.")
    adventure = game.get(Adventure, scene.adventure_id) if scene.adventure_id else None
    new = cast(Scene, write_scene.play(game, adventure, title, body))
    put_at(game, new, running_order.on_file(game, scene.adventure_id).index(scene) + 1)
    going, staying = (set(_PLACED.findall(text)) for text in (body, scene.body))
    new.plates = tuple(each for each in scene.plates if each.name in going)
    scene.plates = tuple(each for each in scene.plates if each.name not in going - staying)
    moved, kept = ({cue.key for cue in mark(text, talents_in(game)).all(Cue)} for text in (body, scene.body))
    for beat in running_order.beats_of(game, scene):
        if beat.cue in moved - kept:
            beat.scene_id = new.id
    return new


@command("merge_scene")
def merge_scene(game: Game, scene: Scene) -> Scene:
    """Into the one before it, under a heading. Links to it lead there."""
    scenes = running_order.on_file(game, scene.adventure_id)
    if scenes[0] == scene:
        raise Refusal("There is no scene before that one.")
    first = scenes[scenes.index(scene) - 1]
    ground = running_order.map_of(game, scene)
    if ground and running_order.map_of(game, first):
        raise Refusal("Both scenes have a map, and a scene holds one.")
    if scene.current and not first.played:
        raise Refusal(f"The table is in that scene, and has not seen {first.title}.")
    apart = whereabouts.elsewhere(game)
    if scene in apart or (scene.current and first in apart):
        raise Refusal("The party is split, and Stars are waiting there. Regroup them first.")
    renamed = {}
    for plate in scene.plates:
        renamed[plate.name] = next_picture_name(first)
        first.plates += (structs.replace(plate, name=renamed[plate.name]),)
    body = _PLACED.sub(lambda name: renamed.get(name[0], name[0]), scene.body)
    first.body = f"{first.body.rstrip()}\n\n### {scene.title}\n\n{body}".strip("\n")
    if len(first.body) > LONGEST_BODY or len(first.plates) > MOST_PICTURES:
        raise Refusal(f"A scene holds at most {LONGEST_BODY:,} characters and {MOST_PICTURES} pictures.")
    for beat in running_order.beats_of(game, scene):
        beat.scene_id = first.id
    if ground:
        ground.scene_id = first.id
    first.current, scene.current = first.current or scene.current, False
    filing.throw_out(game, scene)
    game.add(FormerName(thing=first.id, name=scene.title))
    game.say(Kind.SCENE, f"{scene.title} is merged into {first.title}.", needs=GHOSTMASTER_ONLY)
    return first
