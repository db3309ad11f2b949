"""Whom a member may speak as, and how what they say is kept."""

from django import forms

from campaigns.members.seats import Seat
from campaigns.web import prose
from characters import roster
from characters.models import Person
from journal import markdown
from rules.refusal import Refusal
from toolkit import private

LONGEST_MESSAGE = 4000


def voices(seat: Seat) -> dict[str, Person]:
    """By a key that starts with their kind, which decides the command that a message goes to."""
    people = [*roster.stars(seat.table), *roster.extras_to_pick(seat.table)]
    mine = [each for each in people if each.controlled_by(seat) and (each.is_star or seat.is_ghostmaster)]
    return {f"{each.kind}:{each.id}": each for each in mine}


def voice_field() -> forms.ChoiceField:
    gone = {"invalid_choice": "That is not someone you can speak for."}
    return forms.ChoiceField(label="Speak as", required=False, error_messages=gone)


def message_field(label: str) -> forms.CharField:
    return prose.field(
        LONGEST_MESSAGE,
        label,
        rows=6,
        help_text="Markdown works: *stress*, **bold**, > quotations, lists and links.",
        error_messages={"required": "Type something first."},
    )


def as_kept(message: str) -> tuple[str, str]:
    """Its Markdown, without the names behind its [[links]], and its words alone on one line."""
    source = markdown.unlinked(message)
    return source, markdown.plain(source) or " ".join(source.split())


def without_remarks(message: str) -> str:
    """The Ghostmaster may paste from notes that have private parts."""
    if not (public := private.for_players(message).strip()):
        raise Refusal("All of that is marked as private, so there is nothing to say.")
    return public
