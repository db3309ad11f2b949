"""What the firm's past has to do with the next call."""

from dataclasses import dataclass

from campaigns.table import Table
from ghosts.models import GhostCard
from play.jobs.models import Grade


@dataclass(frozen=True)
class Circumstances:
    # The kind of client who rings. With none, any may.
    standing: Grade | None = None
    fee_factor: float = 1
    # One that got away. It comes as its card has it, whatever the team's strength.
    returning_ghost: GhostCard | None = None
    # By name, as the old case file has it.
    returning_client: str = ""
    # Ends the briefing, so the players read it: why this job cannot be refused, say.
    news: str = ""


def circumstances_of(table: Table) -> Circumstances:
    """Asked at each roll and again when the job is taken, so one table must always give one answer."""
    return Circumstances()
