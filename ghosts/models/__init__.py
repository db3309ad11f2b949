from ghosts.models.ability import Ability
from ghosts.models.card import GhostCard, Touch
from ghosts.models.ghost import Ghost
from ghosts.models.grid import Grid
from ghosts.models.phrase import Phrase

__all__ = ["Ability", "Ghost", "GhostCard", "Grid", "Phrase", "Touch"]
