"""Splitting the party, cutting between its scenes, and bringing it together again."""

from collections.abc import Sequence
from typing import cast

from adventures.models import UNNAMED, Scene
from adventures.scenes import filing, regrouping, running_order, whereabouts
from adventures.scenes.commands import playing, writing
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind, SceneBegins
from campaigns.models import Adventure
from characters import roster
from characters.models import Person
from encounters.fight import fight_of
from rules.refusal import Refusal


def _here(game: Game) -> Scene:
    if (here := running_order.current(game)) is None:
        raise Refusal("Begin a scene first, for those who stay behind.")
    game.read(here)
    return here


@command("send_stars")
def send_stars(game: Game, scene: Scene | None, stars: Sequence[Person], title: str = "") -> Scene:
    """With no scene, to a blank one. The Ghostmaster stays in the current scene, unless it is left empty."""
    here = _here(game)
    scene = scene or _somewhere_new(game, here, stars, title or UNNAMED)
    playing.check_part_of_the_job(game, scene)
    there = whereabouts.stars_in(game, scene)
    going = [star for star in roster.stars(game) if star in stars and star not in there]
    if not going:
        raise Refusal("They are there already.")
    _check_free_to_go(game, going, scene)
    under_way, is_new = whereabouts.fights_in(game, scene), not scene.played
    for other in whereabouts.elsewhere(game):
        regrouping.call_away(game, other, going)
    regrouping.stars_part(game, [*there, *going], going)
    if not scene.current:
        scene.waiting, scene.played = tuple(star.id for star in (*there, *going)), True
    goes = f"{whereabouts.named(going)} {'goes' if len(going) == 1 else 'go'}"
    game.read(*going)
    game.say(
        Kind.SCENE, f"{goes} to: {scene.name}", event=None if there else SceneBegins(scene.id, scene.name)
    )
    if not whereabouts.present(game):
        filing.leave_the_scene(game)
        regrouping.take_up(game, scene)
    if is_new:
        playing.arrive(game, scene)
    regrouping.walk_in_on(game, under_way if there or scene == here else [], going)
    regrouping.compare_notes(game)
    return scene


def _somewhere_new(game: Game, here: Scene, stars: Sequence[Person], title: str) -> Scene:
    for scene in running_order.scenes_of(game, here.adventure_id):
        if scene.title == title and set(whereabouts.stars_in(game, scene)) == set(stars):
            return scene
    job = game.get(Adventure, here.adventure_id) if here.adventure_id else None
    scene = cast(Scene, writing.write_scene.play(game, job, title, aside=True))
    game.lines.pop()
    return scene


def _check_free_to_go(game: Game, stars: Sequence[Person], scene: Scene) -> None:
    for star in stars:
        fight = fight_of(game, star.id)
        if fight and not (whereabouts.stars_in(game, scene) and whereabouts.is_fought_in(fight, scene)):
            raise Refusal(
                f"{star.name} is in the middle of {fight.encounter.name}. Take them out of it, or pause it."
            )


@command("cut_to")
def cut_to(game: Game, scene: Scene) -> Scene:
    """Nobody moves. The dashboard and the table screen turn to those who are waiting there."""
    if not (stars := whereabouts.elsewhere(game).get(scene)):
        raise Refusal("That is the scene you are in." if scene.current else "Nobody is in that scene now.")
    if here := running_order.current(game):
        regrouping.leave_waiting(game, here)
    playing.clear_the_table(game)
    regrouping.take_up(game, scene)
    game.say(Kind.SCENE, f"Meanwhile, with {whereabouts.named(stars)}: {scene.name}")
    regrouping.compare_notes(game)
    return scene


@command("regroup")
def regroup(game: Game, scene: Scene) -> None:
    if not whereabouts.is_split(game):
        raise Refusal("The team is together already.")
    send_stars.play(game, scene, roster.stars(game))
