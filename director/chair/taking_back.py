"""A player undoes their own last move, and with it the app's answer."""

from dataclasses import dataclass
from itertools import islice, takewhile
from uuid import UUID

from django.db import transaction

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Table
from campaigns.engine.undo import undo
from campaigns.log import events, history
from campaigns.log.events import Kind
from campaigns.log.history import Record, SeenLine
from campaigns.members.seats import Seat
from campaigns.models import Entry, Member
from rules.refusal import Refusal

ENTRIES_SEARCHED = 120
_DISCLOSURES = (
    events.ClueFound,
    events.HandoutShown,
    events.SceneBegins,
    events.ExtraSpeaks,
    events.JobOpened,
)
SHOWED_A_SECRET = "That showed something which cannot be unseen, so it stands."


@dataclass(frozen=True)
class LastMove:
    # Theirs, and then the app's.
    records: list[Record]
    showed_a_secret: bool


def _discloses(line: SeenLine) -> bool:
    written = isinstance(line.event, events.ReadAloud) and bool(line.event.source)
    return written or line.kind == Kind.REVEAL or isinstance(line.event, _DISCLOSURES)


def last_move(seat: Seat) -> LastMove | None:
    """It is judged only by what they can see, so the answer is no secret itself."""
    table, app = seat.table, seat.table.app_member
    if not (app and seat.member and table.app_is_in_the_chair):
        return None
    later: list[Record] = []
    for record in islice(history.newest(table), ENTRIES_SEARCHED):
        if record.undoable and not record.undone_by:
            if record.actor_id == seat.member.id:
                run = [record, *takewhile(lambda each: each.actor_id == app.id, reversed(later))]
                lines = (line for entry in history.seen(seat, iter(run)) for line in entry.lines)
                return LastMove(run, any(map(_discloses, lines)) or _was_the_ghostmasters(seat, record))
            later.append(record)
    return None


def _was_the_ghostmasters(seat: Seat, record: Record) -> bool:
    """What they did from the chair is not theirs to undo as a player."""
    since = takewhile(lambda each: each.number > record.number, history.newest(seat.table))
    return any(isinstance(line.event, events.ChairTaken) for each in since for line in each.lines)


@command("undo_as_a_player", undoable=False, players=True)
def _undo_one(game: Game, record: Record) -> None:
    undo.play(game, record.id)


@transaction.atomic
def take_back(member: Member, entry: UUID) -> None:
    """`entry` is the move on their screen, so that a second tap does not undo the one before."""
    table = Table.current(member.campaign_id, lock=True)
    found = last_move(Seat(table, member)) if table else None
    if found is None or found.records[0].id != entry:
        raise Refusal("That is no longer your last move.")
    changes = Entry.objects.filter(id__in=[each.id for each in found.records]).values_list(
        "changes", flat=True
    )
    if found.showed_a_secret or any("fog" in change.before for each in changes for change in each):
        raise Refusal(SHOWED_A_SECRET)
    try:
        for record in reversed(found.records):
            _undo_one(member, record)
    except Refusal:  # Its own words are for a Ghostmaster, and may quote a secret.
        raise Refusal("Someone has played on from there. They must undo their move first.") from None
