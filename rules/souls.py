"""The arithmetic of Soul-Sucking."""

from rules.time import HOUR

DICE_A_ROUND = 3
BARRED_FOR = 24 * HOUR
RETURNS_EVERY = 8 * HOUR


def drain(brains: int, cool: int) -> tuple[int, int]:
    """The Brains dice and the Cool dice that one round takes, each from whichever is then higher."""
    left = [brains, cool]
    for _ in range(min(DICE_A_ROUND, brains + cool)):
        left[left.index(max(left))] -= 1
    return brains - left[0], cool - left[1]


def give_one_back(brains_taken: int, cool_taken: int) -> tuple[int, int]:
    """What is still missing once a die has returned to the Trait that lost more."""
    return (brains_taken - 1, cool_taken) if brains_taken > cool_taken else (brains_taken, cool_taken - 1)
