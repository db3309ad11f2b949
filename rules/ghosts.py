"""Rolling up a ghost: its Touch Result and its Ghostly Abilities."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules import words
from rules.abilities import Terms
from rules.dice import Dice, as_d3, d6
from rules.house import HouseRules
from rules.time import HOUR

TOUGHNESS = ("pushover", "a day’s work", "tough nut", "dangerous", "demon class", "superghost")
CLASSES = ("I", "II", "III", "IV", "V", "VI", "VII")
TOUCH_BY_FACE = dict(enumerate(["nothing", "stun", "stun", "stun", "slime", "slime"], 1))
LIST_BY_FACE = dict(enumerate([1, 1, 1, 2, 2, 3], 1))
LEAST_POWER = {1: 0, 2: 6, 3: 10}
SUPERGHOST_SPREAD = 6
HEALS_IN = HOUR
# Fair dice all but never miss so often in a row; loaded ones could miss for ever.
MOST_MISSES = 300


@dataclass(frozen=True)
class Lookup:
    """Dice thrown on a table, and what came of them."""

    faces: tuple[int, ...]
    result: str


def toughness(power: int, rules: HouseRules) -> int:
    """A position in TOUGHNESS."""
    return max(bisect_right(rules.toughness, power) - 1, 0)


def powers_of(level: int, rules: HouseRules) -> range:
    bounds = (*rules.toughness, rules.toughness[-1] + SUPERGHOST_SPREAD)
    return range(bounds[level], bounds[level + 1])


def obstacle(ability: Terms, power: int, touch: str) -> str:
    """Why the tables would not give this ghost the ability, if they would not."""
    if power < (least := LEAST_POWER[ability.table_list or 1]):
        return f"{ability.name} needs Power {least}"
    if ability.needs_slime and touch != "slime":
        return f"{ability.name} needs the Slime Touch Result"
    return ""


def warnings(abilities: Sequence[Terms], brains: int, cool: int, power: int, touch: str) -> list[str]:
    found = [why for ability in abilities if (why := obstacle(ability, power, touch))]
    if len(abilities) > (most := max(brains, cool) or 3):
        found.append(f"Its Brains and Cool allow {words.count(most, 'ability', 'abilities')}")
    return found


class Tables:
    """Rolls on the tables, and keeps each look-up for the Ghostmaster to see."""

    def __init__(self, abilities: Iterable[Terms], dice: Dice, rules: HouseRules) -> None:
        """Of two abilities in one place, the later has it."""
        self.places = {(each.table_list, each.table_row): each for each in abilities if each.table_list}
        self.dice = dice
        self.rules = rules
        self.lookups: list[Lookup] = []

    def touch(self) -> str:
        face = d6(self.dice)
        self._note(f"Touch Result: {TOUCH_BY_FACE[face].title()}", face)
        return TOUCH_BY_FACE[face]

    def abilities(self, brains: int, cool: int, power: int, touch: str) -> tuple[str, ...]:
        owed = max(brains, cool) or self._one_to_three()
        allowed = [each.name for _, each in sorted(self.places.items()) if not obstacle(each, power, touch)]
        if owed >= len(allowed):
            self._note(f"It is owed {owed}, and gets all {len(allowed)} that it can have")
            return tuple(allowed)
        found: list[str] = []
        while len(found) < owed:
            tries = (self._look_up(power, touch, found) for _ in range(MOST_MISSES))
            found.append(next(filter(None, tries), "") or next(n for n in allowed if n not in found))
        return tuple(found)

    def _one_to_three(self) -> int:
        face = d6(self.dice)
        self._note(f"With no Brains or Cool, it has 1d3 abilities: {as_d3(face)}", face)
        return as_d3(face)

    def _look_up(self, power: int, touch: str, found: Sequence[str]) -> str:
        list_face = d6(self.dice)
        number = LIST_BY_FACE[list_face]
        if power < LEAST_POWER[number]:
            if self.rules.ability_list == "roll_again":
                self._note(f"List {number} needs Power {LEAST_POWER[number]}: again", list_face)
                return ""
            number = max(each for each, least in LEAST_POWER.items() if power >= least)
        row = d6(self.dice)
        ability = self.places.get((number, row))
        if ability is None:
            miss = "that row is empty"
        elif ability.name in found:
            miss = f"it has {ability.name} already"
        elif not (miss := obstacle(ability, power, touch)):
            self._note(f"List {number}: {ability.name}", list_face, row)
            return ability.name
        self._note(f"List {number}, but {miss}: again", list_face, row)
        return ""

    def _note(self, result: str, *faces: int) -> None:
        self.lookups.append(Lookup(faces, result))
