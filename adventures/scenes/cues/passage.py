"""`> The door creaks.` is read aloud."""

from dataclasses import dataclass

from django.urls import path

from adventures.models import Beat, Scene, Spotlight
from adventures.scenes import pictures
from adventures.scenes.commands.playing import put_on_show
from adventures.scenes.controls import Drawing
from adventures.scenes.cue_kinds import Cue, CueForm, CueKind
from adventures.scenes.playbook import Playbook
from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.log.events import Kind, ReadAloud
from campaigns.web.actions import action
from journal import markdown


@dataclass(frozen=True)
class PassageControl:
    address: str
    read: bool


@dataclass(frozen=True)
class Passage(Cue):
    # As the players get it.
    markdown: str

    def control(self, drawing: Drawing) -> PassageControl:
        return PassageControl(drawing.at("read-aloud"), bool(drawing.playbook.beats_for(self.key)))

    def shown(self, drawing: Drawing) -> str:
        return markdown.render(
            self.markdown, images=dict(pictures.images(drawing.seat, drawing.scene)), top=4
        )


def _read(whole: str, public: str) -> Passage | None:
    # The name behind a link in other words may be the secret.
    return Passage(whole, markdown.unlinked(public)) if public else None


@command("read_aloud")
def read_aloud(game: Game, scene: Scene, cue: str) -> None:
    passage = Playbook(game, scene).cue(Passage, cue)
    put_on_show(game, Spotlight(text=passage.markdown))
    game.add(Beat(scene_id=scene.id, cue=cue))
    said = markdown.plain(passage.markdown)
    event = ReadAloud(scene.id, said, passage.markdown)
    game.say(Kind.SCENE, said or f"{game.table.whoever_runs_it} shows a picture.", event=event)


KIND = CueKind(
    examples={"> The door creaks.": "is read aloud."},
    from_quotation=_read,
    routes=[path("read/", action(read_aloud, CueForm, scene=Scene), name="read-aloud")],
)
