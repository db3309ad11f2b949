"""`Time: 11:30 pm` and `Time: 20 minutes later` move the clock on."""

from dataclasses import dataclass

from django.urls import path

from adventures.models import Beat, Scene
from adventures.scenes.controls import Drawing
from adventures.scenes.cue_kinds import Cue, CueForm, CueKind, CueLine
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.web.actions import action
from characters.clock import advance_clock
from encounters.fight import Fight
from rules import time
from rules.refusal import Refusal

# A team that is running a little late has not lost a whole day.
RUNNING_LATE = 6 * time.HOUR


@dataclass(frozen=True)
class TimeControl:
    stamp: str = ""
    moment: str = ""
    address: str = ""


@dataclass(frozen=True)
class WrittenTime(Cue):
    when: time.When

    def minutes_from(self, now: int) -> int:
        return max(self.when.after(now, grace=RUNNING_LATE) - now, 0)

    def control(self, drawing: Drawing) -> TimeControl:
        now = drawing.seat.campaign.clock
        if drawing.playbook.beats_for(self.key):
            return TimeControl("Set")
        if not drawing.scene.current:
            return TimeControl()
        if not (minutes := self.minutes_from(now)):
            return TimeControl("Already past")
        return TimeControl("", time.moment(now + minutes), drawing.at("set-scene-time"))

    def head_a_scene(self, game: Game, scene: Scene) -> None:
        # Not during a bust, where it would end every effect that is counted in rounds.
        if self.minutes_from(game.now) and not Fight.running(game):
            self.set(game, scene)

    def set(self, game: Game, scene: Scene) -> None:
        advance_clock.play(game, self.minutes_from(game.now))
        game.add(Beat(scene_id=scene.id, cue=self.key))


def _read(line: CueLine) -> WrittenTime | None:
    when = time.When.read(line.public_words)
    return WrittenTime(line.words, when) if when else None


@command("set_scene_time")
def set_scene_time(game: Game, scene: Scene, cue: str) -> None:
    playbook = Playbook(game, scene)
    written = playbook.cue(WrittenTime, cue)
    if playbook.beats_for(cue) or not written.minutes_from(game.now):
        raise Refusal(f"The clock has got that far already: it is {time.moment(game.now)}.")
    written.set(game, scene)


KIND = CueKind(
    examples={"Time: 11:30 pm": "moves the clock on, as does “Time: 20 minutes later”."},
    label="Time",
    from_line=_read,
    routes=[path("time/", action(set_scene_time, CueForm, scene=Scene), name="set-scene-time")],
)
