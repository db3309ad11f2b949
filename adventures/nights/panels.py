"""“Previously…”, for the screens that a night opens on."""

from typing import TypedDict

from adventures.nights import calendar, episodes
from campaigns.engine.table import Table
from live.regions import Fragment


class PreviouslyShown(TypedDict):
    episode: episodes.Episode


def previously(table: Table, template: str = "adventures/nights/previously.html") -> list[Fragment]:
    """Time alone can bring it on, so it is not to be kept with a revision."""
    if (night := calendar.just_past(table)) is None:
        return []
    context: PreviouslyShown = {"episode": episodes.episode(table, night)}
    return [Fragment(f"previously-{night.number}", template, context)]
