"""How long a bust takes: the chance of every state that it can be in, carried forward round by round."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from math import prod
from operator import mul

from rules import capture, words
from rules.dice import GHOST, HARDEST, Roll, pool_size
from rules.house import HouseRules
from rules.refusal import Refusal
from rules.volley_odds import NEGLIGIBLE, alike, volleys

MOST_STARS = 10
MOST_DICE = 30
MOST_POWER = 30
MOST_ROUNDS = 100
# Any team of up to this many dice is answered. It sets the most work that a larger one may take.
MOST_DICE_IN_ALL = 75
USUALLY = 0.5
ASSUMPTIONS = (
    "The ghost begins unhurt, and the whole team fires one volley in every round that it starts free.",
    "While it is held, only the holders act.",
    "Nobody spends Brownie Points.",
    "The ghost never dodges, flees or uses an ability.",
)

# One for the whole team, or one for each Star.
Difficulty = int | tuple[int, ...]
# The chance of being free, by Power.
Free = dict[int, float]
# The chance of being held, by Power and turns counted: one chance for each possible set of holders.
Held = dict[tuple[int, int], list[float]]
# Lists of chances to be added up, each with the share of it that counts.
Parts = list[tuple[float, list[float]]]


@dataclass(frozen=True)
class Forecast:
    trapped_by_round: tuple[float, ...]

    def round_reaching(self, chance: float) -> int | None:
        place = bisect_left(self.trapped_by_round, chance)
        return place + 1 if place < len(self.trapped_by_round) else None

    @property
    def usual_length(self) -> int | None:
        """The round by which half of all such busts are over."""
        return self.round_reaching(USUALLY)

    @property
    def verdict(self) -> str:
        if self.usual_length is None:
            return f"Usually more than {_rounds(len(self.trapped_by_round))}"
        return f"Usually {_rounds(self.usual_length)}"


def _rounds(number: int) -> str:
    small = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    counted = words.count(number, "round")
    return counted.replace(str(number), small[number - 1]) if number <= len(small) else counted


@lru_cache(maxsize=256)
def forecast(
    team: tuple[int, ...],
    power: int,
    difficulty: Difficulty,
    rounds: int,
    rules: HouseRules,
    holding: tuple[int, ...] = (),
) -> Forecast:
    """Stars hold on with the dice that they shoot with, unless `holding` says otherwise."""
    _check_size(team, power, difficulty, rounds, holding)
    return _Busts(team, power, difficulty, rules, holding).forecast(power, rounds)


@lru_cache(maxsize=256)
def power_for_length(
    team: tuple[int, ...],
    difficulty: Difficulty,
    rounds: int,
    rules: HouseRules,
    holding: tuple[int, ...] = (),
) -> int | None:
    """The highest Power that this team usually traps within so many rounds, up to MOST_POWER."""
    _check_size(team, MOST_POWER, difficulty, rounds, holding)
    busts = _Busts(team, MOST_POWER, difficulty, rules, holding)

    def too_long(power: int) -> bool:
        return not busts.usually_over(power, rounds)

    return bisect_left(range(1, MOST_POWER + 1), True, key=too_long) or None


def sized_for_length(
    team: tuple[int, ...],
    difficulty: Difficulty,
    rounds: int,
    rules: HouseRules,
    holding: tuple[int, ...] = (),
) -> tuple[int | None, float]:
    """That Power, and the chance of trapping it in time; or, if there is none, of trapping Power 1."""
    power = power_for_length(team, difficulty, rounds, rules, holding)
    return power, forecast(team, power or 1, difficulty, rounds, rules, holding).trapped_by_round[-1]


def _check_size(
    team: Sequence[int], power: int, difficulty: Difficulty, rounds: int, holding: Sequence[int]
) -> None:
    if holding and len(holding) != len(team):
        raise Refusal(f"Give holding dice for each of the {len(team)} Stars, or for none.")
    if not isinstance(difficulty, int) and len(difficulty) != len(team):
        raise Refusal(f"Give one difficulty for the whole team, or one for each of its {len(team)} Stars.")
    limits = [
        ("Stars", len(team), 1, MOST_STARS),
        *(("dice in a pool", pool, 0, MOST_DICE) for pool in (*team, *holding)),
        ("Power", power, 1, MOST_POWER),
        *(("for the difficulty", needed, 0, HARDEST) for _, needed, _ in alike(team, difficulty)),
        ("rounds", rounds, 1, MOST_ROUNDS),
    ]
    for what, number, least, most in limits:
        if not least <= number <= most:
            raise Refusal(f"A forecast takes {least} to {most} {what}, not {number}.")
    sets_of_hitters = prod(stars + 1 for stars in alike(team, difficulty, holding).values())
    if sets_of_hitters * sum(team) ** 3 > 2**MOST_STARS * MOST_DICE_IN_ALL**3:
        raise Refusal(
            f"A forecast takes up to {MOST_DICE_IN_ALL} dice in all, or more if the pools are few or alike. "
            "Give some of these Stars the same number of dice and difficulty."
        )


def read_team(text: str) -> tuple[int, ...]:
    return _numbers(text, "Give each Star’s attack dice as a whole number, with commas between: 5, 4, 3.")


def read_holding(text: str) -> tuple[int, ...]:
    advice = "Give each Star’s holding dice as a whole number, with commas between: 5, 6, 3."
    return _numbers(text, advice) if text else ()


def read_difficulty(text: str) -> Difficulty:
    each = _numbers(text, "Give one whole number, or one for each Star with commas between: 10, 10, 15.")
    return each[0] if len(set(each)) == 1 else each


def _numbers(text: str, advice: str) -> tuple[int, ...]:
    typed = text.replace(",", " ").split()
    if not typed or not all(number.isdecimal() and len(number) < 10 for number in typed):
        raise Refusal(advice)
    return tuple(map(int, typed))


def _healing(power: int, full_power: int) -> dict[int, float]:
    """The chance of each Power after a healing roll, in which only the Ghost and a plain six matter."""
    no_six = (5 / 6) ** (pool_size(power) - 1)
    after: dict[int, float] = defaultdict(float)
    for (first, chance), (other, also) in product(
        [(GHOST, 1 / 6), (1, 5 / 6)], [(6, 1 - no_six), (1, no_six)]
    ):
        after[capture.healed(power, full_power, Roll((first, other)))] += chance * also
    return after


def _blend(parts: Parts) -> list[float]:
    """Adds them up three at a time, since each pass is slow and most of the time is spent here."""
    while len(parts) > 3:
        parts = [(1.0, _blend(parts[:3])), *parts[3:]]
    (a, first), (b, second), (c, third) = parts + [(0.0, parts[0][1])] * (3 - len(parts))
    return [a * x + b * y + c * z for x, y, z in zip(first, second, third, strict=True)]


class _Busts:
    """One team against any ghost of up to `most_power`."""

    def __init__(
        self,
        team: Sequence[int],
        most_power: int,
        difficulty: Difficulty,
        rules: HouseRules,
        holding: Sequence[int],
    ) -> None:
        self.rules = rules
        self.volleys = volleys(team, most_power, difficulty, holding)
        self.grips = list(zip(*(hitters.grip() for hitters in self.volleys), strict=True))
        self._fired: dict[int, tuple[Free, Held]] = {}

    def forecast(self, power: int, rounds: int) -> Forecast:
        return Forecast(tuple(islice(self._trapped_by_round(power), rounds)))

    def usually_over(self, power: int, rounds: int) -> bool:
        return any(chance >= USUALLY for chance in islice(self._trapped_by_round(power), rounds))

    def _trapped_by_round(self, full_power: int) -> Iterator[float]:
        healing = [_healing(power, full_power) for power in range(full_power + 1)]
        free: Free = {full_power: 1.0}
        held: Held = {}
        trapped = 0.0
        while True:
            escaped, held, newly_trapped = self._struggle(held)
            trapped += newly_trapped
            yield min(trapped, 1.0)
            catches: dict[tuple[int, int], Parts] = defaultdict(list)
            for power, chance in free.items():
                missed, caught = self._volley(power)
                for left, also in missed.items():
                    escaped[left] += chance * also
                for state, chances in caught.items():
                    catches[state].append((chance, chances))
            for state, parts in catches.items():
                held[state] = _blend([(1.0, held[state]), *parts] if state in held else parts)
            free, held = self._heal(escaped, held, healing)

    def _volley(self, power: int) -> tuple[Free, Held]:
        if power not in self._fired:
            free: Free = defaultdict(float)
            caught_at: dict[int, list[float]] = defaultdict(lambda: [0.0] * len(self.volleys))
            for place, hitters in enumerate(self.volleys):
                for left, caught, chance in hitters.outcomes(power, self.rules):
                    if caught:
                        caught_at[left][place] += chance
                    else:
                        free[left] += chance
            self._fired[power] = free, {(left, -self._owed(left)): each for left, each in caught_at.items()}
        return self._fired[power]

    def _owed(self, power_when_caught: int) -> int:
        """Turns that Power at the catch adds. Counting up from minus these saves remembering that Power."""
        turns = capture.turns_to_trap
        return turns(0, power_when_caught, self.rules) - turns(0, 0, self.rules)

    def _struggle(self, held: Held) -> tuple[Free, Held, float]:
        escaped: Free = defaultdict(float)
        still_held: Held = {}
        trapped = 0.0
        for (power, turns), chances in held.items():
            holding = list(map(mul, chances, self.grips[power]))
            kept = sum(holding)
            escaped[power] += sum(chances) - kept
            if turns + 1 >= capture.turns_to_trap(power, 0, self.rules):
                trapped += kept
            else:
                still_held[power, turns + 1] = holding
        return escaped, still_held, trapped

    def _heal(self, free: Free, held: Held, healing: list[dict[int, float]]) -> tuple[Free, Held]:
        free_after: Free = defaultdict(float)
        held_after: dict[tuple[int, int], Parts] = defaultdict(list)
        for power, chance in free.items():
            if chance > NEGLIGIBLE:
                for healed, also in healing[power].items():
                    free_after[healed] += chance * also
        for (power, turns), chances in held.items():
            if sum(chances) > NEGLIGIBLE:
                for healed, also in healing[power].items():
                    held_after[healed, turns].append((also, chances))
        return free_after, {state: _blend(parts) for state, parts in held_after.items()}
