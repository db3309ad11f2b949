"""Leaving Stars in a scene, coming back to them, and what follows when they meet again."""

from collections.abc import Sequence

from adventures.models import Clue, Scene, Spotlight
from adventures.scenes import running_order, whereabouts
from campaigns.engine.game import Game
from campaigns.log.events import ClueFound, Kind
from characters.models import Person
from encounters.commands import staging
from encounters.fight import Fight, fight_of
from toolkit.wires import Hook

# With those whom they will be with, and then the Stars who go.
stars_part: Hook[[Game, Sequence[Person], Sequence[Person]]] = Hook("Stars go their own way")


def leave_waiting(game: Game, scene: Scene) -> None:
    """Its Stars keep what was on show to them."""
    scene.waiting = tuple(star.id for star in whereabouts.present(game))
    scene.current = False
    for spotlight in game.all(Spotlight, scene_id=None):
        spotlight.scene_id, spotlight.gone = scene.id, not scene.waiting


def take_up(game: Game, scene: Scene) -> None:
    scene.current, scene.played, scene.waiting = True, True, ()
    for spotlight in game.all(Spotlight, scene_id=scene.id):
        spotlight.scene_id = None


def call_away(game: Game, scene: Scene, stars: Sequence[Person] | None = None) -> None:
    """These Stars, or all of them, wait there no longer."""
    leaving = scene.waiting if stars is None else [star.id for star in stars]
    scene.waiting = tuple(each for each in scene.waiting if each not in leaving)
    for spotlight in () if scene.waiting else game.all(Spotlight, scene_id=scene.id):
        game.remove(spotlight)


def walk_in_on(game: Game, fights: Sequence[Fight], stars: Sequence[Person]) -> None:
    for fight in fights[:1]:
        for star in stars:
            if not fight_of(game, star.id):
                staging.enter(game, fight.encounter, star)


def tell_everyone(game: Game, clue: Clue, lead_in: str) -> None:
    for other in running_order.clues_on_the_board(game):
        if other.cue == clue.cue and other != clue:
            game.remove(other)
    clue.readers = ()
    game.say(Kind.CLUE, f"{lead_in}: {clue.text}", event=ClueFound(clue.id, clue.text))


def compare_notes(game: Game) -> None:
    """Once all are together. A clue that was given to chosen players stays theirs to keep."""
    for clue in () if whereabouts.is_split(game) else game.all(Clue, found_apart=True):
        if clue.readers and not clue.gone:
            tell_everyone(game, clue, "The team compares notes")
