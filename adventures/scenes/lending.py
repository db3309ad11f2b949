"""A bust with no map of its own is fought on a copy of the scene's, and hands back what became of it."""

from hashlib import blake2b

import msgspec

from adventures.models import SceneMap
from adventures.scenes import exploring, running_order
from campaigns.engine.game import Game
from encounters.fight import Fight
from encounters.models import Encounter, Participant
from maps import upkeep
from maps.board import Board
from maps.models import HexMap, Original, Token


def _as_it_is(chart: SceneMap) -> Original:
    drawn = msgspec.json.encode(chart.contents() | {"metres": float(chart.metres), "picture_id": None})
    return Original(chart.id, blake2b(drawn, digest_size=8).hexdigest(), chart.picture_id)


def lend_the_map(game: Game) -> None:
    """To each encounter that this command has begun, however it was begun."""
    for encounter in game.all(Encounter, state=Encounter.State.RUNNING):
        before = game.originals.get(encounter.id)
        if not isinstance(before, Encounter) or before.state == Encounter.State.PREPARED:
            _lend(game, Fight(game, encounter))


def _lend(game: Game, fight: Fight) -> None:
    scene = running_order.current(game)
    ground = running_order.map_of(game, scene) if scene else None
    if ground is None or Board.of(fight):
        return
    lurking = {each.ghost for each in ground.lairs}
    if not (ground.shown or any(ghost.name in lurking for _, ghost in fight.ghosts())):
        return
    original = _as_it_is(ground)
    chart = game.add(HexMap(encounter_id=fight.encounter.id, original=original, **ground.contents()))
    for character, at in exploring.Exploration(game, ground).places().items():
        if place := fight.place_of(character.id):
            game.add(Token(map_id=chart.id, participant_id=place.id, at=str(at)))
    upkeep.match_the_order(game, Board(fight, chart))


def take_the_map_back(game: Game) -> None:
    """From each encounter whose map this command has put away."""
    for copy in game.table.all(HexMap):
        if copy.original and (chart := game.get(HexMap, copy.id)).gone:
            for ground in game.all(SceneMap, id=copy.original.id):
                _take_back(game, chart, ground, untouched=_as_it_is(ground) == copy.original)


def _take_back(game: Game, chart: HexMap, ground: SceneMap, *, untouched: bool) -> None:
    if untouched:
        for name, value in chart.contents().items():
            setattr(ground, name, value)
    elif all(getattr(chart, name) == getattr(ground, name) for name in ("grid", "picture_id", "placement")):
        # The Ghostmaster has worked on the scene's map meanwhile. That work stays, and so does what was seen.
        ground.fog = ground.grid.written(ground.fogged & chart.fogged)
    else:
        return
    explorers = {each.id: each for each in exploring.Exploration(game, ground).places()}
    for token in game.table.all(Token, map_id=chart.id):
        person = explorers.get(game.get(Participant, token.participant_id).character_id)
        if person and token.space:
            exploring.put(game, ground, person, token.space)
