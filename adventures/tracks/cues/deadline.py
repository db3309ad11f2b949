"""`Deadline: The midnight show (4 trouble, every 30 minutes)` is a track with trouble only."""

from dataclasses import dataclass

from adventures.scenes.cue_kinds import CueKind, CueLine
from adventures.tracks import written
from adventures.tracks.cues.track import WrittenTrack
from rules.tracks import TrackKind


@dataclass(frozen=True)
class WrittenDeadline(WrittenTrack):
    @property
    def track_kind(self) -> TrackKind:
        return TrackKind.DEADLINE


def _read(line: CueLine) -> WrittenDeadline:
    return WrittenDeadline(line.words, written.read(line))


KIND = CueKind(
    examples={"Deadline: Midnight (4 trouble, every hour)": "fills as the clock moves, or as you mark it."},
    label="Deadline",
    exact=True,
    parts=written.PARTS,
    from_line=_read,
)
