from django.http import QueryDict

from campaigns import history, presence
from campaigns.models import Adventure
from campaigns.seats import Seat
from campaigns.wording import in_full
from characters import cards, roster
from characters.models import Person
from encounters import cards as scene_cards
from encounters.models import Encounter
from encounters.scene import Scene
from live.regions import Fragment, Regions
from play.next_step import next_step
from rules import time


def shown_scene(seat: Seat, query: QueryDict) -> Scene | None:
    """The encounter asked for, or else the first that is running."""
    encounters = seat.table.all(Encounter)
    asked = (each for each in encounters if str(each.id) == query.get("encounter"))
    encounter = next(asked, None) or next((each for each in encounters if each.running), None)
    return Scene(seat.table, encounter) if encounter else None


def regions(seat: Seat, query: QueryDict) -> Regions:
    scene = shown_scene(seat, query)
    present = [each for each in roster.extras(seat.table) if scene and scene.place_of(each.id)]
    connected = presence.connected(seat.campaign)
    return {
        "next": [Fragment("next", "play/next_step.html", {"step": next_step(seat, scene)})],
        "turns": scene_cards.turns(seat, scene) if scene else [],
        "demands": cards.demands(seat),
        "encounter": [_encounter_bar(seat, scene)],
        "order": [scene_cards.order(seat, scene)] if scene else [],
        "ghosts": scene_cards.ghosts(seat, scene) if scene else [],
        "people": [
            _person(seat, each, each.player_id in connected) for each in roster.stars(seat.table) + present
        ],
        "job": [_job(seat)],
        "undo": [_undo(seat)],
        "log": history.log_region(seat),
    }


def _encounter_bar(seat: Seat, scene: Scene | None) -> Fragment:
    def card(encounter: Encounter) -> cards.Card:
        return {"id": encounter.id, "name": encounter.name, "state": encounter.state}

    shown = scene and card(scene.encounter) | {"round": scene.encounter.round, "notes": scene.encounter.notes}
    context = {"shown": shown, "encounters": [card(each) for each in seat.table.all(Encounter)]}
    return Fragment("encounter-bar", "play/encounter_bar.html", context)


def _person(seat: Seat, person: Person, connected: bool) -> Fragment:
    context = {"person": cards.person_card(seat, person), "connected": connected}
    return Fragment(f"person-{person.id.hex}", "characters/person_panel.html", context)


def _job(seat: Seat) -> Fragment:
    adventures = [
        {
            "id": each.id,
            "title": each.title,
            "notes": each.notes,
            "open": each.id == seat.campaign.adventure_id,
        }
        for each in seat.table.all(Adventure)
    ]
    context = {
        "now": time.moment(seat.campaign.clock),
        "job": next((each for each in adventures if each["open"]), None),
        "planned": [{"id": each["id"], "title": each["title"]} for each in adventures if not each["open"]],
    }
    return Fragment("job", "play/job.html", context)


def _undo(seat: Seat) -> Fragment:
    last = history.last_undoable(seat.table)
    context = {"id": last.id, "what": in_full(last.lines[0].text) if last.lines else ""} if last else {}
    return Fragment("undo", "play/undo.html", context)
