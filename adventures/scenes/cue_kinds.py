"""What a kind of cue is. Each is one file in `cues/`, with a template of the same name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Self

from django import forms
from django.urls import URLPattern

from adventures.models import Scene
from adventures.scenes.written_rolls import Talents
from campaigns.engine.game import Game
from campaigns.web.forms import CommandForm
from toolkit.wires import Wire

if TYPE_CHECKING:
    from adventures.scenes.controls import Drawing


@dataclass(frozen=True)
class Cue:
    """Something that a scene's text asks for. It becomes a control, and its key says which was pressed."""

    words: str
    # Follows from the words, so a button drawn before an edit never does something else after it.
    key: str = field(default="", kw_only=True)

    @property
    def kind(self) -> str:
        """Its file's name, which is part of every stored key."""
        return type(self).__module__.rpartition(".")[2]

    @property
    def template(self) -> str:
        return f"adventures/scenes/cues/{self.kind}.html"

    @property
    def reads_its_remark(self) -> bool:
        """Whether the brackets before its colon are part of it, and are drawn with its label."""
        return False

    def control(self, drawing: "Drawing") -> object:
        """What its template is given as `control`, beside `cue`. With None, nothing is drawn."""
        raise NotImplementedError

    def beneath(self) -> "Cue | None":
        """What goes under the paragraph or the table's row that it stands in."""
        return None

    def shown(self, drawing: "Drawing") -> str:
        """Exactly what players get of it, for the editor's preview."""
        return ""

    def head_a_scene(self, game: Game, scene: Scene) -> None:
        """It is the first cue of a scene that has just begun for the first time."""

    def take_over(self, game: Game, misspelt: Self) -> None:
        """It has been corrected. Its Beats follow by themselves; anything else that it made follows here."""


class NameLink(NamedTuple):
    words: str
    name: str


@dataclass(frozen=True)
class CueLine:
    """What follows a label, in plain words."""

    words: str
    # Without what its writer would take to be private.
    public_words: str
    links: tuple[NameLink, ...]
    talents: Talents
    # What stands in brackets between the label and its colon.
    remark: str = ""
    remark_links: tuple[NameLink, ...] = ()


@dataclass(frozen=True)
class Sentences:
    words: str
    talents: Talents
    in_a_stat_block: bool


@dataclass(frozen=True, kw_only=True)
class CueKind:
    """It needs one of the four ways of being found. A reader that gives None leaves the text as prose."""

    # For the editor's list of conventions: each example, and what it does.
    examples: dict[str, str]
    # Its commands, beneath a scene's address.
    routes: Sequence[URLPattern] = ()

    # As in “Clue: …”.
    label: str = ""
    from_line: Callable[[CueLine], Cue | None] = lambda line: None
    # The label may head a table's column, or follow a sentence, as well as start a line.
    anywhere: bool = False
    # “Tracks:” and “Track 2:” are only prose.
    exact: bool = False
    # Labels that carry it on at the start of a line, as “Win:” does a track.
    parts: tuple[str, ...] = ()
    # Given a quotation's Markdown, whole and as players may have it.
    from_quotation: Callable[[str, str], Cue | None] = lambda whole, public: None
    # Gives the start and end of each.
    from_sentences: Callable[[Sentences], Iterable[tuple[int, int, Cue]]] = lambda sentences: ()
    # Given a link's words and the name behind them.
    from_link: Callable[[str, str], Cue | None] = lambda words, name: None


class CueForm(CommandForm):
    cue = forms.CharField(max_length=40, widget=forms.HiddenInput)


kinds: Wire[Sequence[CueKind]] = Wire("the kinds of cue")
