from typing import Any

from django import forms

from adventures import voices
from adventures.models import LONGEST_BODY, LONGEST_TITLE, Scene, billed
from adventures.scenes import running_order, whereabouts
from adventures.scenes.commands.contests import best_under
from adventures.scenes.commands.making import Making
from adventures.scenes.commands.writing import next_picture_name
from adventures.scenes.controls import Drawing, Piece
from adventures.scenes.cue_kinds import Cue
from campaigns.models import Adventure
from campaigns.web import prose
from campaigns.web.forms import CommandForm, EditForm, RowField, announcement, text, tick
from campaigns.web.pictures import PictureField
from characters.models import Person
from journal.editor import Titled
from rules.ghosts import TOUGHNESS
from rules.pools import TRAITS, Trait

PICTURE_PIXELS = 1600
LONGEST_NOTE = 1000


class SceneFields(Titled, CommandForm):
    layout = "adventures/scenes/editor.html"
    preview = "adventures/scenes/preview.html"
    submit = "Save the scene"
    tucked = ("picture", "caption", "without", "aside")
    tucked_label = "Pictures and more"

    body = prose.field(LONGEST_BODY, "Text", rows=22, required=False)
    picture = PictureField(longest_side=PICTURE_PIXELS, required=False)
    caption = text(200, "What the picture shows", required=False)
    aside = tick("It is for reference, and never the next scene")

    def explain(self, scene: Scene) -> None:
        self.draft = Scene(id=scene.id, adventure_id=scene.adventure_id, plates=scene.plates)
        self.fields[
            "title"
        ].help_text = "Players see it as the scene begins, without its number or anything in (brackets)."
        placing = f"![what it shows]({next_picture_name(scene)})"
        self.fields[
            "caption"
        ].help_text = f"The first is shown as the scene begins. Place this one with {placing}."

    def previewed(self) -> list[Piece]:
        body = self.entered("body")
        return Drawing(self.seat, self.draft).pieces(body) if body else []

    def for_players(self) -> list[tuple[str, str]]:
        """Exactly what each thing that can be given out says."""
        drawing, title = Drawing(self.seat, self.draft), self.entered("title")
        cues = drawing.marked(self.entered("body") or "").all(Cue)
        shown = [("title", billed(title) if title else ""), *((cue.kind, cue.shown(drawing)) for cue in cues)]
        return [(kind, text) for kind, text in shown if text]


class NewSceneForm(SceneFields):
    title = "New scene"

    adventure: Adventure

    def prepare(self) -> None:
        self.explain(Scene(adventure_id=self.adventure.id))


class EditSceneForm(EditForm, SceneFields):
    without = forms.MultipleChoiceField(label="Take off", required=False, widget=forms.CheckboxSelectMultiple)

    scene: Scene

    def prepare(self) -> None:
        self.title = f"Edit {self.scene.title}"
        self.explain(self.scene)
        self.choose_from("without", [(each.name, each.caption or each.name) for each in self.scene.plates])
        if not self.scene.plates:
            self.drop("without")
        self.start_from(self.scene, ["title", "body", "aside"])

    def neighbours(self) -> tuple[Scene | None, Scene | None]:
        scenes = [None, *running_order.on_file(self.table, self.scene.adventure_id), None]
        place = scenes.index(self.scene)
        return scenes[place - 1], scenes[place + 1]


class AdditionForm(CommandForm):
    title = "Add to the scene"
    submit = "Add it"
    layout = "adventures/scenes/addition.html"

    words = prose.field(LONGEST_BODY, "Text", rows=4, error_messages={"required": "Type something first."})


class MoveSceneForm(CommandForm):
    title = submit = "Move the scene"

    by = forms.TypedChoiceField(label="Which way", choices=[(-1, "Up"), (1, "Down")], coerce=int)


class SpeechForm(CommandForm):
    submit = "Say it"

    words = voices.message_field("What they say")

    extra: Person

    def prepare(self) -> None:
        self.title, self.intro = f"Speak as {self.extra.name}", self.extra.manner

    def clean_words(self) -> str:
        words: str = self.cleaned_data["words"]
        inside = words[1:-1]
        return inside if inside and words[0] + words[-1] in ('""', "“”") and '"' not in inside else words


class ContestForm(CommandForm):
    intro = "Pick a Star and a Trait. Each side gets its best pool, and a tie goes to the Star."
    layout = "adventures/scenes/contest.html"
    submit = "Call for it"

    contest = forms.ChoiceField(error_messages={"required": "Pick a Star and a Trait."})

    extra: Person

    def prepare(self) -> None:
        self.title = f"Oppose {self.extra.name}"
        self.contests = {
            f"{s.id}/{trait}": (s, trait) for s in whereabouts.present(self.table) for trait in TRAITS
        }
        self.choose_from("contest", [(key, key) for key in self.contests])

    def _pool(self, person: Person, trait: Trait) -> str:
        pool = best_under(self.table, person, trait)
        return f"{pool.name} {pool.dice}"

    def columns(self) -> list[tuple[str, str]]:
        return [(trait.label, self._pool(self.extra, trait)) for trait in TRAITS]

    def rows(self) -> list[tuple[str, list[tuple[str, str]]]]:
        return [
            (star.name, [(f"{star.id}/{trait}", self._pool(star, trait)) for trait in TRAITS])
            for star in whereabouts.present(self.table)
        ]

    def arguments(self) -> dict[str, Any]:
        star, trait = self.contests[self.cleaned_data["contest"]]
        return {"star": star, "trait": trait}


class MakeForm(CommandForm):
    title = "Nothing has that name yet"
    intro = "Make it now. It stays secret until you show it."
    submit = "Make it"
    layout = "adventures/scenes/make.html"

    name = text(LONGEST_TITLE)
    making = forms.TypedChoiceField(
        label="It is",
        choices=zip(Making, ["An Extra", "A ghost", "A page", "A scene"], strict=True),
        coerce=Making,
        initial=Making.EXTRA,
        widget=forms.RadioSelect,
    )
    toughness = forms.TypedChoiceField(
        choices=[(level, name.capitalize()) for level, name in enumerate(TOUGHNESS)],
        coerce=int,
        required=False,
        help_text="Its card is rolled for you.",
    )
    adventure = RowField(required=False, widget=forms.HiddenInput)
    text = prose.field(10_000, "Notes, or what it says", rows=3, required=False)

    def prepare(self) -> None:
        self.among("adventure", Adventure.objects.filter(campaign=self.seat.campaign).only("title"))

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"toughness": self.cleaned_data["toughness"] or 0}


class PinForm(CommandForm):
    title = "Pin up a note"
    intro = "A theory, a question or a suspect. The whole table can read it."
    submit = "Pin it up"

    text = announcement(LONGEST_NOTE, "Note", rows=3, error_messages={"required": "Type something first."})
