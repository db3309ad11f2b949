"""`Track: Catch the hearse` offers a chase, a ritual, an argument or a race."""

from dataclasses import dataclass

from django.urls import path

from adventures.models import Beat, Scene, Track
from adventures.scenes.controls import Drawing
from adventures.scenes.cue_kinds import Cue, CueForm, CueKind, CueLine
from adventures.scenes.playbook import Playbook
from adventures.tracks import commands, standing, written
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import State
from campaigns.web.actions import action
from rules import tracks
from rules.refusal import Refusal
from rules.tracks import TrackKind


@dataclass(frozen=True)
class TrackControl:
    stamp: str = ""
    address: str = ""
    chance: float | None = None


@dataclass(frozen=True)
class WrittenTrack(Cue):
    terms: written.Written

    @property
    def template(self) -> str:
        return "adventures/scenes/cues/track.html"

    @property
    def track_kind(self) -> TrackKind:
        return self.terms.kind

    def drafted(self, state: State) -> Track:
        terms = self.terms
        figures = terms.marks, terms.trouble, terms.difficulty
        return commands.drafted(state, self.track_kind, terms.name, *figures, approaches=terms.approaches)

    def started(self, playbook: Playbook) -> Track | None:
        made = [playbook.state.get(Track, each.track) for each in playbook.beats_for(self.key) if each.track]
        return made[-1] if made else None

    def is_on_offer(self, playbook: Playbook) -> bool:
        played = tracks.are_played(playbook.state.campaign.house_rules)
        return played and not (self.terms.problem or self.started(playbook))

    def control(self, drawing: Drawing) -> TrackControl:
        table = drawing.seat.table
        if track := self.started(drawing.playbook):
            return TrackControl("Under way" if track.running else track.state)
        if not self.is_on_offer(drawing.playbook):
            return TrackControl("" if self.terms.problem else "Tracks are off")
        draft = self.drafted(table)
        chance = standing.chance(table, draft) if standing.present(table, draft) else None
        return TrackControl("", drawing.at("start-written-track"), chance)

    def shown(self, drawing: Drawing) -> str:
        stakes, ways = self.terms.stakes, "; ".join(each.words for each in self.terms.approaches)
        parts = {"Ways": ways, "If won": stakes.winning, "Clue won": stakes.prize, "If lost": stakes.losing}
        told = (f"{label}: {text}" for label, text in parts.items() if text)
        return " · ".join([self.drafted(drawing.seat.table).name, *told])


def _read(line: CueLine) -> WrittenTrack:
    return WrittenTrack(line.words, written.read(line))


@command("start_written_track")
def start_written_track(game: Game, scene: Scene, cue: str) -> Track:
    playbook = Playbook(game, scene)
    offer = playbook.cue(WrittenTrack, cue)
    terms = offer.terms
    if terms.problem:
        raise Refusal(terms.problem)
    if offer.started(playbook):
        raise Refusal("That has already been started.")
    track = commands.start_track.play(
        game,
        offer.track_kind,
        terms.name,
        terms.marks,
        terms.trouble,
        terms.difficulty,
        approaches=terms.approaches,
        stakes=terms.stakes,
        every=terms.every,
    )
    assert isinstance(track, Track)
    game.add(Beat(scene_id=scene.id, cue=cue, track=track.id))
    return track


KIND = CueKind(
    examples={"Track: Catch the hearse (chase)": "starts a track. Lines beneath may give Win: and Lose:."},
    label="Track",
    exact=True,
    parts=written.PARTS,
    from_line=_read,
    routes=[path("track/", action(start_written_track, CueForm, scene=Scene), name="start-written-track")],
)
