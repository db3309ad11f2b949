from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import Truncator
from msgspec.structs import replace

from adventures import voices
from adventures.models import Clue, Track, billed
from adventures.scenes import whereabouts
from adventures.track_terms import LONGEST_HOW, LONGEST_NAME, Stakes
from adventures.tracks import clue_cards, commands, resting, standing
from adventures.tracks.panels import title_for
from campaigns.web.forms import CommandForm, EditForm, RowField, RowsField, announcement, number, text, tick
from characters import roster
from characters.forms.rolling import RollForm
from characters.forms.spending import EXPLAINED_ALOUD
from characters.models import Ask, Person
from characters.panels import name_of
from encounters.forms import ShootForm
from ghosts.models import Ghost
from rules import time, words
from rules.dice import HARDEST
from rules.refusal import Refusal
from rules.tracks import LONGEST, TrackKind

LONGEST_ENDING = 500
LONGEST_ON_A_CARD = 140


@dataclass(frozen=True)
class TrackProspect:
    track: Track
    pools: str
    chance: float


class StartTrackForm(CommandForm):
    title = "Start a track"
    submit = "Start it"
    rule = "tracks"
    layout = "adventures/tracks/start.html"
    preview = "adventures/tracks/prospect.html"
    tucked = ("marks", "trouble", "team", "winning", "losing", "every", "lasting")

    kind = forms.ChoiceField(
        label="It is",
        choices=[(each.value, each.title()) for each in TrackKind if each != TrackKind.REST],
        initial=TrackKind.CHASE.value,
        widget=forms.RadioSelect,
    )
    name = text(LONGEST_NAME, required=False, help_text="Players see this: “Catch the hearse”.")
    difficulty = number(0, HARDEST, required=False)
    marks = number(1, LONGEST, "Marks to win", required=False)
    trouble = number(1, LONGEST, "Trouble to lose", required=False)
    team = RowsField(label="Who is there", required=False)
    winning = announcement(LONGEST_ENDING, "If they win, they are told", required=False)
    losing = announcement(LONGEST_ENDING, "If they lose, they are told", required=False)
    every = number(1, 52 * time.WEEK, "The clock marks a deadline every so many minutes", required=False)
    lasting = tick("It runs on from job to job")

    def prepare(self) -> None:
        rules, stars = self.seat.campaign.house_rules, roster.stars(self.table)
        self.among("team", stars)
        self.initial = {
            "difficulty": rules.track_difficulty,
            "marks": rules.track_marks,
            "trouble": rules.track_trouble,
            "team": [each.id for each in whereabouts.present(self.table)],
            **self.initial,
        }

    def prospect(self) -> TrackProspect:
        marks, trouble, difficulty = map(self.entered, ("marks", "trouble", "difficulty"))
        kind, team = self.entered("kind") or TrackKind.CHASE, self.entered("team") or ()
        track = commands.drafted(self.table, kind, "", marks, trouble, difficulty, team)
        stars = standing.present(self.table, track)
        pools = zip(stars, standing.best_pools(self.table, track, stars), strict=True)
        listed = ", ".join(f"{star.name} {dice}" for star, dice in pools)
        return TrackProspect(track, listed, standing.chance(self.table, track))

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        name, stakes = (
            given["name"] and billed(given["name"]),
            Stakes(given.pop("winning"), given.pop("losing")),
        )
        return given | {"name": name, "stakes": stakes, "every": given["every"] or 0}


class LapForm(CommandForm):
    title = submit = "Pass"

    lap = forms.IntegerField(required=False, widget=forms.HiddenInput)


class MarkTroubleForm(CommandForm):
    title = submit = "Mark trouble"

    so_far = forms.IntegerField(required=False, widget=forms.HiddenInput)


class EndTrackForm(CommandForm):
    title = submit = "End the track"

    ending = forms.ChoiceField(label="It is", choices=Track.State.choices[1:], widget=forms.RadioSelect)


