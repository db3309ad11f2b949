"""What befalls a player's Stars without their rolling: an offer answered, a shot taken, a job paid."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from campaigns.log import events
from campaigns.log.events import Kind
from campaigns.log.history import SeenEntry, SeenLine
from campaigns.log.plain_words import Lead, of_a_tracks_end
from campaigns.members.seats import Seat
from encounters.fight import fight_of
from rules import words


@dataclass(frozen=True)
class PagerNews:
    entry: SeenEntry
    lead: Lead
    text: str


def newest(seat: Seat, mine: Collection[UUID], entries: Iterable[SeenEntry]) -> PagerNews | None:
    """`entries` come newest first."""
    return next(_news(seat, mine, entries), None)


def _news(seat: Seat, mine: Collection[UUID], entries: Iterable[SeenEntry]) -> Iterator[PagerNews]:
    caught_again: set[UUID] = set()
    for entry in (each for each in entries if not each.undone):
        if any(isinstance(line.event, events.JobClosed) for line in entry.lines):
            yield _pay(entry, mine)
        for line in reversed(entry.lines):
            if isinstance(line.event, events.GhostCaught):
                caught_again.add(line.event.ghost)
            if isinstance(line.event, events.GhostEscapes) and line.event.ghost in caught_again:
                continue
            if lead := _of_a_star(line, mine) or _of_their_ghost(seat, line, mine) or _of_a_track(line):
                yield PagerNews(entry, lead, line.text)


def _pay(entry: SeenEntry, mine: Collection[UUID]) -> PagerNews:
    awards = [line.event for line in entry.lines if isinstance(line.event, events.Awarded)]
    points = [award.points for award in awards if award.star in mine]
    told = (
        line.text
        for line in entry.lines
        if (line.kind == Kind.ADVENTURE and not isinstance(line.event, events.FrontPagePrinted))
        or (isinstance(line.event, events.Awarded) and line.event.star in mine)
    )
    lead = Lead("good", "Payday!", words.points(sum(points))) if any(points) else Lead("plain", "Job closed.")
    return PagerNews(entry, lead, " ".join(told))


def _of_a_star(line: SeenLine, mine: Collection[UUID]) -> Lead | None:
    match line.event:
        case events.OfferSettled(star=star, accepted=accepted) if star in mine:
            return Lead("good", "It’s a deal!") if accepted else Lead("bad", "No deal.")
        case events.Proposed(star=star) if star in mine:
            return Lead("plain", "Proposed.", "It is on the Ghostmaster’s desk")
        case events.ProposalAnswered(star=star, granted=granted) if star in mine:
            return Lead("good", "Approved!") if granted else Lead("bad", "Not this time.")
        case events.ShotFired(target=target, hit=hit) if target in mine:
            return Lead("bad", "You’re hit!") if hit else Lead("good", "It misses you!")
        case events.Awarded(star=star, points=points) if star in mine:
            return Lead("good" if points > 0 else "bad", f"{points:+}", "Brownie Points")
    return None


def _of_a_track(line: SeenLine) -> Lead | None:
    """It is the whole team's, whoever rolled last."""
    return of_a_tracks_end([line.event]) if isinstance(line.event, events.TrackEnds) else None


def _of_their_ghost(seat: Seat, line: SeenLine, mine: Collection[UUID]) -> Lead | None:
    """How a hold ends is often settled by someone else's roll."""
    if not isinstance(line.event, events.GhostEscapes | events.GhostTrapped):
        return None
    fight = fight_of(seat.table, line.event.ghost)
    if fight is None or not any(map(fight.place_of, mine)):
        return None
    if isinstance(line.event, events.GhostTrapped):
        return Lead("good", "Trapped!", "The lid slams shut")
    return Lead("bad", "Loose!", "It’s out of the streams")
