from ghosts.models.card import GhostCard, Touch
from ghosts.models.ghost import Ghost

__all__ = ["Ghost", "GhostCard", "Touch"]