class RuleOnTrackForm(EditForm):
    rule = "tracks"
    tucked = ("marks_needed", "trouble_limit", "difficulty", "team")

    ending = forms.ChoiceField(
        label="It is",
        choices=[("", "Still going"), *Track.State.choices[1:]],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
    marks = number(0, LONGEST)
    trouble = number(0, LONGEST)
    marks_needed = number(1, LONGEST, "Marks to win")
    trouble_limit = number(1, LONGEST, "Trouble to lose")
    difficulty = number(0, HARDEST)
    team = RowsField(label="Who is there", required=False)

    track: Track

    def prepare(self) -> None:
        self.title, stars = title_for(self.seat, self.track), roster.stars(self.table)
        self.among("team", stars)
        self.initial["team"] = [each.id for each in stars if each.id not in self.track.sitting_out]
        if not self.track.is_rolled:
            self.drop("marks", "marks_needed", "difficulty", "team")
        if self.track.ghost:
            self.drop("difficulty")
        self.start_from(self.track, ["marks", "trouble", "marks_needed", "trouble_limit", "difficulty"])


class WithAClueForm(RollForm):
    """A roll on which a clue may be played."""

    layout = "adventures/tracks/go_form.html"
    tucked: tuple[str, ...] = ("faces", "adjustment")
    own_fields = (*RollForm.own_fields, "how", "clue", "helps", "said_aloud")

    clue = RowField(label="Clue", required=False, widget=forms.RadioSelect)
    helps = announcement(200, "How does it help?", required=False)
    said_aloud = tick(EXPLAINED_ALOUD)

    def deal(self, clues: Sequence[Clue], blank: str = "") -> None:
        self.among("clue", clues, lambda clue: Truncator(clue.text).chars(LONGEST_ON_A_CARD), blank)
        self.clues_held = len(clues)
        self.clue_dice = words.dice(self.seat.campaign.house_rules.clue_dice)

    def with_the_clue(self, ask: Ask) -> Ask:
        # Pools are listed bare, so the clue's dice show only in the odds.
        clue = self.entered("clue") if self.fields["pool"].choices else None  # type: ignore[attr-defined]
        return replace(ask, lent=(*ask.lent, *clue_cards.dice_from(self.table, clue)))

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.pop("said_aloud", False) and not data.get("helps"):
            data["helps"] = EXPLAINED_ALOUD
        if data.get("clue") and not (data.get("helps") or self.has_error("helps")):
            self.add_error("helps", f"Type a few words, or tick “{EXPLAINED_ALOUD}”.")
        return data


class GoForm(WithAClueForm):
    rule = "tracks"

    how = announcement(
        LONGEST_HOW, "What do you do?", error_messages={"required": "Say how, in a word or two."}
    )
    lap = forms.IntegerField(required=False, widget=forms.HiddenInput)

    track: Track
    star: Person

    def ask(self) -> Ask:
        return self.with_the_clue(standing.ask(self.table, self.track, self.star, self.entered("how") or ""))

    def prepare(self) -> None:
        if not (self.track.running and self.track.is_rolled):
            raise Refusal("That is over." if self.track.is_rolled else "Nobody rolls on a deadline.")
        self.character, self.title = self.star, title_for(self.seat, self.track)
        self.initial.setdefault("lap", standing.lap(self.table, self.track))
        self.deal(clue_cards.held_by(self.table, self.star), "No clue")
        super().prepare()
        if self.track.ghost:
            self.rule = "rest"


class LayToRestForm(GoForm):
    ghost: Ghost

    def prepare(self) -> None:
        if reason := resting.why_not(self.table, self.ghost):
            raise Refusal(reason)
        self.track = resting.drafted(self.table, self.ghost)
        super().prepare()
        self.drop("lap")


class WeaknessForm(WithAClueForm, ShootForm):
    tucked = ShootForm.tucked

    def ask(self) -> Ask:
        return self.with_the_clue(ShootForm.ask(self))

    def prepare(self) -> None:
        super().prepare()
        star, ghost = self.character, self.victim
        if not (isinstance(star, Person) and isinstance(ghost, Ghost)):
            raise Refusal("That takes a Star firing at a ghost.")
        if not (clues := clue_cards.weaknesses(self.table, star, ghost)):
            raise Refusal("They hold no weakness of its that has yet to be played.")
        self.deal(clues)
        self.fields["clue"].required, self.initial["clue"] = True, str(clues[0].id)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {name: self.cleaned_data[name] for name in ("clue", "helps")}


class GhostSpeechForm(CommandForm):
    submit = "Say it"

    words = voices.message_field("What it says")

    ghost: Ghost

    def prepare(self) -> None:
        self.title, self.intro = f"Speak as {name_of(self.seat, self.ghost)}", self.ghost.mannerisms
        self.fields["words"].help_text = "It goes on every screen. If the ghost is hidden, it appears."
