"""What the team did and found out, from lines that every player may read."""

from collections.abc import Iterator, Sequence
from typing import TypeVar
from uuid import UUID

from django.utils.text import Truncator

from adventures.models import Clue, Track
from campaigns.log import events
from campaigns.log.history import SeenLine
from campaigns.members.seats import Seat
from characters.models import Character, Person
from encounters.models import Encounter
from ghosts.models import Ghost
from journal.markdown import literal
from journal.models import Page
from rules import words
from rules.tracks import TrackKind

LONGEST_OPENING = 300
_Event = TypeVar("_Event", bound=events.Event)


def _each(kind: type[_Event], lines: Sequence[SeenLine]) -> Iterator[_Event]:
    return (line.event for line in lines if isinstance(line.event, kind))


def scenes(lines: Sequence[SeenLine]) -> list[str]:
    """In the order first played, each with the first words that were read aloud in it."""
    names = {each.scene: each.name for each in _each(events.SceneBegins, lines)}
    openings: dict[UUID, str] = {}
    for passage in (each for each in _each(events.ReadAloud, lines) if each.text):
        openings.setdefault(passage.scene, Truncator(passage.text).chars(LONGEST_OPENING))
    return [
        f"**{literal(name)}**" + (f" — {literal(openings[scene])}" if scene in openings else "")
        for scene, name in names.items()
    ]


def people(players: Seat, lines: Sequence[SeenLine]) -> list[str]:
    """Each with the first thing that they said."""
    mentioned = dict.fromkeys(each for line in lines for each in line.about)
    extras = Person.objects.filter(campaign=players.campaign, kind=Character.Kind.EXTRA).in_bulk(mentioned)
    said = {each.extra: each.words for each in reversed(list(_each(events.ExtraSpeaks, lines)))}
    return [
        literal(extra.name + (f": “{said[extra.id]}”" if extra.id in said else ""))
        for extra in (extras[each] for each in mentioned if each in extras)
        if extra.visible_to(players)
    ]


def clues(players: Seat, lines: Sequence[SeenLine]) -> list[str]:
    """Not those that have since been taken off the board."""
    found = [each.clue for each in _each(events.ClueFound, lines)]
    kept = Clue.objects.filter(campaign=players.campaign).in_bulk(found)
    return list(dict.fromkeys(literal(kept[each].text) for each in found if each in kept))


def handouts(players: Seat, lines: Sequence[SeenLine]) -> list[str]:
    """Not those that have since been made private."""
    shown = dict.fromkeys(each.page for each in _each(events.HandoutShown, lines))
    pages = Page.objects.filter(campaign=players.campaign).defer("body").in_bulk(shown)
    public = (pages[each] for each in shown if each in pages and players.knows(pages[each].presence_key))
    return [literal(page.title) for page in public]


def tracks(lines: Sequence[SeenLine]) -> list[str]:
    """How each ended. Ghosts at rest have a heading of their own."""
    endings = [(line, line.event) for line in lines if isinstance(line.event, events.TrackEnds)]
    played_out = [(line, end) for line, end in endings if end.ending != Track.State.CALLED_OFF]
    return [literal(line.text) for line, end in played_out if not _is_peace(end)]


def laid_to_rest(lines: Sequence[SeenLine]) -> list[str]:
    """Each with how it was done, unless that was by ruling."""
    how = {line.about[0]: f"{line.text} " for line in lines if _is_peace(line.event)}
    return [literal(how.get(line.about[0], "") + line.text) for line in lines if is_at_rest(line)]


def is_at_rest(line: SeenLine) -> bool:
    return isinstance(line.event, events.GhostLeaves) and line.event.fate == Ghost.Fate.AT_REST


def _is_peace(event: events.Event | None) -> bool:
    return isinstance(event, events.TrackEnds) and (event.kind, event.ending) == (
        TrackKind.REST,
        Track.State.WON,
    )


def busts(players: Seat, lines: Sequence[SeenLine]) -> list[str]:
    begun = dict.fromkeys(each.encounter for each in _each(events.EncounterBegins, lines))
    rounds = {each.encounter: each.round for each in _each(events.RoundBegins, lines)}
    fought = Encounter.objects.filter(campaign=players.campaign).only("name").in_bulk(begun)
    return [
        f"{literal(fought[each].name)} ({words.count(rounds.get(each, 1), 'round')})"
        for each in begun
        if each in fought
    ]
