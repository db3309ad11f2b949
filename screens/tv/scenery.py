"""What hangs behind everything else on the screen, and what is heard there."""

from typing import TypedDict

from adventures.scenery import backdrops, setting
from adventures.scenery.backdrops import Light
from adventures.scenes import running_order
from encounters.fight import Fight
from live.regions import Fragment
from screens.tv import tracks
from screens.tv.room import Room


class SceneryShown(TypedDict):
    picture: str
    outdoors: bool
    sounds: str
    is_dark: bool
    is_tense: bool
    music: str


def region(room: Room, fights: list[Fight]) -> list[Fragment]:
    seat, table = room.seat, room.seat.table
    scene, is_tense = running_order.current(table), bool(fights) or tracks.being_played(room) is not None
    if scene:
        scenery = setting.of_a_scene(table, scene)
    else:
        is_out = is_tense or (seat.campaign.adventure_id and running_order.scenes_played(table))
        named = backdrops.called_up_by(fights[0].encounter.name) if fights else None
        scenery = setting.lit(table, named or (setting.of_a_job(table) if is_out else setting.HOME))
    context: SceneryShown = {
        "picture": scenery.address(seat),
        "outdoors": scenery.backdrop.outdoors,
        "sounds": scenery.backdrop.sounds,
        "is_dark": scenery.light in (Light.DUSK, Light.NIGHT),
        "is_tense": is_tense,
        "music": seat.address("scene-music", scene.music_id) if scene and scene.music_id else "",
    }
    return [Fragment(f"scenery-{scenery.name}-{scenery.light}", "screens/tv/scenery.html", context)]
