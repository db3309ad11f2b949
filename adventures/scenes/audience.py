"""A scene as the players and the table screen get it."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from adventures.models import Scene
from adventures.scenes import case_board, map_panels, pictures, running_order
from adventures.scenes.case_board import Acquaintance
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from characters.models import Person
from journal import markdown
from journal.handouts import Images
from live.regions import Fragment, Regions
from toolkit import private


@dataclass(frozen=True)
class Setting:
    name: str
    picture: markdown.Image | None
    caption: str


@dataclass(frozen=True)
class OnShow:
    """An Extra with any `words`, or else a `passage`, a picture, or both."""

    who: Acquaintance | None = None
    words: str = ""
    passage: SafeString | None = None
    picture: markdown.Image | None = None


def setting(seat: Seat) -> Setting | None:
    scene = running_order.current(seat.table)
    if scene is None:
        return None
    cover = pictures.cover(scene)
    return Setting(scene.name, pictures.image(seat, cover) if cover else None, cover.caption if cover else "")


def on_show(seat: Seat) -> OnShow | None:
    spotlight, scene = running_order.spotlight(seat.table), running_order.current(seat.table)
    if spotlight is None:
        return None
    if spotlight.extra_id:
        extra = seat.table.get(Person, spotlight.extra_id)
        return OnShow(Acquaintance.of(seat, extra), spotlight.text) if extra.visible_to(seat) else None
    scene = scene or Scene()
    shown = (pictures.image(seat, each) for each in scene.plates if each.picture == spotlight.picture_id)
    return OnShow(passage=_passage(spotlight.text, pictures.images(seat, scene)), picture=next(shown, None))


def briefing(job: Adventure) -> SafeString:
    return _passage(private.for_players(job.briefing), ())


def _before_the_first_scene(seat: Seat) -> tuple[Setting | None, OnShow | None]:
    job = seat.campaign.adventure_id and seat.table.get(Adventure, seat.campaign.adventure_id)
    if not (job and briefing(job)) or running_order.scenes_played(seat.table):
        return None, None
    return Setting(job.title, None, ""), OnShow(passage=briefing(job))


@lru_cache(maxsize=64)
def _passage(text: str, images: Images) -> SafeString:
    return markdown.render(text, images=dict(images), top=3)


def regions(seat: Seat, *, in_a_fight: bool) -> Regions:
    """In a fight only what the Ghostmaster has put on show is left, and the map is the fight's."""

    def build() -> list[Fragment]:
        where, shown = None if in_a_fight else setting(seat), on_show(seat)
        if not (where or shown or in_a_fight):
            where, shown = _before_the_first_scene(seat)
        context = {"setting": where, "shown": shown}
        return [Fragment("setting", "adventures/scenes/setting.html", context)] if where or shown else []

    staged = seat.table.once(("scene", seat.audience, in_a_fight), build)
    if in_a_fight:
        return {"scene": staged}
    return {"scene": [*staged, *case_board.region(seat)], **map_panels.regions(seat)}
