"""Table talk: messages and whispers, kept in the log."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from campaigns import history
from campaigns.boundary import command
from campaigns.events import Kind, Said
from campaigns.forms import CommandForm, RowsField, text
from campaigns.game import Game
from campaigns.models import Entry
from campaigns.table import Gone
from campaigns.wording import GHOSTMASTER_ONLY, Line, whisper_key, word
from characters import roster
from rules import words
from rules.refusal import Refusal

LONGEST_MESSAGE = 1000


@command("talk", players=True, undoable=False)
def talk(game: Game, message: str, to: Sequence[UUID] = ()) -> None:
    """With `to`, a whisper: only those members, the speaker and the Ghostmaster read it."""
    speaker, members = game.member, game.table.members
    if not members.keys() >= set(to):
        raise Refusal("One of those players has left the table.")
    # Filed under the speaker's Stars, so that the log's filter by character finds it.
    stars = tuple(star.id for star in roster.stars(game) if star.player_id == speaker.id)
    if to:
        said = f"{speaker.name} whispers to {words.listed(members[each].name for each in to)}: {message}"
        game.lines.append(
            Line(Kind.WHISPER, word(said), (whisper_key({speaker.id, *to}),), stars, event=Said(speaker.id))
        )
    else:
        game.lines.append(
            Line(Kind.TALK, word(f"{speaker.name}: {message}"), about=stars, event=Said(speaker.id))
        )


@command("take_back_message", players=True, undoable=False)
def take_back_message(game: Game, entry: UUID) -> None:
    """The log only grows, so the message gets a reversal, which hides it from every reader."""
    record = next(history.records(Entry.objects.filter(campaign=game.campaign, id=entry)), None)
    if record is None or not record.can_be_taken_back_by(game.seat):
        raise Gone
    game.entry.undoes_id = record.id
    game.say(Kind.TABLE, f"A message from {record.actor_name} is taken back.", needs=GHOSTMASTER_ONLY)


class TakeBackForm(CommandForm):
    title = "Take back this message"
    intro = "It goes from everyone’s pages, searches and exports. Undo cannot bring it back."
    submit = "Take it back"


class TalkForm(CommandForm):
    title = "Say something to the table"
    submit = "Say"

    message = text(LONGEST_MESSAGE, rows=3, error_messages={"required": "Type something first."})


class WhisperForm(TalkForm):
    title = "Whisper"
    intro = "The Ghostmaster can read every whisper."
    submit = "Whisper"

    to = RowsField(error_messages={"required": "Tick whoever should hear it."})

    def prepare(self) -> None:
        self.among("to", (each for each in self.table.members.values() if each != self.seat.member))

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"to": [member.id for member in self.cleaned_data["to"]]}
