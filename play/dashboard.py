"""The Ghostmaster's one screen for a whole game night."""

from collections.abc import Collection
from uuid import UUID

from django.http import QueryDict

from campaigns import door, history, presence
from campaigns.models import Adventure
from campaigns.seats import Seat
from campaigns.wording import in_full
from characters import panels, prompts, roster
from characters.models import Person
from characters.models.effect import is_commandeered
from encounters import panels as fight_panels
from encounters.fight import Fight
from encounters.haunting.panels import still_felt
from encounters.models import Encounter, Participant
from ghosts.models import Ghost
from live.regions import Fragment, Regions
from maps import layers
from maps.board import Board
from play import player
from play.journal import handouts
from play.next_step import next_step
from play.scenes import panels as scene_panels
from rules import time

State = Encounter.State
MOST_TABS = 3


def _by_urgency(seat: Seat) -> list[Encounter]:
    order = [State.RUNNING.value, State.PAUSED.value, State.PREPARED.value]
    return sorted(seat.table.all(Encounter), key=lambda each: order.index(each.state))


def shown_fight(seat: Seat, query: QueryDict) -> Fight | None:
    """The encounter asked for, or else the first that is running, or else the first that is paused."""
    encounters = _by_urgency(seat)
    asked = [each for each in encounters if str(each.id) == query.get("encounter")]
    begun = [each for each in encounters if each.state != State.PREPARED]
    return next((Fight(seat.table, each) for each in asked or begun), None)


def regions(seat: Seat, query: QueryDict) -> Regions:
    fight = shown_fight(seat, query)
    connected = presence.connected(seat.campaign)
    job = next((each for each in seat.table.all(Adventure) if each.id == seat.campaign.adventure_id), None)
    return {
        "next": [Fragment("next", "play/next_step.html", {"step": next_step(seat, fight)})],
        "order": [fight_panels.order(seat, fight)] if fight else [],
        **_queue(seat, fight, connected),
        "encounter": [_tabs(seat, fight), _encounter_bar(fight)],
        **layers.regions(seat, [fight] if fight else []),
        **scene_panels.regions(seat, fight),
        "ghosts": _ghosts(seat, fight),
        "people": [_person(seat, each, each.player_id in connected) for each in _roster(seat, fight)],
        "job": [_job(seat, job), *scene_panels.notes_region(seat, job, fight)],
        "handout": handouts.region(seat),
        "undo": [_undo(seat)],
        "log": history.log_region(seat),
    }


def _roster(seat: Seat, fight: Fight | None) -> list[Person]:
    """Everyone in the encounter, and then the other Stars."""
    here = {each.character_id for each in fight.everyone()} if fight else set()
    people = roster.stars(seat.table) + [each for each in roster.extras(seat.table) if each.id in here]
    return sorted(people, key=lambda each: each.id not in here)


def _queue(seat: Seat, fight: Fight | None, connected: Collection[UUID]) -> Regions:
    """Rolls and offers come before the turns. Judgements can wait, as can another encounter's rolls."""
    demands = panels.demands(seat)
    ours = (None, fight.encounter.id if fight else None)
    elsewhere = {each.id for each in prompts.waiting(seat.table) if each.encounter not in ours}
    judgements = [
        each for each in demands if each.id.startswith("decision-") or each.context["id"] in elsewhere
    ]
    return {
        "demands": [*door.region(seat), *(each for each in demands if each not in judgements)],
        "turns": _turns(seat, fight, connected) if fight else [],
        "judgements": judgements,
    }


def _turns(seat: Seat, fight: Fight, connected: Collection[UUID]) -> list[Fragment]:
    """Stars get one folded line each, but for the first whose player is not here to choose."""
    players = {
        star.id: None if is_commandeered(seat.table, star) else star.player_id
        for star in roster.stars(seat.table)
    }
    turns = fight_panels.turns(seat, fight)
    stars = [each for each in turns if each.context["character"] in players]
    absent = [each for each in stars if players[each.context["character"]] not in connected]
    folded = [each for each in stars if each not in absent[:1]]
    return [*(each for each in turns if each not in folded), *map(_folded, folded)]


def _folded(turn: Fragment) -> Fragment:
    return Fragment(turn.id, "play/folded_turn.html", {**turn.context, "card": turn.template})


def _ghosts(seat: Seat, fight: Fight | None) -> list[Fragment]:
    """The encounter's ghosts. Between encounters, those still at large or waiting in a trap."""
    if fight is None:
        staged = {each.character_id for each in seat.table.all(Participant)}
        about = [
            each for each in seat.table.all(Ghost) if each.id not in staged and each.fate not in Ghost.AWAY
        ]
        return [fight_panels.panel(seat, None, each) for each in about + still_felt(seat.table)]
    index = [
        {
            "id": ghost.id,
            "name": (name := panels.name_of(seat, ghost)),
            "initials": layers.initials(name),
            "power": ghost.power,
            "held": place.hold is not None,
        }
        for place, ghost in fight.ghosts()
        if ghost.at_large
    ]
    shown = fight_panels.ghosts(seat, fight)
    if len(shown) > 1 and index and Board.of(fight):
        return [Fragment("ghost-index", "play/ghost_index.html", {"ghosts": index}), *shown]
    return shown


def _tabs(seat: Seat, fight: Fight | None) -> Fragment:
    """Encounters in progress get a tab each, as does the one shown. The rest wait in a menu."""
    encounters = [
        {
            "id": each.id,
            "name": each.name,
            "state": each.state,
            "shown": fight is not None and each.id == fight.encounter.id,
            "awaited": len(Fight(seat.table, each).waiting_for()) if each.running else 0,
        }
        for each in _by_urgency(seat)
    ]
    tabs = [
        each
        for place, each in enumerate(encounters)
        if each["shown"] or (place < MOST_TABS and each["state"] != State.PREPARED)
    ]
    context = {"tabs": tabs, "others": [each for each in encounters if each not in tabs]}
    return Fragment("encounter-tabs", "play/encounter_tabs.html", context)


def _encounter_bar(fight: Fight | None) -> Fragment:
    shown = None
    if fight:
        encounter, board = fight.encounter, Board.of(fight)
        shown = {
            "id": encounter.id,
            "state": encounter.state,
            "round": encounter.round,
            "map": board.map.id if board else None,
        }
    return Fragment("encounter-bar", "play/encounter_bar.html", {"shown": shown})


def _person(seat: Seat, person: Person, connected: bool) -> Fragment:
    context = {"person": panels.person_card(seat, person), "connected": connected}
    return Fragment(f"person-{person.id.hex}", "characters/person_panel.html", context)


def _job(seat: Seat, job: Adventure | None) -> Fragment:
    context = {
        "now": time.moment(seat.campaign.clock),
        "job": {"id": job.id, "title": job.title} if job else None,
        "planned": [{"id": each.id, "title": each.title} for each in seat.table.all(Adventure) if not job],
        "players": player.players(seat),
    }
    return Fragment("job", "play/job.html", context)


def _undo(seat: Seat) -> Fragment:
    last = history.last_undoable(seat.table)
    context = {"id": last.id, "what": in_full(last.lines[0].text) if last.lines else ""} if last else {}
    return Fragment("undo", "play/undo.html", context)
