"""A Star's go at a track."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from adventures.models import Clue, Track
from adventures.tracks import clue_cards, commands, standing
from campaigns.engine.table import State
from characters import rolling
from characters.models import Ask, Person
from director.bots import lines, spending
from director.bots.turns import Plays
from director.moves import Move, move
from rules import tracks
from rules.odds import chance_to_reach

# Below this a go is likelier to bring trouble than a mark.
POOR = 0.5


class Go(NamedTuple):
    chance: float
    # For `take_a_go` or `lay_to_rest`.
    terms: dict[str, Any]


def may_play(clue: Clue) -> bool:
    """One that a player has kept to themselves is theirs to show."""
    return not clue.readers


def how_it_helps(state: State, star: Person) -> str:
    return lines.nth(len(clue_cards.held_by(state, star)), "clues", "plays_a_clue")


def _clue_for(state: State, track: Track, star: Person, ask: Ask) -> Clue | None:
    """Clues are saved for the ghost until a track is nearly lost, and the last is left to the players."""
    pool = rolling.open_pools(state, star, ask)[0].dice
    if chance_to_reach(pool, spending.expected(state, ask)) >= spending.HIGH.good_enough:
        return None
    if not track.ghost and track.trouble + 1 < track.trouble_limit:
        return None
    hand = sorted(filter(may_play, clue_cards.held_by(state, star)), key=lambda each: bool(each.tells))
    alone = all(spending.is_hired(state, each) for each in standing.present(state, track))
    return hand[0] if len(hand) > (0 if alone else 1) else None


def best_go(state: State, track: Track, star: Person) -> Go:
    how = standing.best_way(state, track, star).words
    ask = standing.ask(state, track, star, how)
    clue = _clue_for(state, track, star, ask)
    ask = replace(ask, lent=clue_cards.dice_from(state, clue))
    choice = spending.choice_for(state, star, ask, spending.HIGH if track.ghost else spending.FAIR)
    pool = rolling.open_pools(state, star, ask)[0].dice + choice.points
    helps = how_it_helps(state, star) if clue else ""
    terms = {"how": how, "choice": choice, "clue": clue, "helps": helps}
    return Go(chance_to_reach(pool, spending.expected(state, ask)), terms)


def is_better_left(state: State, track: Track, star: Person, go: Go) -> bool:
    """To a teammate. Whoever has the most dice never thinks so, or nobody might go."""
    own, *others = standing.best_pools(state, track, [star, *standing.present(state, track)])
    return go.chance < POOR and own < max(others, default=0)


def on(state: State, track: Track, star: Person) -> Move:
    go, lap = best_go(state, track, star), standing.lap(state, track)
    if is_better_left(state, track, star, go):
        return move(f"{star.name} passes", commands.pass_a_go, track, star, lap)
    return move(
        f"Roll for {star.name}: {go.terms['how']}", commands.take_a_go, track, star, lap=lap, **go.terms
    )


def _under_way(state: State) -> list[Track]:
    played = standing.running(state) if tracks.are_played(state.campaign.house_rules) else []
    return [each for each in played if each.is_rolled and each.begun and not each.encounter]


def on_any_track(state: State, plays: Plays) -> Iterator[Move]:
    """The players who are here go first in each lap, or it could be won before they had rolled."""
    for track in _under_way(state):
        waiting = standing.yet_to_go(state, track)
        if waiting and all(map(plays, waiting)):
            yield on(state, track, waiting[0])
            yield move("Go on without them", commands.sit_out_track, track, waiting[0])


def give_up(state: State) -> Iterator[Move]:
    for track in _under_way(state):
        if not standing.present(state, track):
            yield move("They lose it", commands.end_track, track, Track.State.LOST.value)
