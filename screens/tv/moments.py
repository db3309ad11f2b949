"""What takes the whole screen for a few seconds, read from the events of the newest entries.

A stream carries state, so the newest few are always sent. The page decides which of them are news.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID

from adventures.scenery.commands import NOISES
from campaigns.log import events, plain_words
from campaigns.log.history import SeenEntry
from campaigns.log.wording import Throw
from encounters.fight import fight_of
from ghosts.models import Ghost
from live.regions import Fragment
from rules import words
from screens.tv import bust
from screens.tv.room import Actor, Room
from screens.tv.tableau import Tableau, tableau

_ENTRIES_SENT = 5
_MOST_FACES = 6

_Kind = Literal[
    "dice", "hold", "volley", "ghost-die", "slime", "escape", "banish", "rest", "entrance", "trap", "noise"
]
# When too much happens at once, the lightest are skipped.
_WEIGHTS: dict[_Kind, int] = {
    "dice": 0,
    "hold": 1,
    "volley": 2,
    "ghost-die": 3,
    "noise": 3,
    "slime": 4,
    "escape": 5,
    "banish": 5,
    "entrance": 6,
    "trap": 7,
    "rest": 7,
}


@dataclass(frozen=True)
class Moment:
    kind: _Kind
    shout: str
    detail: str = ""
    faces: list[Actor] = field(default_factory=list)
    team: list[Actor] = field(default_factory=list)
    picture: Tableau | None = None
    throw: Throw | None = None
    # A number to stamp on the picture.
    figure: str = ""
    noise: str = ""

    @property
    def weight(self) -> int:
        return _WEIGHTS[self.kind]

    @property
    def template(self) -> str:
        return f"screens/tv/moments/{self.kind}.html"


def region(room: Room) -> list[Fragment]:
    """Oldest first."""
    return [
        Fragment(
            f"moments-{entry.id.hex}", "screens/tv/moments.html", {"at": entry.created, "moments": found}
        )
        for entry in reversed(room.standing[:_ENTRIES_SENT])
        if (found := moments_in(room, entry))
    ]


def moments_in(room: Room, entry: SeenEntry) -> list[Moment]:
    happened = [line.event for line in entry.lines if line.event]
    by_ghost: dict[UUID, list[events.Event]] = {}
    for event in happened:
        if isinstance(event, events.GhostEvent) and event.ghost in room.characters:
            by_ghost.setdefault(event.ghost, []).append(event)
    throws = [line.throw for line in entry.lines if line.throw and line.throw.roller in room.characters]
    found = [
        *_entrance(room, [ghost for ghost, its in by_ghost.items() if any(map(_brings_it_on, its))]),
        *_ghost_die(room, throws),
        *(moment for ghost, its in by_ghost.items() for moment in _of_a_ghost(room, entry, ghost, its)),
        *_sliming(room, [each.victim for each in happened if isinstance(each, events.Slimed)]),
        *(
            Moment("noise", NOISES[each.noise].shout, noise=each.noise)
            for each in happened
            if isinstance(each, events.NoiseMade) and each.noise in NOISES
        ),
    ]
    return found or list(_dice(room, entry, throws))


def _brings_it_on(event: events.Event) -> bool:
    back = isinstance(event, events.GhostReturns) and event.out_of == "hiding"
    return back or isinstance(event, events.GhostAppears)


def _entrance(room: Room, ghosts: list[UUID]) -> Iterator[Moment]:
    match [room.actor(each) for each in ghosts]:
        case []:
            return
        case [one]:
            yield Moment("entrance", one.name, one.looks_like, [one])
        case many:
            names = words.listed(each.name for each in many)
            yield Moment("entrance", f"{len(many)} ghosts!", names, many[:_MOST_FACES])


def _sliming(room: Room, victims: list[UUID]) -> Iterator[Moment]:
    if faces := [room.actor(each) for each in dict.fromkeys(victims) if each in room.characters]:
        yield Moment("slime", "Slimed!", words.listed(each.name for each in faces), faces[:_MOST_FACES])


def _ghost_die(room: Room, throws: list[Throw]) -> Iterator[Moment]:
    if throw := next((each for each in throws if each.roll.ghost), None):
        who = room.actor(throw.roller)
        if throw.by_ghost:
            news = "gets a twist in its favour"
        elif throw.outcome:
            news = "does it, but there’s a catch" if throw.outcome.succeeded else "fails, and it gets worse"
        else:
            news = "is in for a surprise"
        yield Moment("ghost-die", "The Ghost!", f"{who.name} {news}", [who], throw=throw)


def _dice(room: Room, entry: SeenEntry, throws: list[Throw]) -> Iterator[Moment]:
    """One roll by itself. Several at once are compared at the foot of the screen."""
    if len(throws) == 1:
        [throw] = throws
        who, lead = room.actor(throw.roller), plain_words.lead(entry)
        shout = lead.shout if lead and lead.tone != "plain" else ""
        yield Moment("dice", shout, who.name, [who], throw=throw)


def _of_a_ghost(room: Room, entry: SeenEntry, ghost: UUID, its: list[events.Event]) -> Iterator[Moment]:
    """Any volley that landed on it, and then how things ended."""
    landed = next((each for each in its if isinstance(each, events.GhostHit | events.GhostMissed)), None)
    if landed:
        yield _volley(room, entry, landed, its)
    # A volley's moment has already said whether it caught the ghost.
    told = (events.GhostCaught, events.GhostStaysFree) if landed else ()
    endings = (_ending(room, ghost, each) for each in reversed(its) if not isinstance(each, told))
    if ending := next(filter(None, endings), None):
        yield ending


def _volley(
    room: Room, entry: SeenEntry, landed: events.GhostHit | events.GhostMissed, its: list[events.Event]
) -> Moment:
    picture = tableau(room, landed.ghost, room.volley(landed.ghost, entry))
    name, kinds = picture.ghost.name, set(map(type, its))
    if isinstance(landed, events.GhostMissed):
        return Moment("volley", "Missed!", f"Not a scratch on {name}", picture=picture)
    detail = f"{name} loses {landed.damage} Power"
    if events.GhostStaysFree in kinds:
        detail += ", but twists free"
    elif landed.power_left:
        detail += f", leaving {landed.power_left.value}"
    shout = "Caught!" if events.GhostCaught in kinds else "Hit!"
    return Moment("volley", shout, detail, picture=picture, figure=f"−{landed.damage}")


def _team_on(room: Room, ghost: UUID) -> list[Actor]:
    fight = fight_of(room.seat.table, ghost)
    there = [fight.character(each) for each in fight.everyone()] if fight else []
    return [room.actor(each.id) for each in there if each.is_star and each.id in room.characters][
        :_MOST_FACES
    ]


def _ending(room: Room, ghost: UUID, event: events.Event) -> Moment | None:
    who = room.actor(ghost)

    def gone(kind: _Kind, shout: str, news: str) -> Moment:
        return Moment(kind, shout, f"{who.name} {news}", [who])

    def tug(shout: str, detail: str, figure: str = "") -> Moment | None:
        held = bust.held(room, ghost)
        return Moment("hold", shout, detail, picture=held.picture, figure=figure) if held else None

    match event:
        case events.GhostTrapped():
            return Moment("trap", "Trapped!", f"{who.name} is in the box", [who], team=_team_on(room, ghost))
        case events.GhostEscapes():
            return gone("escape", "Loose!", "is out of the streams")
        case events.GhostStaysFree():
            return gone("escape", "So close!", "twists free")
        case events.GhostReturns(out_of="trap" | "grid" as prison):
            return gone("escape", "Breakout!", f"is out of the {'trap' if prison == 'trap' else 'Grid'}")
        case events.GhostLeaves(fate=Ghost.Fate.FLED):
            return gone("escape", "Gone!", "has fled")
        case events.GhostLeaves(fate=Ghost.Fate.AT_REST):
            return gone("rest", "At rest", "goes in peace")
        case events.GhostLeaves(fate=fate):
            return Moment("banish", f"{fate.capitalize()}!", who.name, [who])
        case events.GhostCaught():
            return tug("Caught!", f"{who.name} is in the streams")
        case events.TrapThrown(by=thrower) if thrower in room.characters:
            return tug("Trap out!", f"{room.actor(thrower).name} slides it right under {who.name}")
        case events.GhostStruggles(total=total):
            return tug("Hold on!", f"{who.name} fights back. Holders need {total}", str(total))
        case events.GhostDragged(turns=turns, needed=needed):
            count = f"turn {turns} of {needed.value}" if needed else f"turn {turns}"
            return tug("Heave!", f"{who.name} slides toward the trap: {count}")
    return None
