"""What came of an entry in a few plain words, such as "Hit! It loses 5 Power".

It reads only the events and dice of an entry as someone has seen it, so it can tell them no secret.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar
from uuid import UUID

from campaigns.log import events
from campaigns.log.events import Event
from campaigns.log.history import SeenEntry
from campaigns.log.wording import Throw
from rules import words
from rules.dice import Outcome

_Sought = TypeVar("_Sought", bound=Event)
# From the team's side.
Tone = Literal["good", "mixed", "bad", "plain"]


@dataclass(frozen=True)
class Lead:
    tone: Tone
    shout: str
    rest: str = ""

    def __str__(self) -> str:
        return f"{self.shout} {self.rest}".rstrip()


_OUTCOMES = {
    Outcome.SUCCESS: Lead("good", "Success!"),
    Outcome.SUCCESS_WITH_GHOST: Lead("mixed", "Success!", "But the Ghost came up, so there’s a catch"),
    Outcome.FAILURE: Lead("bad", "No luck."),
    Outcome.FAILURE_WITH_GHOST: Lead("bad", "Disaster!", "It fails, and the Ghost came up"),
}


def lead(entry: SeenEntry, roller: UUID | None = None) -> Lead | None:
    """None for an entry that is no result. With a `roller`, theirs are the only dice that count."""
    if entry.undone or entry.is_reversal:
        return None
    happened = [line.event for line in entry.lines if line.event]
    throws = [line.throw for line in entry.lines if line.throw and roller in (None, line.throw.roller)]
    return (
        _of_a_capture(happened)
        or _of_harm(happened, roller)
        or _of_shooting(happened, throws, roller)
        or _of_gear_and_teamwork(happened, throws)
        or _of_a_hold(happened)
        or _of_dice(throws)
    )


def _find(happened: Sequence[Event], kind: type[_Sought]) -> _Sought | None:
    return next((event for event in happened if isinstance(event, kind)), None)


def _loses(hit: events.GhostHit) -> str:
    # The first release's lines do not say how much.
    return f"loses {hit.damage} Power" if hit.damage else "loses Power"


def _of_a_capture(happened: Sequence[Event]) -> Lead | None:
    hit = _find(happened, events.GhostHit)
    if _find(happened, events.GhostTrapped):
        return Lead("good", "Trapped!", "The lid slams shut")
    if _find(happened, events.GhostEscapes):
        return Lead("bad", "Loose!", "It’s out of the streams")
    if _find(happened, events.GhostCaught):
        return Lead("good", "Caught!", f"It {_loses(hit)}. Now hold on" if hit else "Now hold on")
    if _find(happened, events.GhostStaysFree):
        rest = f"It {_loses(hit)}, but wriggles away" if hit else "It wriggles away"
        return Lead("mixed", "Hit!" if hit else "So close!", rest)
    return None


def _of_harm(happened: Sequence[Event], roller: UUID | None) -> Lead | None:
    for event in happened:
        if isinstance(event, events.Slimed) and roller in (None, event.victim):
            return Lead("bad", "Slimed!")
        if isinstance(event, events.Injured) and roller in (None, event.person):
            return Lead("bad", "Ouch!", f"That costs {words.dice(event.level)}")
    return None


def _of_shooting(happened: Sequence[Event], throws: Sequence[Throw], roller: UUID | None) -> Lead | None:
    shot, hit = _find(happened, events.ShotFired), _find(happened, events.GhostHit)
    if shot and roller == shot.target:
        return Lead("bad", "You’re hit!") if shot.hit else Lead("good", "It misses you!")
    if hit and shot and not shot.hit:
        return Lead("mixed", "Miss!", f"But the others hit, and it {_loses(hit)}")
    if hit:
        return Lead("good", "Hit!", f"It {_loses(hit)}")
    if not shot:
        return Lead("bad", "Miss!", "Not a scratch on it") if _find(happened, events.GhostMissed) else None
    haunted = any(throw.roll.ghost for throw in throws if throw.roller == shot.shooter)
    if not shot.hit:
        return Lead("bad", "Miss!", "And the Ghost came up" if haunted else "")
    if haunted:
        return Lead("mixed", "Hit!", "But the Ghost came up, so there’s a catch")
    return Lead("good", "Hit!", f"Worth {shot.damage.value} Power in this volley" if shot.damage else "")


def _of_gear_and_teamwork(happened: Sequence[Event], throws: Sequence[Throw]) -> Lead | None:
    if any(throw.roll.ghost and not throw.by_ghost for throw in throws):
        return None
    return next(filter(None, map(_of_a_good_turn, happened)), None)


def _of_a_good_turn(event: Event) -> Lead | None:
    match event:
        case events.Helped():
            return Lead("good", "That helps!", "One more die on their next roll")
        case events.GhostDistracted():
            return Lead("good", "Distracted!", "Its next Power roll loses a die")
        case events.TrapThrown():
            return Lead("good", "Right under it!", "One turn closer to the trap")
        case events.ReadingTaken(succeeded=True):
            return Lead("good", "A reading!", "The Ghostmaster will say what it shows")
        case events.MeterAnswers(something=True):
            return Lead("mixed", "Something is here!", "The meter shrieks")
        case events.RequestAnswered(granted=granted):
            return Lead("good", "It works!") if granted else Lead("bad", "No luck.")
    return None


def _of_a_hold(happened: Sequence[Event]) -> Lead | None:
    if _find(happened, events.GhostDragged):
        return Lead("good", "Held!", "It slides toward the trap")
    if struggle := _find(happened, events.GhostStruggles):
        return Lead("mixed", "It fights back!", f"Holders need {struggle.total}")
    return None


def _of_dice(throws: Sequence[Throw]) -> Lead | None:
    match [throw for throw in throws if not throw.by_ghost] or throws:
        case [Throw(by_ghost=True, outcome=outcome)] if outcome:
            return (
                Lead("bad", "The ghost does it!") if outcome.succeeded else Lead("good", "The ghost fails!")
            )
        case [Throw(by_ghost=False, outcome=outcome)] if outcome:
            return _OUTCOMES[outcome]
        case [Throw(by_ghost=False, roll=roll)]:
            return Lead("plain", f"Rolled {roll.total}.", "The Ghost came up" if roll.ghost else "")
        case [Throw(outcome=one) as first, Throw(outcome=other) as second] if one and other:
            winner, loser = (first, second) if one.succeeded else (second, first)
            if one.succeeded != other.succeeded:
                return _of_a_contest(winner.roll.total, loser.roll.total)
    return None


def _of_a_contest(winner: int, loser: int) -> Lead | None:
    if winner == loser:
        return Lead("plain", "A tie!", "The attacker takes it")
    return Lead("plain", f"{winner} beats {loser}!") if winner > loser else None
