"""Going from scene to scene, and showing the table what is in one."""

from typing import cast
from uuid import UUID

from adventures import voices
from adventures.models import UNNAMED, Scene, Spotlight
from adventures.scenes import filing, regrouping, running_order, whereabouts
from adventures.scenes.commands import writing
from adventures.scenes.cue_kinds import Cue
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.log.events import ExtraShown, ExtraSpeaks, Kind, SceneBegins
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Adventure
from characters.commands.people import introduce
from characters.models import Person
from journal import markdown
from journal.models import Page
from rules.refusal import Refusal
from toolkit import private


@command("begin_scene")
def begin_scene(game: Game, scene: Scene) -> Scene:
    """Those in the current scene go there, joining any who wait. They get its name and picture."""
    if scene.current:
        raise Refusal("That is the scene you are in.")
    check_part_of_the_job(game, scene)
    going, is_new = whereabouts.present(game), not scene.played
    under_way = whereabouts.fights_in(game, scene) if whereabouts.stars_in(game, scene) else []
    filing.leave_the_scene(game)
    clear_the_table(game)
    regrouping.take_up(game, scene)
    who = (
        f" for {whereabouts.named(whereabouts.present(game))}" if going and whereabouts.is_split(game) else ""
    )
    game.say(Kind.SCENE, f"Scene{who}: {scene.name}", event=SceneBegins(scene.id, scene.name))
    if is_new:
        arrive(game, scene)
    regrouping.walk_in_on(game, under_way, going)
    regrouping.compare_notes(game)
    return scene


def check_part_of_the_job(game: Game, scene: Scene) -> None:
    if scene.adventure_id != game.campaign.adventure_id:
        raise Refusal("That scene is not part of the job under way.")
    game.read("adventure_id")


def arrive(game: Game, scene: Scene) -> None:
    for cue in Playbook(game, scene).marked.all(Cue)[:1]:
        cue.head_a_scene(game, scene)


def clear_the_table(game: Game) -> None:
    """A handout stays in the journal, and makes way for what is shown next."""
    filing.clear_the_spotlight(game)
    for page in game.all(Page):
        page.showing = False


@command("improvise_scene")
def improvise_scene(game: Game) -> Scene:
    job, now = game.campaign.adventure_id, running_order.current(game)
    scene = cast(Scene, writing.write_scene.play(game, game.get(Adventure, job) if job else None, UNNAMED))
    game.lines.pop()
    writing.put_at(game, scene, running_order.scenes_of(game, job).index(now) + 1 if now else 0)
    begin_scene.play(game, scene)
    return scene


@command("end_scene")
def end_scene(game: Game, scene: Scene) -> None:
    """Without beginning another. One improvised between jobs is kept only if something was put in it."""
    if not scene.current:
        raise Refusal("That scene has already ended.")
    game.say(Kind.SCENE, "The scene ends.")
    filing.go_back_to_the_others(game)
    if not (
        scene.adventure_id
        or scene.body
        or scene.plates
        or scene.music_id
        or running_order.map_of(game, scene)
    ):
        filing.throw_out(game, scene)


def put_on_show(game: Game, spotlight: Spotlight) -> None:
    clear_the_table(game)
    game.add(spotlight)


@command("show_scene_picture")
def show_scene_picture(game: Game, scene: Scene, picture: UUID) -> None:
    plate = next((each for each in scene.plates if each.picture == picture), None)
    if plate is None or not scene.current:
        raise Gone
    put_on_show(
        game, Spotlight(picture_id=picture, text=markdown.literal(private.for_players(plate.caption)))
    )
    game.say(Kind.SCENE, "The Ghostmaster shows a picture.")


def _bring_on(game: Game, extra: Person, words: str = "") -> None:
    if extra.is_star or extra.retired:
        raise Refusal(f"{extra.name} is not an Extra in play.")
    if not game.is_revealed(extra.presence_key):
        introduce.play(game, extra)
    put_on_show(game, Spotlight(extra_id=extra.id, text=words))


@command("show_extra")
def show_extra(game: Game, extra: Person) -> None:
    _bring_on(game, extra)
    game.say(Kind.SCENE, "All eyes are on ", extra, ".", event=ExtraShown(extra.id))


@command("speak_as")
def speak_as(game: Game, extra: Person, words: str) -> None:
    source, plain = voices.as_kept(voices.without_remarks(words))
    _bring_on(game, extra, plain)
    game.say(Kind.SCENE, extra, f": “{plain}”", event=ExtraSpeaks(extra.id, plain, extra.name, source))


@command("clear_spotlight")
def clear_spotlight(game: Game) -> None:
    if not game.all(Spotlight, scene_id=None):
        raise Refusal("Nothing is on show.")
    filing.clear_the_spotlight(game)
    game.say(Kind.SCENE, "What was on show is put away.", needs=GHOSTMASTER_ONLY)
