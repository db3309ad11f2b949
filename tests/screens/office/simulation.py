from itertools import product

from rules import capture
from rules.capture import Shot, Volley
from rules.dice import roll
from rules.house import HouseRules

SWITCHED = [
    HouseRules(capture_tie=tie, trap_count=count)
    for tie, count in product(["free", "caught"], ["current", "when_caught"])
]


def bust(dice, team, full_power, difficulty, rules, rounds, holding=()):
    """The round in which the ghost is trapped, played out die by die."""
    power, holders, turns, when_caught = full_power, [], 0, 0
    for number in range(1, rounds + 1):
        if not holders:
            rolls = [roll(dice, pool) for pool in team]
            volley = Volley(power, [Shot(each.total, each.ghost, difficulty) for each in rolls])
            if volley.catches_outright or (
                volley.forces_capture_roll
                and capture.is_caught(roll(dice, power).total, volley.margins, rules)
            ):
                holders = [pool for pool, shot in zip(holding or team, volley.shots, strict=True) if shot.hit]
            power, turns, when_caught = volley.power_left, 0, volley.power_left
        else:
            struggle = roll(dice, power).total if power else None
            if struggle is not None and any(roll(dice, pool).total < struggle for pool in holders):
                holders = []
            elif (turns := turns + 1) >= capture.turns_to_trap(power, when_caught, rules):
                return number
        if power < full_power:
            power = capture.healed(power, full_power, roll(dice, power))
    return rounds + 1
