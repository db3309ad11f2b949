"""What the team did and found out, from lines that every player may read."""

from collections.abc import Iterator, Sequence
from typing import TypeVar
from uuid import UUID

from django.utils.text import Truncator

from adventures.models import Clue
from campaigns.log import events
from campaigns.log.history import SeenLine
from campaigns.members.seats import Seat
from characters.models import Character, Person
from encounters.models import Encounter
from journal.markdown import literal
from journal.models import Page
from rules import words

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


def busts(players: Seat, lines: Sequence[SeenLine]) -> list[str]:
    begun = dict.fromkeys(each.encounter for each in _each(events.EncounterBegins, lines))
    rounds = {each.encounter: each.round for each in _each(events.RoundBegins, lines)}
    fought = Encounter.objects.filter(campaign=players.campaign).only("name").in_bulk(begun)
    return [
        f"{literal(fought[each].name)} ({words.count(rounds.get(each, 1), 'round')})"
        for each in begun
        if each in fought
    ]
