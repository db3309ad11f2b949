"""The one thing that stays in the limelight: a clue, a handout, a speaker, a scene, the job or its bill."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b

from django.utils.safestring import SafeString

from adventures.models import Track
from adventures.scenes import audience, running_order
from adventures.scenes.case_board import Acquaintance
from campaigns.log.events import Awarded, ClueFound, GhostSpeaks, JobClosed, JobOpened, Kind
from campaigns.log.history import SeenEntry
from campaigns.models import Adventure
from characters import roster
from journal import handouts
from live.regions import Fragment
from rules.money import dollars
from screens.tv import tracks
from screens.tv.room import Actor, Room

_MOST_CLUES = 3
# A line of one of these kinds means that the table has moved on.
_MOVING_ON = {Kind.SCENE, Kind.JOURNAL, Kind.MAP, Kind.ENCOUNTER, Kind.ROUND, Kind.ADVENTURE}


@dataclass(frozen=True)
class WorkOrder:
    title: str
    client: str
    place: str
    fee: str
    briefing: SafeString


@dataclass(frozen=True)
class Invoice:
    title: str
    client: str
    fee: str
    damages: str
    takings: str
    grade: str
    awards: list[tuple[Actor, int]]


def exhibit(room: Room, *, in_a_fight: bool, on_a_map: bool) -> list[Fragment]:
    """A fight or a map is left only what the Ghostmaster has put on show."""
    offered = _put_on_show(room, in_a_fight)
    found = next(offered, None) or (None if in_a_fight or on_a_map else next(_backdrop(room)))
    return [found] if found else []


def _shown(name: str, identity: object, /, **context: object) -> Fragment:
    """A new identity is a new element, which makes its entrance afresh."""
    mark = blake2b(str(identity).encode(), digest_size=16).hexdigest()
    return Fragment(f"{name}-{mark}", f"screens/tv/exhibits/{name}.html", context)


def _put_on_show(room: Room, in_a_fight: bool) -> Iterator[Fragment]:
    seat = room.seat
    if seat.campaign.join_code_on_screen:
        code = seat.address("screen-join-code")
        yield _shown("welcome", seat.campaign.join_token, code=code, team=_team(room))
    yield from _ghost_speaking(room)
    if track := tracks.in_the_news(room, _MOVING_ON | {Kind.CLUE}):
        yield _track(room, track)
    if clues := _fresh_clues(room, _MOVING_ON | ({Kind.ROLL} if in_a_fight else set())):
        yield _shown("clue", clues[0], newest=clues[0], earlier=clues[1:])
    if not in_a_fight and _job_is_the_news(room):
        return
    for handout in handouts.region(seat):
        yield _shown("handout", handout.id, **handout.context)
    if (shown := audience.on_show(seat)) and (not in_a_fight or _shown_this_round(room)):
        name = "speaker" if shown.who else "passage"
        yield _shown(name, shown.who or shown, shown=shown, setting=audience.setting(seat))
    if track := tracks.being_played(room):
        yield _track(room, track)


def _track(room: Room, track: Track) -> Fragment:
    return _shown("track", track.id, picture=tracks.picture(room, track))


def _ghost_speaking(room: Room) -> Iterator[Fragment]:
    for _, line in room.looking_back():
        if isinstance(line.event, GhostSpeaks) and line.event.ghost in room.characters:
            who = room.actor(line.event.ghost)
            shown = audience.OnShow(Acquaintance(who.name, who.portrait), line.event.words)
            yield _shown(
                "speaker", shown.who, shown=shown, setting=audience.setting(room.seat), is_ghost=True
            )
        if line.kind in _MOVING_ON | {Kind.ROLL, Kind.TRACK, Kind.CLUE}:
            break


def _job_is_the_news(room: Room) -> bool:
    """A handout that was left on the table does not cover a briefing or an invoice."""
    for _, line in room.looking_back():
        if isinstance(line.event, JobOpened | JobClosed):
            return True
        if line.kind in (Kind.SCENE, Kind.JOURNAL):
            break
    return False


def _shown_this_round(room: Room) -> bool:
    kinds = (line.kind for _, line in room.looking_back() if line.kind in (Kind.SCENE, Kind.ROUND))
    return next(kinds, None) == Kind.SCENE


def _backdrop(room: Room) -> Iterator[Fragment]:
    seat = room.seat
    if setting := audience.setting(seat):
        yield _shown("scene", setting.name, setting=setting, clues=_clues(room)[:_MOST_CLUES])
    if seat.campaign.adventure_id:
        job = seat.table.get(Adventure, seat.campaign.adventure_id)
        fee = dollars(job.fee) if job.fee else ""
        order = WorkOrder(job.title, job.client, job.place, fee, audience.briefing(job))
        yield _shown("briefing", job.id, job=order)
    for entry, line in room.looking_back():
        if isinstance(line.event, JobClosed):
            yield _shown("invoice", entry.id, invoice=_invoice(room, entry, line.event))
    yield _shown("standing-by", "", team=_team(room), name=seat.campaign.name, city=seat.campaign.city)


def _team(room: Room) -> list[Actor]:
    return [room.actor(star.id) for star in roster.stars(room.seat.table) if star.id in room.characters]


def _clues(room: Room) -> list[str]:
    """Those that everyone has, newest first."""
    board = running_order.clues_on_the_board(room.seat.table)
    return [each.text for each in reversed(board) if each.visible_to(room.seat) and not each.author_id]


def _fresh_clues(room: Room, moving_on: set[Kind]) -> list[str]:
    on_the_board, found = _clues(room), []
    for _, line in room.looking_back():
        if line.kind in moving_on:
            break
        if isinstance(line.event, ClueFound) and line.event.text in on_the_board:
            found.append(line.event.text)
    return found[:_MOST_CLUES]


def _invoice(room: Room, entry: SeenEntry, closed: JobClosed) -> Invoice:
    job = room.seat.table.get(Adventure, closed.adventure)
    paid = [line.event for line in entry.lines if isinstance(line.event, Awarded)]
    awards = [(room.actor(each.star), each.points) for each in paid if each.star in room.characters]
    fee, damages, takings = map(dollars, (job.fee, -job.damages, job.takings))
    return Invoice(job.title, job.client, fee, damages, takings, closed.grade, awards)
