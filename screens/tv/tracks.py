"""A track as a picture: whoever is ahead draws away as the marks or the trouble come in."""

from collections.abc import Collection
from dataclasses import dataclass

from adventures.models import Track
from adventures.tracks import panels, standing
from campaigns.log.events import TrackBegins, TrackEnds, TrackMoves
from campaigns.log.history import SeenEntry
from live.regions import Fragment
from screens.tv.room import Actor, Room

_STEPS = 12
_MOST_FACES = 6


@dataclass(frozen=True)
class TrackPicture:
    track: panels.TrackShown
    # Each with whether they have yet to go.
    team: list[tuple[Actor, bool]]
    ghost: Actor | None
    # How far the marks and the trouble have come, in twelfths.
    gain: int
    peril: int
    ending: str
    prize: str

    @property
    def art(self) -> str:
        return f"screens/tv/art/tracks/{self.track.kind}.html"


def picture(room: Room, track: Track) -> TrackPicture:
    table, stakes = room.seat.table, track.stakes
    waiting, won = standing.yet_to_go(table, track), track.state == Track.State.WON
    team = [each for each in standing.team(table, track) if each.id in room.characters][:_MOST_FACES]
    return TrackPicture(
        panels.shown(room.seat, track),
        [(room.actor(each.id), each in waiting) for each in team],
        room.actor(track.ghost) if track.ghost and track.ghost in room.characters else None,
        _STEPS if won else _STEPS * track.marks // (track.marks_needed or 1),
        _STEPS if track.lost else _STEPS * track.trouble // track.trouble_limit,
        stakes.winning if won else stakes.losing if track.lost else "",
        stakes.prize if won else "",
    )


def moved_in(room: Room, entry: SeenEntry) -> Track | None:
    """One that ended there comes before any other."""
    moves = [
        line.event for line in entry.lines if isinstance(line.event, TrackBegins | TrackMoves | TrackEnds)
    ]
    for event in sorted(moves, key=lambda each: not isinstance(each, TrackEnds)):
        track = room.seat.table.get(Track, event.track)
        if track.state != Track.State.CALLED_OFF and panels.is_in_view(room.seat, track):
            return track
    return None


def in_the_news(room: Room, moving_on: Collection[str]) -> Track | None:
    for entry in room.standing:
        if track := moved_in(room, entry):
            return track
        if any(line.kind in moving_on for line in entry.lines):
            break
    return None


def being_played(room: Room) -> Track | None:
    return next((each for each in reversed(panels.on_the_table(room.seat)) if each.is_rolled), None)


def deadlines(room: Room) -> list[Fragment]:
    """They tick on beside the clock, whatever has the stage."""
    return [
        Fragment(
            f"deadline-{each.id.hex}", "screens/tv/deadline.html", {"track": panels.shown(room.seat, each)}
        )
        for each in panels.on_the_table(room.seat)
        if not each.is_rolled
    ]
