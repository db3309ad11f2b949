"""A marked text with its cues drawn as controls, as plain data for the `scene_text` tag."""

from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode
from uuid import UUID

from django.utils.safestring import SafeString

from adventures.models import Scene
from adventures.scenes import cues, pictures, running_order
from adventures.scenes.answers import RollResult, RollResults
from adventures.scenes.commands.rolls import best_for
from adventures.scenes.marking import mark
from adventures.scenes.names import talents_in
from adventures.scenes.playbook import Playbook
from campaigns.members.seats import Seat
from campaigns.models import Adventure
from characters import roster
from characters.models import Person
from encounters.models import Encounter
from ghosts.models import Ghost, GhostCard
from journal.models import Page
from rules import words
from rules.money import dollars

STYLES = {
    Person: "person",
    Page: "page",
    GhostCard: "ghost",
    Ghost: "ghost",
    Scene: "scene",
    Encounter: "ghost",
}


@dataclass(frozen=True)
class PersonOption:
    id: UUID
    name: str
    note: str = ""


@dataclass(frozen=True)
class Control:
    """`kind` names its template in `cues/`. With no `address` it is only drawn, not pressed."""

    kind: str
    label: str = ""
    address: str = ""
    cue: str = ""
    style: str = ""
    # What has come of it so far.
    done: str = ""
    choices: list[PersonOption] = field(default_factory=list)
    answers: list[RollResult] = field(default_factory=list)


Piece = SafeString | Control


class Drawing:
    """Only the current scene's controls can be pressed, though any scene's links open."""

    def __init__(self, seat: Seat, scene: Scene) -> None:
        self.seat = seat
        self.scene = scene
        self.playbook = Playbook(seat.table, scene)
        self.answers = RollResults(seat, self.playbook.beats if scene.current else [])

    def aside(self, scene: Scene | None = None) -> "Drawing":
        """For text that is only being read, such as another scene of the adventure."""
        scene = scene or self.scene
        other = Drawing(self.seat, Scene(id=scene.id, adventure_id=scene.adventure_id, plates=scene.plates))
        other.playbook.names = self.playbook.names
        return other

    def pieces(self, text: str) -> list[Piece]:
        marked = mark(text, talents_in(self.seat.table), pictures.images(self.seat, self.scene))
        return [self.control(each) if isinstance(each, cues.Cue) else each for each in marked.pieces]

    def at(self, name: str) -> str:
        return self.seat.address(name, self.scene.id) if self.scene.current else ""

    def control(self, cue: cues.Cue) -> Piece:
        used = len(self.playbook.beats_for(cue.key))
        match cue:
            case cues.Link():
                return self.link(cue) if cue.words else SafeString("")
            case cues.Passage():
                return Control(
                    "passage", address=self.at("read-aloud"), cue=cue.key, done="Read" if used else ""
                )
            case cues.WrittenClue():
                return self.clue(cue)
            case cues.Breakage():
                address = self.at("charge-breakage") if cue.cost and self.scene.adventure_id else ""
                done = "" if not used else "Billed" if used == 1 else f"Billed ×{used}"
                return Control("breakage", dollars(cue.cost), address, cue.key, done=done)
            case cues.Showdown():
                return self.showdown(cue)
            case cues.WrittenRoll():
                return self.roll(cue)
        answers = self.answers.to(cue.key)
        return Control("answers", answers=answers) if answers else SafeString("")

    def link(self, cue: cues.Link) -> Control:
        found, job = self.playbook.names.linked(cue.name, self.scene), self.scene.adventure_id
        if isinstance(found, Scene) and self.scene.current and not (found.aside or found.current):
            return Control("onward", cue.words, self.seat.address("begin-scene", found.id))
        if isinstance(found, Adventure):
            return Control("away", cue.words, self.seat.address("adventure", found.id))
        query = urlencode({"name": cue.name, "adventure": job or ""})
        address = f"{self.seat.address('look-up' if found else 'make-linked')}?{query}"
        return Control("link", cue.words, address, style=STYLES[type(found)] if found else "missing")

    @cached_property
    def players(self) -> list[PersonOption]:
        table = self.seat.table
        return [
            PersonOption(
                each.id, each.name, ", ".join(s.name for s in roster.stars(table) if s.player_id == each.id)
            )
            for each in sorted(table.members.values(), key=lambda each: each.created)
            if not each.is_ghostmaster
        ]

    def clue(self, cue: cues.WrittenClue) -> Control:
        given = [each for each in running_order.clues_on_the_board(self.seat.table) if each.cue == cue.key]
        if any(not each.readers for each in given):
            return Control("clue", done="Found")
        knowing = {reader for each in given for reader in each.readers}
        names = [each.name for each in self.players if each.id in knowing]
        others = [each for each in self.players if each.id not in knowing]
        done = f"Told {words.listed(names)}" if names else ""
        return Control("clue", address=self.at("give-clue"), cue=cue.key, done=done, choices=others)

    def showdown(self, cue: cues.Showdown) -> Control:
        if encounter := self.playbook.encounter_for(cue):
            if encounter.state in (Encounter.State.RUNNING, Encounter.State.OVER):
                return Control("showdown", done=encounter.state)
        elif not any(self.playbook.opposition(cue)):
            return Control("showdown", done="No such ghost")
        label = "Resume it" if encounter and encounter.state == Encounter.State.PAUSED else "Start it"
        return Control("showdown", label, self.at("start-showdown"), cue.key)

    def roll(self, cue: cues.WrittenRoll) -> Control:
        table, terms = self.seat.table, cue.terms
        pools = {star: best_for(table, star, terms) for star in roster.stars(table) if self.scene.current}
        choices = [
            PersonOption(star.id, star.name, f"{pool.name} {pool.dice}") for star, pool in pools.items()
        ]
        style = "team"
        if terms.difficulty is None:
            style = "duel" if self.playbook.names.opponent(terms.opponent) else "ask"
        return Control(
            "roll", cue.words, self.at("call-written-roll") if choices else "", cue.key, style, "", choices
        )
