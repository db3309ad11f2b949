"""Every way that a team's volley can land, and each set of holders' chance of hanging on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb, prod
from operator import mul

from rules.capture import Shot, Volley, is_caught
from rules.dice import Roll, pool_size
from rules.house import HouseRules
from rules.odds import chance_to_reach, ways

# A chance this small is lost in the rounding of any sum that it joins.
NEGLIGIBLE = 1e-18
# For each amount of damage: the lowest sum of margins, and the chances of each sum from there up.
Spread = dict[int, tuple[int, list[float]]]


@lru_cache(maxsize=64)
def totals(dice: int) -> dict[tuple[int, bool], float]:
    """The chance of each total, with and without the Ghost."""
    dice = pool_size(dice)
    falls: Counter[tuple[int, bool]] = Counter()
    for ghost_die in (Roll((face,)) for face in range(1, 7)):
        for plain, number in enumerate(ways(dice - 1)):
            falls[ghost_die.total + plain, ghost_die.ghost] += number
    return {fall: number / 6**dice for fall, number in falls.items() if number}


@lru_cache(maxsize=64)
def _by_total(dice: int) -> list[float]:
    chances = totals(dice)
    return [chances.get((n, False), 0) + chances.get((n, True), 0) for n in range(_beyond(dice))]


def _beyond(dice: int) -> int:
    """A total that this pool cannot reach."""
    return 6 * pool_size(dice)


@lru_cache(maxsize=64)
def _reaching(dice: int, totals_below: int) -> list[float]:
    return [chance_to_reach(dice, total) for total in range(totals_below)]


@lru_cache(maxsize=64)
def _staying_free(power: int, rules: HouseRules) -> list[float]:
    """The chance that a capture roll stands up to each sum of margins."""
    rolls = list(enumerate(_by_total(power)))
    return [
        sum(chance for total, chance in rolls if not is_caught(total, margins, rules))
        for margins in range(_beyond(power))
    ]


@dataclass(frozen=True)
class Hitters:
    """The volleys in which just these Stars hit, at a ghost of up to `full_power`."""

    # What each of them holds on with.
    pools: tuple[int, ...]
    full_power: int
    # Of these all hitting, and of the rest of the team all missing.
    all_hit: float
    rest_miss: float
    # Leaves out the volleys that would empty even a ghost at full Power.
    spread: Spread

    def joined_by(self, pool: int, grip: int, hits: Sequence[tuple[Shot, float]]) -> "Hitters":
        plenty = _beyond(self.full_power)
        rows: dict[int, list[float]] = defaultdict(lambda: [0.0] * (plenty + 1 + _beyond(pool)))
        for shot, chance in hits:
            more, margin = shot.damage, shot.margin
            for damage, (lowest, chances) in self.spread.items():
                if damage + more < self.full_power:
                    row, place = rows[damage + more], slice(lowest + margin, lowest + margin + len(chances))
                    row[place] = [old + chance * new for old, new in zip(row[place], chances, strict=True)]
        spread = {damage: kept for damage, row in rows.items() if (kept := _trimmed(row, plenty))}
        all_hit = self.all_hit * sum(chance for _, chance in hits)
        return Hitters((*self.pools, grip), self.full_power, all_hit, self.rest_miss, spread)

    @cached_property
    def by_damage(self) -> dict[int, float]:
        return {damage: sum(chances) for damage, (_, chances) in self.spread.items()}

    def outcomes(self, power: int, rules: HouseRules) -> Iterator[tuple[int, bool, float]]:
        """The Power that is left, whether the ghost is caught, and the chance of that."""
        grazes = [Shot(0, False, 0)] * len(self.pools)
        rolls_for_it = Volley(len(grazes) + 1, grazes).forces_capture_roll
        outright, staying_free = self.all_hit, _staying_free(power, rules)
        for damage, (lowest, chances) in self.spread.items():
            if damage < power:
                chance = self.by_damage[damage]
                free = sum(map(mul, chances, staying_free[lowest:])) if rolls_for_it else chance
                outright -= chance
                yield power - damage, False, self.rest_miss * free
                yield power - damage, True, self.rest_miss * max(chance - free, 0)
        yield 0, True, self.rest_miss * max(outright, 0)

    def grip(self) -> list[float]:
        """For each Power from 0 up, the chance that every one of them holds on for a round."""
        beyond = _beyond(self.full_power)
        reaching = [_reaching(pool, beyond) for pool in self.pools]
        all_reach = list(map(prod, zip(*reaching, strict=True)))
        powers = range(1, self.full_power + 1)
        return [1.0, *(sum(map(mul, _by_total(power), all_reach)) for power in powers)]


def _trimmed(row: list[float], plenty: int) -> tuple[int, list[float]] | None:
    """Margins past `plenty` are all alike, since no capture roll reaches them."""
    row[plenty:] = [sum(row[plenty:])]
    possible = [margins for margins, chance in enumerate(row) if chance > NEGLIGIBLE]
    return (possible[0], row[possible[0] : possible[-1] + 1]) if possible else None


def alike(
    team: Sequence[int], difficulty: int | Sequence[int], holding: Sequence[int] = ()
) -> Counter[tuple[int, int, int]]:
    """How many Stars have each pool, difficulty and pool for holding, given one difficulty or one each."""
    each = [difficulty] * len(team) if isinstance(difficulty, int) else difficulty
    return Counter(zip(team, each, holding or team, strict=True))


def volleys(
    team: Sequence[int], full_power: int, difficulty: int | Sequence[int], holding: Sequence[int] = ()
) -> list[Hitters]:
    """Each set of Stars that might be the ones to hit. Stars who shoot alike are interchangeable."""
    found = [Hitters((), full_power, 1, 1, {0: (0, [1.0])})]
    # Small pools are the cheapest to add, so they go last, when there are most sets to add them to.
    for (pool, needed, grip), stars in sorted(alike(team, difficulty, holding).items(), reverse=True):
        shots = [(Shot(total, ghost, needed), chance) for (total, ghost), chance in totals(pool).items()]
        hits = [(shot, chance) for shot, chance in shots if shot.hit]
        miss = sum(chance for shot, chance in shots if not shot.hit)
        before, found = found, []
        for hitters in before:
            for hitting in range(stars + 1):
                hitters = hitters.joined_by(pool, grip, hits) if hitting else hitters
                rest_miss = hitters.rest_miss * comb(stars, hitting) * miss ** (stars - hitting)
                if hitters.all_hit * rest_miss > NEGLIGIBLE:
                    found.append(
                        Hitters(hitters.pools, full_power, hitters.all_hit, rest_miss, hitters.spread)
                    )
    return found
