"""When a roll is worth Brownie Points, judged only by what its player could know."""

from campaigns.engine.table import State
from characters import rolling
from characters.models import Ask, Character, Person
from characters.rolling import BEST, Choice
from director.bots import lines
from rules.odds import Stake, points_to_reach
from rules.pools import Pool

# What a player would expect of a difficulty that they are not told, and of a ghost's roll against them.
GUESSED_DIFFICULTY, GUESSED_ROLL = 15, 20
# Below this, points are thrown away.
HOPELESS = 0.4


FAIR, HIGH = Stake(0.8, 2), Stake(0.8, 3)


def is_hired(state: State, character: Character) -> bool:
    app = state.table.app_member
    return app is not None and character.is_star and getattr(character, "player_id", None) == app.id


def expected(state: State, ask: Ask) -> int:
    if ask.difficulty is None:
        return GUESSED_ROLL
    return ask.difficulty if state.is_revealed(ask.difficulty_needs) else GUESSED_DIFFICULTY


def choice_for(state: State, star: Character, ask: Ask, stake: Stake = FAIR) -> Choice:
    """An absent player's points are theirs: only their standing orders spend any."""
    if not (isinstance(star, Person) and is_hired(state, star)) or ask.all_plain or ask.fixed:
        return BEST
    pool = rolling.open_pools(state, star, ask)[0]
    stake = stake._replace(most_points=min(stake.most_points, star.points))
    points = points_to_reach(pool.dice, expected(state, ask), stake, HOPELESS)
    return Choice(points=points, explanation=_explanation(star, pool)) if points else BEST


def _explanation(star: Person, pool: Pool) -> str:
    manner = star.manner.rstrip(". ")
    line = lines.nth(star.points, star.name, f"spends_on_{pool.trait}", "spends_in_manner" * bool(manner))
    return line.replace("{manner}", manner)
