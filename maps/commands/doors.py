"""Opening and closing doors, and the Ghostmaster's fitting, locking and hiding of them."""

from collections.abc import Mapping

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind
from campaigns.log.wording import GHOSTMASTER_ONLY
from characters import roster
from characters.models import Character
from maps.board import Board
from maps.commands.drawing import put_between
from maps.models import Chart, HexMap
from rules import walls
from rules.grids import Space
from rules.refusal import Refusal
from rules.walls import MOST_DOORS, Door, DoorState, Edge

# What else may stand on an edge, with its mark and what the log calls it.
NO_DOOR = {"window": (walls.WINDOW, "a window"), "wall": (walls.WALL, "a wall"), "nothing": ("", "nothing")}


def door_at(chart: Chart, edge: Edge) -> Door | None:
    return next((door for door in chart.doors if edge in door.edges), None)


@command("use_door", players=True)
def use_door(game: Game, chart: HexMap, at: Edge, opened: bool) -> None:
    board = Board.showing(game, chart)
    game.read(
        board.fight.encounter, *(each.token for each in board.pieces() if each.token.space in at.spaces)
    )
    swing(game, chart, at, opened, board.stars())


def swing(game: Game, chart: Chart, at: Edge, opened: bool, stars: Mapping[Character, Space]) -> None:
    """It takes no action and no movement. A player learns that a door is locked only by trying it."""
    door, is_ghostmaster = door_at(chart, at), game.member.is_ghostmaster
    if not (is_ghostmaster or chart.is_on_the_table(game)):
        raise Refusal("That map has been put away.")
    star = None if is_ghostmaster else _whoever_is_beside(game, at, stars)
    if door is None or (star and not _players_know(chart, door, at)):
        raise Refusal("There is no door there.")
    if opened == (door.state == DoorState.OPEN):
        raise Refusal(f"That door is already {'open' if opened else 'closed'}.")
    if star and door.state == DoorState.LOCKED:
        raise Refusal("That door is locked.")
    _set(game, chart, door, at, DoorState.OPEN if opened else DoorState.CLOSED, star)


def _whoever_is_beside(game: Game, at: Edge, stars: Mapping[Character, Space]) -> Character:
    beside = [star for star, space in stars.items() if space in at.spaces and star.controlled_by(game.seat)]
    if not beside:
        raise Refusal("Walk up to the door first.")
    able = [star for star in beside if not roster.is_disabled(game, star)]
    if not able:
        raise Refusal(f"{beside[0].name} is in no state to do that.")
    return able[0]


def _players_know(chart: Chart, door: Door, at: Edge) -> bool:
    return door.state != DoorState.HIDDEN and at.is_in_view(chart.grid, chart.fogged)


def _set(
    game: Game, chart: Chart, door: Door, at: Edge, state: DoorState, by: Character | None = None
) -> None:
    changed = Door(door.at, state)
    chart.doors = tuple(changed if each == door else each for each in chart.doors)
    # Named from a side that the players can see, if there is one.
    side = min(at.spaces, key=lambda each: (each not in chart.grid, each in chart.fogged))
    where = f"{at.seen_from(side)} of {side}"
    watched = chart.is_on_the_table(game) and _players_know(chart, changed, at)
    needs, verb = "" if watched else GHOSTMASTER_ONLY, "opens" if state == DoorState.OPEN else "closes"
    if door.state == DoorState.HIDDEN:
        game.say(Kind.MAP, f"A hidden door comes to light, {where}.", needs=needs)
    if by:
        game.say(Kind.MAP, by, f" {verb} the door {where}.", needs=needs)
    elif DoorState.OPEN in (door.state, state):
        game.say(Kind.MAP, f"The door {where} {verb}.", needs=needs)
    if not by and state != DoorState.OPEN and (state, door.state) != (DoorState.CLOSED, DoorState.OPEN):
        now = "unlocked" if state == DoorState.CLOSED else state
        game.say(Kind.MAP, f"The door {where} is {now}.", needs=GHOSTMASTER_ONLY)


@command("fit_door")
def fit_door(game: Game, chart: Chart, at: Edge, state: str) -> None:
    """`state` is a door's, or one of `NO_DOOR`."""
    if not at.is_on(chart.grid):
        raise Refusal(f"{at} is off the map.")
    door, side = door_at(chart, at), next(each for each in at.spaces if each in chart.grid)
    if state in NO_DOOR:
        mark, what = NO_DOOR[state]
        if not put_between(chart, door.edges if door else [at], mark):
            raise Refusal("That changes nothing on the map.")
    elif door and door.state == state:
        raise Refusal(f"That door is already {state}.")
    elif door:
        return _set(game, chart, door, at, DoorState(state))
    elif len(chart.doors) >= MOST_DOORS:
        raise Refusal(f"A map has room for {MOST_DOORS} doors.")
    else:
        put_between(chart, [at], "")
        chart.doors, what = (*chart.doors, Door.across([at], DoorState(state))), f"a door, {state},"
    game.say(Kind.MAP, f"There is now {what} {at.seen_from(side)} of {side}.", needs=GHOSTMASTER_ONLY)
    return None
