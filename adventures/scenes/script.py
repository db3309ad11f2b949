"""A whole adventure as data, and the one way to put it into a campaign.

Whoever builds a Script checks its lengths and numbers. Pictures are unsaved, as `PictureField` cleans them,
and one may be used in several places.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast
from uuid import UUID

from adventures.models import Scene, SceneMap
from adventures.scenes.commands.writing import paste, write_scene
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from campaigns.models import Adventure, Picture
from characters import roster
from characters.commands.people import make_extra
from characters.models import Person
from encounters.commands import staging
from encounters.models import Encounter
from ghosts.commands.cards import write_card
from ghosts.models import GhostCard
from journal.commands import write_page
from journal.models import Page, Plate
from maps.models import HexMap, Label
from rules import hexes
from rules.pools import TRAITS, Talent, Trait
from rules.refusal import Refusal


@dataclass(frozen=True)
class PictureScript:
    """The text places it by name, as `![words](name)`."""

    name: str
    picture: Picture
    caption: str = ""


@dataclass(frozen=True)
class MapScript:
    """Walls and fog are charts: rows of text such as `..##`."""

    columns: int
    rows: int
    metres: float = hexes.METRES_A_HEX
    walls: Sequence[str] = ()
    fog: Sequence[str] = ()
    floor_plan: Picture | None = None
    labels: Sequence[Label] = ()


@dataclass(frozen=True)
class SceneScript:
    title: str
    body: str = ""
    pictures: Sequence[PictureScript] = ()
    map: MapScript | None = None
    # For reference, such as "What is going on": it is never offered as the next scene.
    aside: bool = False


@dataclass(frozen=True)
class ExtraScript:
    name: str
    scores: Mapping[Trait, int] = field(default_factory=lambda: dict.fromkeys(TRAITS, 2))
    talents: Sequence[Talent] = ()
    goal: str = ""
    manner: str = ""
    notes: str = ""
    portrait: Picture | None = None
    face: str = ""


@dataclass(frozen=True)
class GhostScript:
    """`fields` are a GhostCard's other fields: at least brains, cool, power and touch."""

    name: str
    fields: Mapping[str, Any]
    portrait: Picture | None = None


@dataclass(frozen=True)
class PageScript:
    title: str
    body: str = ""
    is_handout: bool = True
    pictures: Sequence[PictureScript] = ()


@dataclass(frozen=True)
class EncounterScript:
    """Ghosts and Extras go by their names in the Script. A ghost named twice is there twice."""

    name: str
    ghosts: Sequence[str] = ()
    extras: Sequence[str] = ()
    notes: str = ""
    map: MapScript | None = None


@dataclass(frozen=True)
class Script:
    title: str
    client: str = ""
    place: str = ""
    fee: int = 0
    briefing: str = ""
    notes: str = ""
    scenes: Sequence[SceneScript] = ()
    extras: Sequence[ExtraScript] = ()
    ghosts: Sequence[GhostScript] = ()
    handouts: Sequence[PageScript] = ()
    encounters: Sequence[EncounterScript] = ()


def stage(game: Game, script: Script) -> Adventure:
    """Adds the adventure to the case files, planned and secret.

    Discarding an adventure leaves its Extras, cards and pages behind. Those still as written are used again.
    """
    said = len(game.lines)
    details = ("title", "client", "place", "fee", "briefing", "notes")
    adventure = game.add(Adventure(**{name: getattr(script, name) for name in details}))
    extras = {each.name: _extra(game, each) for each in script.extras}
    cards = {each.name: _card(game, each) for each in script.ghosts}
    adventure.cast = tuple(extra.id for extra in extras.values())
    adventure.cards = tuple(card.id for card in cards.values())
    for encounter in script.encounters:
        _encounter(game, adventure, encounter, extras, cards)
    for page in script.handouts:
        _page(game, page).adventure_id = adventure.id
    for scene in script.scenes:
        _scene(game, adventure, scene)

    del game.lines[said:]  # One line says it better than the forty that its parts would.
    game.say(Kind.ADVENTURE, f"Added to the case files: {adventure.title}.", needs=GHOSTMASTER_ONLY)
    return adventure


def _kept(game: Game, picture: Picture | None) -> UUID | None:
    if picture and picture not in game.appended:
        game.append(picture)
    return picture.id if picture else None


def _extra(game: Game, extra: ExtraScript) -> Person:
    for left in roster.extras(game):
        alike = (left.name, left.goal, left.notes) == (extra.name, extra.goal, extra.notes)
        if alike and left.scores(game) == extra.scores:
            game.read(left)
            return left
    made = make_extra.play(game, extra.name, extra.scores, extra.talents, extra.goal, extra.notes)
    person = cast(Person, made)
    person.manner, person.portrait_id = extra.manner, _kept(game, extra.portrait)
    person.face = extra.face
    return person


def _card(game: Game, ghost: GhostScript) -> GhostCard:
    fields = {name: tuple(each) if isinstance(each, list) else each for name, each in ghost.fields.items()}
    fields["name"] = ghost.name
    for left in game.take(GhostCard.objects.filter(campaign=game.campaign, name=ghost.name)):
        if all(getattr(left, name) == value for name, value in fields.items()):
            game.read(left)
            return left
    return cast(GhostCard, write_card.play(game, **fields, portrait_id=_kept(game, ghost.portrait)))


def _page(game: Game, page: PageScript) -> Page:
    for left in game.take(Page.objects.filter(author=game.member, title=page.title, body=page.body)):
        if left.adventure_id is None or game.get(Adventure, left.adventure_id).gone:
            return left
    made = cast(Page, write_page.play(game, page.title, page.body, is_handout=page.is_handout))
    for each in page.pictures:
        _kept(game, each.picture)
        made.plates += (
            Plate(each.name, each.picture.id, each.picture.width, each.picture.height, each.caption),
        )
    return made


def _encounter(
    game: Game,
    adventure: Adventure,
    script: EncounterScript,
    extras: Mapping[str, Person],
    cards: Mapping[str, GhostCard],
) -> None:
    for name in sorted((set(script.extras) - extras.keys()) | (set(script.ghosts) - cards.keys())):
        raise Refusal(f"{script.name} needs {name}, who is not in the adventure.")
    people = [*roster.stars(game), *(extras[name] for name in dict.fromkeys(script.extras))]
    made = staging.prepare_encounter.play(game, script.name, people, notes=script.notes, adventure=adventure)
    encounter = cast(Encounter, made)
    for name in script.ghosts:
        staging.add_ghost.play(game, encounter, cards[name])
    if script.map:
        game.add(HexMap(encounter_id=encounter.id, **_ground(game, script.map)))


def _scene(game: Game, adventure: Adventure, script: SceneScript) -> None:
    scene = cast(Scene, write_scene.play(game, adventure, script.title, script.body, script.aside))
    for each in script.pictures:
        paste(game, scene, each.picture, each.caption, each.name)
    if script.map:
        game.add(SceneMap(scene_id=scene.id, **_ground(game, script.map)))


def _ground(game: Game, script: MapScript) -> dict[str, Any]:
    grid = hexes.HexGrid(script.columns, script.rows)
    return {
        "columns": script.columns,
        "rows": script.rows,
        "metres": script.metres,
        "walls": hexes.to_chart(hexes.from_chart(tuple(script.walls)), grid),
        "fog": hexes.to_chart(hexes.from_chart(tuple(script.fog)), grid),
        "picture_id": _kept(game, script.floor_plan),
        "labels": tuple(script.labels),
    }
