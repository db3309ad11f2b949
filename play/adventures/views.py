from typing import Any
from uuid import UUID

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.events import Kind
from campaigns.models import Adventure
from campaigns.seats import Seat, member_view
from characters.models import Character
from encounters.models import Encounter, Participant
from play.adventures import shipped
from play.adventures.money import dollars
from play.directory import Directory, Listing
from play.journal.views import summaries
from play.log import reading
from play.models import Page
from play.scenes import case_file

State = Adventure.State
# The kinds of line in which the team meets someone.
MEETINGS = (Kind.REVEAL, Kind.ENCOUNTER, Kind.SHEET, Kind.SCENE, Kind.CAUGHT, Kind.TRAPPED, Kind.ESCAPE)


def cover(adventure: Adventure) -> dict[str, Any]:
    """What anyone who can see the case file may know of it."""
    plain = {name: getattr(adventure, name) for name in ("id", "title", "state", "grade", "client", "place")}
    money = {name: dollars(getattr(adventure, name)) for name in ("fee", "damages", "takings")}
    return plain | money | {"closed": adventure.state == State.CLOSED}


def case_files(seat: Seat) -> list[Adventure]:
    """Those that the viewer may see, the latest to be opened first."""
    everything = Adventure.objects.filter(campaign=seat.campaign).defer("notes", "briefing", "recap")
    found = [each for each in everything if each.visible_to(seat)]
    return sorted(found, key=lambda each: each.opened or each.created, reverse=True)


@member_view
def adventures(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = case_files(seat)
    drawers = [
        (state.label, [cover(each) for each in found if each.state == state])
        for state in (State.UNDER_WAY, State.PLANNED, State.CLOSED)
    ]
    on_offer = shipped.ready_made({each.title for each in found}) if seat.is_ghostmaster else []
    context = {"drawers": drawers if found else [], "ready_made": on_offer}
    return render(request, "play/adventures/list.html", context)


@member_view
def adventure(request: HttpRequest, seat: Seat, adventure: UUID) -> HttpResponse:
    job, directory = seat.find(Adventure, adventure), Directory(seat)
    context = {
        "job": cover(job),
        "briefing": directory.prose(job.briefing, top=3),
        "pages": summaries(seat, Page.objects.filter(campaign=seat.campaign, adventure=job).defer("body")),
        "backlinks": directory.backlinks(job.id),
        **case_file.contents(seat, job),
        **(_preparation(directory, job) if seat.is_ghostmaster else _acquaintances(directory, job)),
    }
    return render(request, "play/adventures/case_file.html", context)


def _among(listings: list[Listing], wanted: set[Any]) -> list[Listing]:
    return [each for each in listings if each.id in wanted and each.kind != "Star"]


def _acquaintances(directory: Directory, job: Adventure) -> dict[str, Any]:
    """Whom the players have met on this job. The planned cast would give away who else is mixed up in it."""
    met = {each for line in reading.lines_of(directory.seat, job, MEETINGS) for each in line.about}
    return {"cast": _among(directory.people, met), "ghosts": _among(directory.ghosts, met)}


def _preparation(directory: Directory, job: Adventure) -> dict[str, Any]:
    encounters = list(Encounter.objects.filter(campaign=job.campaign_id, adventure=job))
    places = Participant.objects.filter(campaign=job.campaign_id, encounter__adventure=job)
    others = list(
        places.exclude(character__kind=Character.Kind.STAR)
        .select_related("character")
        .annotate(card=F("character__ghost__card"))
    )
    met = _acquaintances(directory, job)
    cast = {*job.cast, *(each.character_id for each in others), *(each.id for each in met["cast"])}
    cards = _among(directory.cards, {*job.cards, *(each.card for each in others)})
    carded = {card.name for card in cards}
    return {
        "cast": _among(directory.people, cast),
        "ghosts": cards + [ghost for ghost in met["ghosts"] if ghost.name not in carded],
        "encounters": [
            {
                "id": encounter.id,
                "name": encounter.name,
                "state": encounter.state,
                "notes": directory.prose(encounter.notes, top=4),
                "who": [each.character.name for each in others if each.encounter_id == encounter.id],
            }
            for encounter in encounters
        ],
    }
